//! The ways to count and rank the games of a set. Each implements [`Method`].
//!
//! | Method | Serves | By |
//! |---|---|---|
//! | [`fibonacci`] | all games of the classic puzzle | Fibonacci numbers and Zeckendorf numerals |
//! | [`binomial`] | one length | binomials and the combinatorial number system |
//! | [`bounded`] | one length, with a greatest step | counts of bounded compositions |
//! | [`recurrence`] | all lengths, with only the steps restricted | a linear recurrence |
//! | [`table`] | any set | dynamic programming |
//!
//! [`choose`] picks among them when a set is made.

mod binomial;
mod bounded;
mod by_length;
mod choose;
mod fibonacci;
mod growth;
mod hypergeometric;
mod moments;
#[cfg(feature = "rand")]
pub(super) mod random;
pub(super) mod recurrence;
pub(super) mod split;
mod table;
#[cfg(test)]
mod tests;
pub(super) mod work;

use alloc::vec::Vec;
use core::num::NonZeroU64;
use core::ops::Range;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::{Error, Rational};
pub(super) use binomial::Shape;
pub(super) use by_length::LengthCounts;
pub use by_length::length_counts;
pub(super) use choose::{Choice, Formula, Question};
pub(super) use growth::most_bits;
pub(super) use moments::{Moments, Statistic};
pub(super) use table::{Cell, Guide, TAIL_OVERRUN, Table};

/// A slow method asks this as it goes, and stops if it says so.
pub(super) type GiveUp<'a> = &'a dyn Fn() -> bool;

/// The answers about one set, which has been checked against the limits.
pub(super) trait Method: core::any::Any {
    fn count(&self) -> BigUint;

    /// The count, which may be `None` only if it is 2^99 or more.
    fn small_count(&self) -> Option<u128> {
        (self.least_count_log2() < 128).then(|| self.count().to_u128())?
    }

    /// A set that is not empty has at least 2 to this power of games. It is found in integers, since
    /// answers rest on it.
    fn least_count_log2(&self) -> u64 {
        0
    }

    fn count_mod(&self, modulus: NonZeroU64) -> u64;

    /// How many games have `call`, where 0 < call < n.
    fn count_containing(&self, call: u64) -> BigUint;

    /// The rank of `calls`, or `None` if they are not a game of the set.
    fn rank(&self, calls: &[u64]) -> Option<BigUint>;

    /// The ranks of the games that start with at least one call, or `None` if there are none.
    fn ranks_from(&self, opening: &[u64]) -> Option<Range<BigUint>>;

    /// The game with this rank, if there is one.
    fn unrank(&self, rank: &BigUint, give_up: GiveUp) -> Option<Vec<u64>>;

    /// The mean length or its variance, in a set that is not empty.
    fn statistic(&self, statistic: Statistic) -> Rational;

    fn length_counts(&self) -> Result<LengthCounts, Error>;

    /// Whether `rank` is below the count. A large count is computed only in a close case.
    fn has_rank(&self, rank: &BigUint) -> bool {
        match self.small_count() {
            Some(count) => rank.to_u128().is_some_and(|rank| rank < count),
            None => rank.bits() <= self.least_count_log2() || *rank < self.count(),
        }
    }
}

/// Serves a set that is seen to be empty with no counting.
pub(super) struct Empty;

impl Method for Empty {
    fn count(&self) -> BigUint {
        BigUint::ZERO
    }

    fn count_mod(&self, _: NonZeroU64) -> u64 {
        0
    }

    fn count_containing(&self, _: u64) -> BigUint {
        BigUint::ZERO
    }

    fn rank(&self, _: &[u64]) -> Option<BigUint> {
        None
    }

    fn ranks_from(&self, _: &[u64]) -> Option<Range<BigUint>> {
        None
    }

    fn unrank(&self, _: &BigUint, _: GiveUp) -> Option<Vec<u64>> {
        None
    }

    fn statistic(&self, statistic: Statistic) -> Rational {
        statistic.of_length(0)
    }

    fn length_counts(&self) -> Result<LengthCounts, Error> {
        Ok(LengthCounts::found([]))
    }
}
