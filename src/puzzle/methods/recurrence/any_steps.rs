//! All the games whose steps come from any set.

use alloc::vec::Vec;
use core::num::NonZeroU64;
use core::ops::Range;

use num_bigint::BigUint;
use num_traits::Zero;

use super::halves::{self, LEAF_BITS};
use super::series::StepSum;
use crate::arith::mul;
use crate::limits::{MAX_CALLS, MAX_RESULT_BITS, check_work};
use crate::puzzle::methods::work::{Work, by_halves, product, words};
use crate::puzzle::methods::{GiveUp, LengthCounts, Method, Statistic, Table, most_bits};
use crate::{Error, Rational};

/// The most word operations in one rank: a few minutes' worth.
const MAX_OPERATIONS: u64 = 1 << 36;

/// The set has some steps, and no other restriction that matters. Its table keeps the count and
/// the guide, and finds the counts by length.
#[cfg_attr(not(target_has_atomic = "ptr"), derive(Clone))]
pub(crate) struct AnySteps(pub(crate) Table);

impl AnySteps {
    fn n(&self) -> u64 {
        self.0.set.base.n
    }

    fn sum(&self) -> StepSum<'_> {
        StepSum::new(self.0.set.steps(), self.n())
    }

    pub(crate) fn work(&self) -> Work {
        // A rank needs the series too.
        let mut work = self.sum().work(self.rank_work());
        work.rank = work.count.clone().and(work.rank);
        work
    }

    /// Roughly the word operations of one rank, unless that is past the limits.
    fn rank_work(&self) -> Result<u128, Error> {
        let (n, runs) = (self.n(), self.0.set.steps());
        let order = u128::from(runs.last().map_or(0, |run| run.last));
        let steps: u128 = runs.iter().map(|run| u128::from(run.count())).sum();
        let (bits, words_in_leaf) = (most_bits(runs, n), words(LEAF_BITS.into()));
        check_work("numbers in a table", n.into(), MAX_CALLS)?;
        let leaves = product(&[n.into(), steps, words_in_leaf]);
        let reductions = product(&[32, order, steps, words(bits)]);
        let additions = leaves.saturating_add(reductions);
        check_work("word operations", additions, MAX_OPERATIONS)?;
        check_work("bits of tables", 6 * order * bits, MAX_RESULT_BITS)?;
        Ok(4 * leaves + reductions + by_halves(30 * order, words(bits)))
    }

    /// The rank of the first game that starts with `opening`, if its steps are allowed.
    fn first_rank(&self, opening: &[u64]) -> Option<BigUint> {
        let set = &self.0.set;
        (set.allows(opening)).then(|| halves::rank(set.steps(), self.n(), opening))
    }
}

impl Method for AnySteps {
    fn count(&self) -> BigUint {
        (*self.0.count.get_or_make(|| self.sum().total(0, self.n()))).clone()
    }

    fn count_mod(&self, modulus: NonZeroU64) -> u64 {
        let series = self.sum().series(0).expect("the set's series is short");
        series.term_mod(self.n(), modulus)
    }

    fn count_containing(&self, call: u64) -> BigUint {
        let games = |n| self.sum().total(0, n);
        mul(&games(call), &games(self.n() - call))
    }

    fn rank(&self, calls: &[u64]) -> Option<BigUint> {
        (calls.last() == Some(&self.n())).then(|| self.first_rank(calls))?
    }

    fn ranks_from(&self, opening: &[u64]) -> Option<Range<BigUint>> {
        let start = self.first_rank(opening)?;
        let games = self.sum().total(0, self.n() - opening.last()?);
        (!games.is_zero()).then(|| start.clone()..start + games)
    }

    fn unrank(&self, rank: &BigUint, _: GiveUp) -> Option<Vec<u64>> {
        let steps = self.0.set.steps();
        (*rank < self.count()).then(|| halves::unrank(steps, self.n(), rank, &self.0.guide()))
    }

    fn statistic(&self, statistic: Statistic) -> Rational {
        self.sum().statistic(statistic)
    }

    fn length_counts(&self) -> Result<LengthCounts, Error> {
        self.0.length_counts()
    }
}
