//! Numbers as slices of words, the lowest first.

use alloc::vec::Vec;

use num_bigint::BigUint;

pub(super) fn word_count(x: &BigUint) -> usize {
    x.iter_u64_digits().len()
}

/// Writes `x` over the start of `words`.
///
/// The transform reads this copy, because num-bigint cannot jump to a word on 32-bit targets.
pub(crate) fn copy_words(x: &BigUint, words: &mut [u64]) {
    for (word, digit) in words.iter_mut().zip(x.iter_u64_digits()) {
        *word = digit;
    }
}

/// A word whose lowest `bits` bits are set, for `bits` from 1 to 64.
#[inline(always)]
pub(super) fn mask(bits: u32) -> u64 {
    u64::MAX >> (u64::BITS - bits)
}

/// The words without the zeros at the top.
#[inline]
pub(crate) fn trimmed(words: &[u64]) -> &[u64] {
    let top = words.iter().rposition(|&word| word != 0);
    &words[..top.map_or(0, |top| top + 1)]
}

/// Adds `carry` to the number in `words`, and returns what is carried out at the top.
#[inline]
pub(super) fn add_carry(words: &mut [u64], mut carry: i128) -> i128 {
    for word in words {
        if carry == 0 {
            break;
        }
        carry += i128::from(*word);
        *word = carry as u64;
        carry >>= u64::BITS;
    }
    carry
}

/// Adds `other` to the number in `words`, and returns the carry out of the top.
#[inline]
pub(crate) fn add(words: &mut [u64], other: &[u64]) -> i128 {
    let carry = ripple(words, other, u64::overflowing_add);
    add_carry(&mut words[other.len()..], carry.into())
}

/// Adds or subtracts `other` word by word, and returns the carry or the borrow at its top.
#[inline(always)]
fn ripple(words: &mut [u64], other: &[u64], apply: impl Fn(u64, u64) -> (u64, bool)) -> bool {
    let mut carry = false;
    let mut step = |(word, &other): (&mut u64, &u64)| {
        let (partial, first) = apply(*word, other);
        let (whole, second) = apply(partial, carry.into());
        (*word, carry) = (whole, first | second);
    };
    // Within a block of a fixed length, the compiler keeps the carry in the processor's flag.
    let (blocks, rest) = words[..other.len()].as_chunks_mut::<8>();
    let (other_blocks, other_rest) = other.as_chunks::<8>();
    for (block, other) in blocks.iter_mut().zip(other_blocks) {
        block.iter_mut().zip(other).for_each(&mut step);
    }
    rest.iter_mut().zip(other_rest).for_each(step);
    carry
}

/// The low and the high word of a·b + c + d, which always fits two words.
#[inline]
pub(super) fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    let sum = u128::from(a) * u128::from(b) + u128::from(c) + u128::from(d);
    (sum as u64, (sum >> 64) as u64)
}

/// Subtracts `other` from the number in `words`, unless it is the greater, and says whether it did.
/// Neither has zeros at the top, before or after.
#[inline]
pub(crate) fn subtract_if_able(words: &mut Vec<u64>, other: &[u64]) -> bool {
    let by_length = words.len().cmp(&other.len());
    if by_length
        .then_with(|| words.iter().rev().cmp(other.iter().rev()))
        .is_lt()
    {
        return false;
    }
    let borrow = ripple(words, other, u64::overflowing_sub);
    add_carry(&mut words[other.len()..], -i128::from(borrow));
    words.truncate(trimmed(words).len());
    true
}
