//! Parts of a set that are ranges of ranks, and the calls that can follow an opening.

use alloc::vec::Vec;
use core::ops::{Bound, Range, RangeBounds};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::GameSet;
use crate::Error;
use crate::limits::{MAX_CALLS, check_range, check_work};
use crate::puzzle::Game;
use crate::puzzle::methods::{Formula, Question};

impl GameSet {
    /// An iterator over the games whose ranks are in `ranks`. The range is clamped to the set.
    ///
    /// Finding the first game from either end costs one [`unrank`](Self::unrank).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{BigUint, GameSet};
    ///
    /// let set = GameSet::all(8)?;
    /// let last_two = set.range(BigUint::from(19u32)..BigUint::from(1000u32));
    /// assert!(last_two.eq([vec![5, 8], vec![7, 8]]));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn range(&self, ranks: impl RangeBounds<BigUint>) -> Game {
        let start = match ranks.start_bound() {
            Bound::Included(rank) => rank.clone(),
            Bound::Excluded(rank) => rank + 1u32,
            Bound::Unbounded => BigUint::ZERO,
        };
        let end = match ranks.end_bound() {
            Bound::Included(rank) => Some(rank + 1u32),
            Bound::Excluded(rank) => Some(rank.clone()),
            Bound::Unbounded => None,
        };
        let end = end.filter(|end| self.has_rank(end));
        let distance_to = |end: &BigUint| (end.max(&start) - &start).to_u128().unwrap_or(u128::MAX);
        let total = match &end {
            Some(end) => distance_to(end),
            None if self.has_rank(&(&start + u128::MAX)) => u128::MAX,
            None => distance_to(&self.count()),
        };
        Game::over(self, start, end, total)
    }

    /// An iterator over part `i` of the set, when it is cut into `of` parts.
    ///
    /// Part i has the ranks from ⌊i·count/of⌋ up to ⌊(i + 1)·count/of⌋. So the parts are disjoint,
    /// cover the set in order, differ in size by at most one, and are the same on every machine and
    /// in every release. Each is a [`range`](Self::range).
    ///
    /// # Errors
    ///
    /// Returns [`Error::OutOfRange`] unless i < of.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// let set = GameSet::all(8)?;
    /// assert_eq!(set.shard(0, 2)?.count(), 10);
    /// assert!(set.shard(0, 2)?.chain(set.shard(1, 2)?).eq(set.iter()));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn shard(&self, i: u64, of: u64) -> Result<Game, Error> {
        check_range("the number of shards", of, 1..=u64::MAX)?;
        check_range("the shard's index", i, 0..=of - 1)?;
        let count = self.count();
        Ok(self.range(&count * i / of..count * (i + 1) / of))
    }

    /// The ranks of the games that start with the calls in `opening`.
    ///
    /// Their number is `end - start`, and [`range`](Self::range) lists them. If the opening is
    /// legal by the rules, but the set's length or restrictions leave no such game, the range is
    /// `0..0`.
    ///
    /// # Errors
    ///
    /// Returns [`Error::Call`] if one of the calls breaks the rules.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// let set = GameSet::all(8)?;
    /// let ranks = set.prefix_ranks(&[1, 4])?;
    /// assert_eq!(&ranks.end - &ranks.start, 3u32.into());
    /// assert!(set.range(ranks).eq([vec![1, 4, 5, 6, 7, 8], vec![1, 4, 5, 8], vec![1, 4, 7, 8]]));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn prefix_ranks(&self, opening: &[u64]) -> Result<Range<BigUint>, Error> {
        self.check_opening(opening)?;
        Ok(match opening {
            [] => BigUint::ZERO..self.count(),
            _ => (self.method(Question::Rank).ranks_from(opening)).unwrap_or_default(),
        })
    }

    /// The calls that can follow `opening` and still lead to a game of the set, in ascending order.
    ///
    /// There are none if `opening` is a whole game, or if no game of the set starts with it. This
    /// needs no counts, and takes time in proportion to the opening and the result.
    ///
    /// # Errors
    ///
    /// Returns [`Error::Call`] if one of the calls breaks the rules, and [`Error::TooMuchWork`] if
    /// more than 2<sup>26</sup> calls can follow.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// assert_eq!(GameSet::all(8)?.next_calls(&[1])?, [2, 4, 6, 8]);
    /// assert_eq!(GameSet::of_length(8, 4)?.next_calls(&[1])?, [2, 4, 6]);
    ///
    /// // After 6, only the banned 7 could lead on to 8.
    /// assert_eq!(GameSet::all(8)?.without_calls(&[7])?.next_calls(&[1])?, [2, 4, 8]);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn next_calls(&self, opening: &[u64]) -> Result<Vec<u64>, Error> {
        self.check_opening(opening)?;
        let last = opening.last().copied().unwrap_or(0);
        let calls = match self.choice.formula().map(Formula::plain) {
            Ok(games) if games.allows(opening) => games.calls_after(last, opening.len() as u64),
            Ok(_) => None,
            Err(table) => return Ok(table.guide().calls_after(opening)),
        };
        let count = calls.map_or(0, |run| run.count());
        check_work("calls in a list", count.into(), MAX_CALLS)?;
        Ok(calls.map_or(Vec::new(), |run| run.steps().collect()))
    }
}
