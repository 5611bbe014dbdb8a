//! Products of polynomials, each a list of coefficients with the constant term first.
//!
//! The coefficients are integers here, and residues of a word in [`modular`]. Both multiply short
//! polynomials term by term, and long ones by [`kronecker`] substitution.

mod kronecker;
mod modular;

use alloc::{vec, vec::Vec};

use num_bigint::{BigInt, Sign};
use num_traits::{ToPrimitive, Zero};

use crate::arith::{self, Scratch, from_words, mul_signed};
use kronecker::Slots;

/// A factor with at most this many terms that are not zero is multiplied in term by term.
pub(crate) const SPARSE_TERMS: usize = 48;

/// The most bits in any of the numbers.
#[inline(never)]
pub(crate) fn widest(numbers: &[BigInt]) -> u64 {
    numbers.iter().map(BigInt::bits).max().unwrap_or(0)
}

/// Adds coefficient·x to `sum`. The commonest coefficients need no product.
pub(crate) fn add_multiple(sum: &mut BigInt, coefficient: &BigInt, x: &BigInt) {
    match coefficient.to_i8() {
        Some(0) => {}
        Some(times @ 1..=2) => (0..times).for_each(|_| *sum += x),
        Some(times @ -2..=-1) => (times..0).for_each(|_| *sum -= x),
        _ => add_owned(sum, mul_signed(coefficient, x)),
    }
}

/// Adds `x` to `sum` in whichever of the two has more room.
fn add_owned(sum: &mut BigInt, x: BigInt) {
    *sum = core::mem::take(sum) + x;
}

/// The first `length` coefficients of a·b.
pub(crate) fn product(a: &[BigInt], b: &[BigInt], length: usize) -> Vec<BigInt> {
    let mut product = vec![BigInt::ZERO; length];
    add_product(&mut product, 0, a, b);
    product
}

/// Adds to `sums` the coefficients of a·b, from that of x^first on.
pub(crate) fn add_product(sums: &mut [BigInt], first: usize, a: &[BigInt], b: &[BigInt]) {
    let end = first + sums.len();
    let (a, b) = (&a[..a.len().min(end)], &b[..b.len().min(end)]);
    let terms = |polynomial: &[BigInt]| polynomial.iter().filter(|x| !x.is_zero()).count();
    let (sparse, other) = if terms(a) < terms(b) { (a, b) } else { (b, a) };
    if terms(sparse) > SPARSE_TERMS {
        return add_packed_product(sums, first, a, b);
    }
    for (exponent, coefficient) in sparse.iter().enumerate().filter(|(_, c)| !c.is_zero()) {
        let sums = sums.iter_mut().skip(exponent.saturating_sub(first));
        for (sum, x) in sums.zip(other.iter().skip(first.saturating_sub(exponent))) {
            add_multiple(sum, coefficient, x);
        }
    }
}

/// As [`add_product`], but always by Kronecker substitution. Neither factor may be empty.
pub(crate) fn add_packed_product(sums: &mut [BigInt], first: usize, a: &[BigInt], b: &[BigInt]) {
    let width = slot_width(a, b);
    let packed = mul_signed(&pack(a, width), &pack(b, width));
    add_unpacked(sums, first, packed, width);
}

/// The square of a polynomial.
///
/// Up to three terms, it takes one square of an integer for each coefficient of the result. That
/// is less than Kronecker substitution needs, and each square is small enough to be quicker still.
pub(crate) fn square(polynomial: &[BigInt], scratch: &mut Scratch) -> Vec<BigInt> {
    let mut squared = |x: &BigInt| BigInt::from(scratch.multiply(x.magnitude(), None));
    match polynomial {
        [] => Vec::new(),
        [a] => vec![squared(a)],
        [a, b] => {
            let (low, high) = (squared(a), squared(b));
            let middle = squared(&(a + b)) - &low - &high;
            vec![low, middle, high]
        }
        [a, b, c] => square_quadratic([a, b, c], &mut squared),
        _ => {
            let width = slot_width(polynomial, polynomial);
            // This one product is the whole job, so its memory is not kept for a next one.
            let packed = arith::square(pack(polynomial, width).magnitude()).into();
            let mut square = vec![BigInt::ZERO; 2 * polynomial.len() - 1];
            add_unpacked(&mut square, 0, packed, width);
            square
        }
    }
}

