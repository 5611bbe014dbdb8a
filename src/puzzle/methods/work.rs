//! The limits on the methods that are not near linear.
//!
//! Work is estimated in *word operations*, each about as costly as adding one 64-bit word of a
//! large number to another.

use crate::Error;
use crate::limits::check_work;

/// The most word operations in one answer: from some seconds to half a minute.
const MAX_OPERATIONS: u64 = 1 << 34;

/// Roughly the word operations that a formula takes for each question, unless that is past its limits.
pub(crate) struct Work {
    pub(crate) count: Result<u128, Error>,
    pub(crate) moments: Result<u128, Error>,
    pub(crate) rank: Result<u128, Error>,
}

impl Work {
    /// For a formula whose other answers cost next to nothing beside a rank.
    pub(crate) fn of_rank(rank: Result<u128, Error>) -> Work {
        let rest = rank.clone().map(|_| 0);
        Work {
            count: rest.clone(),
            moments: rest,
            rank,
        }
    }
}

pub(crate) fn check_operations(needed: u128) -> Result<(), Error> {
    check_work("word operations", needed, MAX_OPERATIONS)
}

/// The words in a number of this many bits, and a few more for the cost of allocating it.
pub(crate) fn words(bits: u128) -> u128 {
    bits / 64 + 12
}

/// The product of the factors of an estimate, or `u128::MAX` if it is that large.
pub(crate) fn product(factors: &[u128]) -> u128 {
    factors.iter().copied().fold(1, u128::saturating_mul)
}

/// The work of divide and conquer, with about so many `products` of the full length at each level.
pub(crate) fn by_halves(products: u128, words: u128) -> u128 {
    product(&[products, words, words.ilog2().pow(2).into()])
}
