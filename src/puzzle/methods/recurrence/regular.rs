//! All the games of a variant.
//!
//! With m players, a game's rank is a greedy numeral in the base whose place t has the value
//! a(t + m). It has a one at the place n − m − c for each number c that the game passed over.
//! [`Fibonacci`](crate::puzzle::methods::fibonacci) shows this for the classic puzzle.

use alloc::{vec, vec::Vec};
use core::num::NonZeroU64;
use core::ops::Range;

use num_bigint::BigUint;

use super::{series::StepSum, stepping};
use crate::limits::{MAX_CALLS, check_bits, check_work};
use crate::puzzle::methods::binomial::least_binomial_log2;
use crate::puzzle::methods::work::{Work, by_halves, words};
use crate::puzzle::methods::{GiveUp, LengthCounts, Method, Statistic, Table, most_bits, split};
use crate::puzzle::rules::{Gaps, Plain, Run};
use crate::sequences::MAX_ORDER;
use crate::sequences::positional::Base;
use crate::{Error, Rational};

/// The longest recurrence that a numeral may follow.
const MAX_NUMERAL_ORDER: u64 = 1 << 20;

/// Up to this n, no numeral comes near a limit.
const PLAINLY_SMALL_N: u64 = 8192;

/// There is more than one game.
#[derive(Clone, Copy)]
pub(crate) struct Regular {
    pub(crate) gaps: Gaps,
    pub(crate) n: u64,
}

impl Regular {
    pub(crate) fn plain(self) -> Plain {
        Plain::all(self.gaps, self.n)
    }

    fn steps(self) -> [Run; 1] {
        [self.gaps.run(self.n).expect("n is above 0")]
    }

    /// With a bound, the recurrence has a term for each gap that a game may start with. Without one,
    /// a game starts with the call 1 or with a skip, so a(n) = a(n − 1) + a(n − m).
    fn base(self) -> Base {
        let (order, players) = (self.gaps.order() as usize, self.gaps.players as usize);
        let mut coefficients = vec![0; order];
        (coefficients.iter_mut().step_by(players)).for_each(|c| *c = 1);
        coefficients[order - 1] += u32::from(self.gaps.most_skips.is_none());
        Base::new(coefficients)
    }

    pub(crate) fn work(self) -> Work {
        let mut work = StepSum::new(&self.steps(), self.n).work(self.rank_work());
        if stepping::is_quick(self.gaps, self.n) {
            work.count = Ok(0);
        }
        work
    }

    /// Roughly the word operations of one rank, unless that is past the limits.
    fn rank_work(self) -> Result<u128, Error> {
        let (n, order) = (u128::from(self.n), u128::from(self.gaps.order()));
        if self.n > PLAINLY_SMALL_N {
            check_work("terms of a recurrence", order, MAX_NUMERAL_ORDER)?;
            self.base().check_places(self.n - self.gaps.players)?;
        }
        let words = words(most_bits(&self.steps(), self.n));
        let steps = u128::from(self.gaps.most_skips.unwrap_or(0));
        let setting_up = 5000 + order * (300 + 12 * steps.min(100));
        let digits = n * (40 + order.min(128));
        Ok(setting_up + digits + by_halves(8 * order, words).min(4 * n * words))
    }

    /// The count for any n, unless it is past the limits.
    pub(crate) fn try_count(self) -> Result<BigUint, Error> {
        let (n, steps) = (self.n, self.steps());
        if self.gaps.players == 1 && self.gaps.most_skips.is_none() {
            check_bits(n.into())?;
            return Ok(BigUint::ONE << (n - 1));
        }
        if stepping::is_quick(self.gaps, self.n) {
            return Ok(stepping::count(self.gaps, n));
        }
        check_bits(most_bits(&steps, n))?;
        match StepSum::new(&steps, n) {
            sum if sum.degree() <= MAX_ORDER => Ok(sum.series(0)?.term(n)?.into_parts().1),
            _ => {
                let table = Table::of_plain(self.plain());
                table.cost()?.check_sweep().map(|()| table.count())
            }
        }
    }

    /// The count modulo `modulus` for any n, unless it is past the limits.
    pub(crate) fn try_count_mod(self, modulus: NonZeroU64) -> Result<u64, Error> {
        match StepSum::new(&self.steps(), self.n).series(0) {
            Err(_) if self.n < MAX_CALLS => Ok(Table::of_plain(self.plain()).count_mod(modulus)),
            series => Ok(series?.term_mod(self.n, modulus)),
        }
    }

    /// The rank of the first game that starts with these legal calls.
    fn first_rank(self, opening: &[u64]) -> BigUint {
        let (players, mut next, mut ones) = (self.gaps.players, 1, Vec::new());
        for &call in opening {
            let passed = (next..call).step_by(players as usize);
            ones.extend(passed.map(|c| (self.n - players - c, 1)));
            next = call + 1;
        }
        self.base().value(&ones)
    }

    /// The game with this rank, which is below the count.
    fn game(self, rank: &BigUint) -> Vec<u64> {
        let (n, players, ones) = (self.n, self.gaps.players, self.base().digits(rank));
        let mut calls = Vec::with_capacity((n - players * ones.len() as u64) as usize);
        let mut next = 1;
        for (place, _) in ones {
            let passed = n - players - place;
            calls.extend(next..passed);
            next = passed + players;
        }
        calls.extend(next..=n);
        calls
    }
}

impl Method for Regular {
    /// A part of a set may be too long for a series, where the set itself was checked for a sweep.
    fn count(&self) -> BigUint {
        (self.try_count()).unwrap_or_else(|_| Table::of_plain(self.plain()).count())
    }

    /// Count only the games with so many skips, and no two of them in one gap.
    fn least_count_log2(&self) -> u64 {
        let skips = self.n / (2 * self.gaps.players + 2);
        least_binomial_log2(skips, self.n - (self.gaps.players + 1) * skips)
    }

    fn count_mod(&self, modulus: NonZeroU64) -> u64 {
        (self.try_count_mod(modulus)).expect("the set's series is short")
    }

    fn count_containing(&self, call: u64) -> BigUint {
        split::count_containing(self.plain(), call)
    }

    fn rank(&self, calls: &[u64]) -> Option<BigUint> {
        self.plain().contains(calls).then(|| self.first_rank(calls))
    }

    fn ranks_from(&self, opening: &[u64]) -> Option<Range<BigUint>> {
        split::ranks_from(self.plain(), opening, &|| self.first_rank(opening))
    }

    fn unrank(&self, rank: &BigUint, _: GiveUp) -> Option<Vec<u64>> {
        self.has_rank(rank).then(|| self.game(rank))
    }

    fn statistic(&self, statistic: Statistic) -> Rational {
        StepSum::new(&self.steps(), self.n).statistic(statistic)
    }

    fn length_counts(&self) -> Result<LengthCounts, Error> {
        LengthCounts::checked(self.gaps, self.n)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_that_a_small_set_skips_would_pass() {
        let n = PLAINLY_SMALL_N;
        for players in [1, 2, 3, 90, 4000, 8191] {
            for longest in [players + 1, players + 100, n / 2 + players, u64::MAX] {
                let gaps = Gaps::new(players, longest, n);
                assert_eq!(Regular { gaps, n }.base().check_places(n - players), Ok(()));
            }
        }
    }
}