/// (a + bx + cx²)² = s0 + s1·x + … + s4·x⁴, from its values at 0, 1, −1, 2 and infinity. This is
/// the Toom–Cook method.
fn square_quadratic(
    [a, b, c]: [&BigInt; 3],
    squared: &mut dyn FnMut(&BigInt) -> BigInt,
) -> Vec<BigInt> {
    let (s0, s4) = (squared(a), squared(c));
    let ends = a + c;
    let at_minus_one = squared(&(&ends - b));
    let all = ends + b;
    let at_one = squared(&all);
    let at_two = squared(&(((all + c) << 1u8) - a));

    // This is s1 + s2 + 3·s3 + 5·s4.
    let mixed = (at_two - &at_minus_one) / 3u32;
    let s1_and_s3 = (at_one - &at_minus_one) >> 1u8;
    let s2 = at_minus_one + &s1_and_s3 - &s0 - &s4;
    let s3 = ((mixed - &s1_and_s3 - &s2 - &s4) >> 1u8) - &s4 - &s4;
    vec![s0, s1_and_s3 - &s3, s2, s3, s4]
}

/// The bits in a slot that no coefficient of a·b fills to a quarter.
fn slot_width(a: &[BigInt], b: &[BigInt]) -> u64 {
    widest(a) + widest(b) + u64::from(a.len().min(b.len()).ilog2()) + 3
}

/// The polynomial's value at x = 2^width.
fn pack(polynomial: &[BigInt], width: u64) -> BigInt {
    let zero = BigInt::ZERO;
    let part = |sign| {
        let top = polynomial.iter().rposition(|x| x.sign() == sign);
        let terms = polynomial[..top.map_or(0, |top| top + 1)].iter();
        let terms = terms.map(|x| if x.sign() == sign { x } else { &zero });
        BigInt::from(kronecker::pack(terms.map(BigInt::iter_u64_digits), width))
    };
    part(Sign::Plus) - part(Sign::Minus)
}

/// Adds to `sums` the coefficients in the slots of `packed`, from slot `first` on.
///
/// A negative coefficient borrows one from the slot above, and so has its own top bit set.
fn add_unpacked(sums: &mut [BigInt], first: usize, packed: BigInt, width: u64) {
    let (sign, packed) = packed.into_parts();
    let mut lent = first > 0 && packed.bit(first as u64 * width - 1);
    let (slots, whole_slot) = (Slots::new(packed, width), BigInt::ONE << width);
    let mut words = Vec::new();
    for (sum, exponent) in sums.iter_mut().zip(first..) {
        words.clear();
        words.extend(slots.get(exponent));
        let own = from_words(&mut words);
        let borrows = own.bits() == width;
        let mut coefficient = BigInt::from(own + u32::from(lent));
        if borrows {
            coefficient -= &whole_slot;
        }
        if sign == Sign::Minus {
            coefficient = -coefficient;
        }
        add_owned(sum, coefficient);
        lent = borrows;
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    /// Short coefficients of both signs make every pattern of borrows between the slots.
    #[test]
    fn products_and_squares_agree_with_the_definition() {
        let mut rng = StdRng::seed_from_u64(1);
        for round in 0..400 {
            let length = [1, 2, 3, 4, 5, 2 * SPARSE_TERMS][round % 6];
            let bound: i64 = [1, 1, 2, (1 << 13) - 1, i64::MAX][round % 5];
            let [a, b] = [(); 2].map(|()| {
                let coefficients = (0..length).map(|_| rng.random_range(-bound..=bound).into());
                coefficients.collect::<Vec<BigInt>>()
            });
            let by_definition = |a: &[BigInt], b: &[BigInt]| {
                let mut sums = vec![BigInt::ZERO; 2 * length - 1];
                for (i, j) in (0..length).flat_map(|i| (0..length).map(move |j| (i, j))) {
                    sums[i + j] += &a[i] * &b[j];
                }
                sums
            };
            assert_eq!(square(&a, &mut Scratch::default()), by_definition(&a, &a));
            let first = rng.random_range(0..2 * length);
            let mut sums = vec![BigInt::ZERO; 2 * length - 1 - first];
            add_product(&mut sums, first, &a, &b);
            assert_eq!(sums, by_definition(&a, &b)[first..]);
        }
    }
}
