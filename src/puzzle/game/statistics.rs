//! Statistics of the games that an iterator has left, which are a range of ranks.
//!
//! A total over the ranks from a up to b is the total over the games before rank b, less that over
//! the games before rank a. For the mean and the variance, the totals are the moments of the lengths.

use num_bigint::BigUint;
use num_traits::Zero;

use super::Game;
use crate::puzzle::GameSet;
use crate::puzzle::methods::{Statistic, Table, split};
use crate::{Error, Rational};

impl Game {
    /// How many of the games that are left have `call` among their calls. It lists none of them.
    ///
    /// This gives [`GameSet::count_containing`] for a [range](GameSet::range), a
    /// [prefix](GameSet::prefix_ranks) or a [shard](GameSet::shard). Among all games it costs a few
    /// [`unrank`](GameSet::unrank)s. Among games of one length it costs one for each index that the
    /// call can have. In a restricted set it costs two more [passes](GameSet#costs-and-limits).
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`] if the games have one length and that would pass the
    /// [limit](crate::Variant#costs-and-limits), as it can once they have some thousands of calls.
    /// It does so too for a part of a set of steps alone that is [too large](GameSet#costs-and-limits)
    /// for a table.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{GameSet, games};
    ///
    /// let set = GameSet::all(1000)?;
    /// let from_three = set.range(set.prefix_ranks(&[3])?);
    /// assert_eq!(from_three.count_containing(400)?, games(397) * games(600));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn count_containing(&self, call: u64) -> Result<BigUint, Error> {
        let (set, ranks) = (self.set(), self.ranks_left());
        if ranks.is_empty() || call == 0 || call > set.n() {
            return Ok(BigUint::ZERO);
        }
        if call == set.n() {
            return Ok(ranks.end - ranks.start);
        }
        let before = |rank: &BigUint| match (!rank.is_zero()).then(|| game_at(set, rank)) {
            None => Ok(BigUint::ZERO),
            Some(None) => Ok(set.count_containing(call)),
            Some(Some(game)) => containing_before(set, &game, call),
        };
        let earlier = before(&ranks.start)?;
        Ok(before(&ranks.end)? - earlier)
    }

    /// The mean number of calls in the games that are left, or `None` if there are none.
    ///
    /// This gives [`GameSet::mean_length`] for a [range](GameSet::range), a
    /// [prefix](GameSet::prefix_ranks) or a [shard](GameSet::shard). It lists no games, and takes
    /// two [passes](GameSet#costs-and-limits), whose time is quadratic in n.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`] if that would pass the
    /// [limit](crate::Variant#costs-and-limits), as it does in the classic puzzle past about
    /// n = 1 200 000, and for steps alone once they are [too large](GameSet#costs-and-limits) for a table.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// let set = GameSet::all(8)?;
    /// let from_one_four = set.range(set.prefix_ranks(&[1, 4])?); // of lengths 6, 4 and 4
    /// assert_eq!(from_one_four.mean_length()?.unwrap().to_string(), "14/3");
    /// assert_eq!(from_one_four.length_variance()?.unwrap().to_string(), "8/9");
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn mean_length(&self) -> Result<Option<Rational>, Error> {
        self.statistic(Statistic::Mean)
    }

    /// The variance of the number of calls in the games that are left, or `None` if there are none.
    ///
    /// It costs as much as [`mean_length`](Self::mean_length), which has an example.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`] when [`mean_length`](Self::mean_length) does.
    pub fn length_variance(&self) -> Result<Option<Rational>, Error> {
        self.statistic(Statistic::Variance)
    }

    fn statistic(&self, statistic: Statistic) -> Result<Option<Rational>, Error> {
        let (set, table) = (self.set(), self.set().choice.table());
        let has_one_length = set.length().or_else(|| table?.lengths.only()).is_some();
        let Some(ranks) = self.part_left() else {
            return Ok(set.statistic(statistic));
        };
        if ranks.is_empty() {
            return Ok(None);
        }
        if has_one_length || (ranks.start.is_zero() && !set.has_rank(&ranks.end)) {
            return Ok(set.statistic(statistic));
        }
        with_table(set, |table| {
            let mut moments = table.moments_before(game_at(set, &ranks.end).as_deref());
            if !ranks.start.is_zero() {
                let earlier = table.moments_before(game_at(set, &ranks.start).as_deref());
                (0..3).for_each(|i| moments[i] -= &earlier[i]);
            }
            Some(statistic.of(moments))
        })
    }
}

/// How many of the games before `game` have `call`, where 0 < call < n.
fn containing_before(set: &GameSet, game: &[u64], call: u64) -> Result<BigUint, Error> {
    let by_table = || with_table(set, |table| table.containing_before(game, call));
    match set.choice.formula() {
        Ok(formula) => split::containing_before(formula.plain(), game, call)
            .or_else(|refusal| by_table().map_err(|_| refusal)),
        Err(_) => by_table(),
    }
}

/// Lends out the table of a set that is not empty, unless a sweep is past the limits.
fn with_table<T>(set: &GameSet, work: impl FnOnce(&Table) -> T) -> Result<T, Error> {
    let table = match set.choice.table() {
        Some(table) => table,
        None => &Table::of_plain(set.base()),
    };
    table.cost()?.check_sweep().map(|()| work(table))
}

/// As [`GameSet::unrank`], but quick for the rank that ends the set.
fn game_at(set: &GameSet, rank: &BigUint) -> Option<alloc::vec::Vec<u64>> {
    set.has_rank(rank).then(|| set.unrank(rank))?
}
