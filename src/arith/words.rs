//! Numbers as slices of words, the lowest first.

use alloc::vec::Vec;

use num_bigint::BigUint;

pub(super) fn word_count(x: &BigUint) -> usize {
    x.iter_u64_digits().len()
}

/// Writes `x` over the start of `words`.
///
/// The transform reads this copy, because num-bigint cannot jump to a word on 32-bit targets.
pub(super) fn copy_words(x: &BigUint, words: &mut [u64]) {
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
    let mut carry = 0;
    for (word, &other) in words.iter_mut().zip(other) {
        carry += i128::from(*word) + i128::from(other);
        (*word, carry) = (carry as u64, carry >> 64);
    }
    add_carry(&mut words[other.len()..], carry)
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
    let mut borrow = 0;
    for (word, &other) in words.iter_mut().zip(other) {
        borrow += i128::from(*word) - i128::from(other);
        (*word, borrow) = (borrow as u64, borrow >> 64);
    }
    add_carry(&mut words[other.len()..], borrow);
    words.truncate(trimmed(words).len());
    true
}
