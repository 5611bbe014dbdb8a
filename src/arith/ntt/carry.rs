//! From each coefficient's three residues back to the words of the product.

use bytemuck::cast_slice;

use super::digits::{mask, pack, words_in};
use super::garner::{BATCH, Parts};
use super::kernel::Kernel;
use super::parts::PARALLEL_PASS;
use super::prime::MODULI;
use crate::arith::vector::MAX_LANES;
use crate::arith::words::add_carry;
use crate::threads;

/// Adds up a multiple of 64 coefficients, `bits` apart, and returns the last carry. `garner` explains
/// `centre`. If `out` is too short, the words that it has no room for must be zero.
pub(super) fn carry(
    kernel: &dyn Kernel,
    bits: u32,
    centre: f64,
    residues: [&[u64]; 3],
    out: &mut [u64],
) -> i128 {
    let from = |start: usize| residues.map(|residues| &residues[start..]);
    if 4 * out.len() >= PARALLEL_PASS && threads::available() {
        let middle = (out.len() / 2).next_multiple_of(BATCH);
        let (low, high) = out.split_at_mut(words_in(bits, middle));
        let (between, top) = threads::join(
            || carry(kernel, bits, centre, residues, low),
            || carry(kernel, bits, centre, from(middle), high),
        );
        return add_carry(high, between) + top;
    }
    let (mut parts, mut carries) = (Parts([[0; BATCH]; 3]), [0; 2]);
    for (index, out) in out.chunks_mut(words_in(bits, BATCH)).enumerate() {
        let residues = from(index * BATCH);
        if bits == u64::BITS {
            let count = out.len().next_multiple_of(MAX_LANES);
            kernel.garner(centre, residues, count, &mut parts);
            carries = add_up_words(carries, &parts, out);
        } else {
            let digits = &mut [0; BATCH][..BATCH.min(residues[0].len())];
            kernel.garner(centre, residues, digits.len(), &mut parts);
            carries = add_up(bits, carries, &parts, digits);
            pack(digits, bits, out);
        }
    }
    i128::from(carries[0]) * i128::from(MODULI[0]) + i128::from(carries[1])
}

/// Adds up x + p·(y + q·z), one coefficient for each digit.
///
/// All the x, all the y and all the z are the digits of three long numbers. So this is two products
/// of a long number by a word, and each has a carry: first that of the bracket, then that of the
/// whole. No sum reaches 2^116, so for `bits` ≥ 54 the carries fit. The longest transform still has
/// digits of 57 bits.
#[inline(always)]
fn add_up(bits: u32, carries: [i64; 2], parts: &Parts, digits: &mut [u64]) -> [i64; 2] {
    let [p, q] = [MODULI[0], MODULI[1]].map(i128::from);
    let [x, y, z]: [&[i64]; 3] = parts.0.each_ref().map(|part| cast_slice(part));
    let split = |sum: i128| (sum as u64 & mask(bits), (sum >> bits) as i64);
    let [mut inner, mut outer] = carries;
    for k in 0..digits.len().min(BATCH) {
        let bracket;
        (bracket, inner) = split(q * i128::from(z[k]) + i128::from(y[k] + inner));
        (digits[k], outer) = split(p * i128::from(bracket) + i128::from(x[k] + outer));
    }
    [inner, outer]
}

/// The usual case of [`add_up`]. On its own it has enough registers for its constants.
#[inline(never)]
fn add_up_words(carries: [i64; 2], parts: &Parts, words: &mut [u64]) -> [i64; 2] {
    add_up(u64::BITS, carries, parts, words)
}
