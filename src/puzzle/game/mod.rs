//! The iterator over games.

mod cursor;
mod iterator;
mod statistics;

use alloc::vec::Vec;
use core::fmt;
use core::ops::{ControlFlow, Range};

use num_bigint::BigUint;

use super::GameSet;
use super::methods::Formula;
use super::rules::Gaps;
use crate::arith::from_u128;
use crate::limits::or_panic;
use cursor::Cursor;

/// An iterator over games of the puzzle, in lexicographic order. Each item is one game's calls.
///
/// It holds one game at each end, and moves to the next in amortised constant time. [`next`] then
/// copies that game into a `Vec`, while [`next_slice`] and [`for_each_slice`] lend it. `nth`,
/// `nth_back` and `last` jump, at the cost of one [`GameSet::unrank`] or less, and `count` and
/// `size_hint` are computed.
///
/// To list only a part of the games, see [`GameSet::range`] and [`GameSet::shard`].
///
/// [`next`]: Iterator::next
/// [`next_slice`]: Game::next_slice
/// [`for_each_slice`]: Game::for_each_slice
///
/// # Examples
///
/// ```
/// use odds_and_evens::Game;
///
/// let all: Vec<_> = Game::new(4).collect();
/// assert_eq!(all, [vec![1, 2, 3, 4], vec![1, 4], vec![3, 4]]);
///
/// let mut games = Game::new(80);
/// assert_eq!(games.next_back(), Some(vec![79, 80]));
/// assert_eq!(games.nth(1_000_000_000).unwrap().last(), Some(&80));
/// ```
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "super::stored::GameForm"))]
pub struct Game {
    set: GameSet,
    /// The ranks that the iterator began with. Without `end`, it runs to the end of the set.
    start: BigUint,
    end: Option<BigUint>,
    /// How many games that is, or `u128::MAX` for a number of at least 2^99. The iterator needs this
    /// only to notice when its two ends meet. No program can use up so many games, even with 2^64 at
    /// each call of `nth`, so a huge set's exact count need never be computed.
    total: u128,
    /// The games left, but for those that the front cursor has already planned moves to.
    unplanned: u128,
    taken_from_back: u128,
    /// Each cursor is on the game that its end gave last.
    front: Cursor,
    back: Cursor,
    /// The first game, if it was unranked ahead and `next_slice` is about to be called.
    first: Option<Vec<u64>>,
}

impl Game {
    /// All the games up to `n`, in O(n) memory.
    ///
    /// # Panics
    ///
    /// If n > 2<sup>26</sup>, since the first game has n calls. [`GameSet::all`] returns an error
    /// instead.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Game;
    ///
    /// assert_eq!(Game::new(8).nth(10), Some(vec![1, 4, 7, 8]));
    /// assert_eq!(Game::new(0).next(), None);
    /// ```
    #[track_caller]
    pub fn new(n: u64) -> Game {
        or_panic(GameSet::all(n)).iter()
    }

    /// The games up to `n` that have exactly `k` calls, in O(k) memory for any n.
    ///
    /// There are none unless 1 ≤ k ≤ n and k has the parity of n.
    ///
    /// # Panics
    ///
    /// If there are such games and k > 2<sup>26</sup>. [`GameSet::of_length`] returns an error
    /// instead.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Game;
    ///
    /// assert!(Game::of_length(8, 2).eq([[1, 8], [3, 8], [5, 8], [7, 8]]));
    /// assert_eq!(Game::of_length(u64::MAX, 3).next(), Some(vec![1, 2, u64::MAX]));
    /// ```
    #[track_caller]
    pub fn of_length(n: u64, k: u64) -> Game {
        or_panic(GameSet::of_length(n, k)).iter()
    }

    pub(super) fn over(set: &GameSet, start: BigUint, end: Option<BigUint>, total: u128) -> Game {
        let cursor = || match set.choice.formula() {
            Ok(formula) => Cursor::new(formula.plain()),
            Err(table) => Cursor::guided(set.n(), table.guide()),
        };
        let (front, back) = match total {
            0 => Default::default(),
            _ => (cursor().ready_to_advance(), cursor()),
        };
        Game {
            set: set.clone(),
            start,
            end,
            total,
            unplanned: total,
            taken_from_back: 0,
            front,
            back,
            first: None,
        }
    }

    /// The games with these ranks, which are in the set, with the first one already unranked.
    /// There is no iterator if there are no games, or if `give_up` says to stop first.
    #[cfg(feature = "rayon")]
    pub(super) fn placed(
        set: &GameSet,
        ranks: Range<BigUint>,
        give_up: &dyn Fn() -> bool,
    ) -> Option<Game> {
        use super::methods::Question::Rank;
        if ranks.is_empty() || give_up() {
            return None;
        }
        let first = match ranks.start == BigUint::ZERO {
            true => None,
            false => Some(set.method(Rank).unrank(&ranks.start, give_up)?),
        };
        let total = u128::try_from(&ranks.end - &ranks.start).unwrap_or(u128::MAX);
        let games = Game::over(set, ranks.start, Some(ranks.end), total);
        Some(Game { first, ..games })
    }

    /// The next game, lent and not copied.
    ///
    /// This allocates nothing, except that an iterator which starts in the middle of a set must
    /// unrank its first game.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Game;
    ///
    /// let (mut games, mut calls) = (Game::new(8), 0);
    /// while let Some(game) = games.next_slice() {
    ///     calls += game.len();
    /// }
    /// assert_eq!(calls, 92);
    /// ```
    #[inline]
    pub fn next_slice(&mut self) -> Option<&[u64]> {
        if self.front.has_plan() {
            return Some(self.front.follow_plan());
        }
        if self.unplanned == 0 {
            return None;
        }
        self.unplanned -= 1;
        if !self.front.is_placed() {
            self.place_front();
            return Some(self.front.game());
        }
        Some(self.front.advance(&mut self.unplanned))
    }

    /// Lends each game that is left to `visit`, in order.
    ///
    /// For a small closure this takes about half the time of a loop over
    /// [`next_slice`](Self::next_slice). Use that loop if you may want to stop early.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Game;
    ///
    /// let mut calls = 0;
    /// Game::new(8).for_each_slice(|game| calls += game.len());
    /// assert_eq!(calls, 92);
    /// ```
    #[inline]
    pub fn for_each_slice(self, mut visit: impl FnMut(&[u64])) {
        let _ = self.try_fold_slices((), |(), game| {
            visit(game);
            ControlFlow::Continue(())
        });
    }

    /// Folds over the games that are left, until they end or `fold` breaks.
    #[inline]
    pub(super) fn try_fold_slices<T>(
        mut self,
        mut folded: T,
        mut fold: impl FnMut(T, &[u64]) -> ControlFlow<T, T>,
    ) -> ControlFlow<T, T> {
        while let Some(game) = self.next_slice_apart() {
            folded = fold(folded, game)?;
            folded = (self.front).fold_ahead(&mut self.unplanned, folded, &mut fold)?;
        }
        ControlFlow::Continue(folded)
    }

    /// For a caller that seldom needs [`next_slice`](Self::next_slice), and so no copy of its code.
    #[inline(never)]
    fn next_slice_apart(&mut self) -> Option<&[u64]> {
        self.next_slice()
    }

    /// How many games are left, however many that is.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{Game, games};
    ///
    /// let mut all = Game::new(1000);
    /// all.next();
    /// all.next_back();
    /// assert_eq!(all.remaining(), games(1000) - 2u32);
    /// ```
    #[must_use]
    pub fn remaining(&self) -> BigUint {
        match self.total {
            u128::MAX => self.back_rank() - &self.start - self.taken_from_front(),
            _ => from_u128(self.left()),
        }
    }

    /// One of the games that are left, each with exactly the same chance, or `None` if there are
    /// none. It costs as much as [`GameSet::sample`], or for a part of a set one
    /// [`unrank`](GameSet::unrank).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    /// use rand::{SeedableRng, rngs::StdRng};
    ///
    /// let set = GameSet::all(1000)?;
    /// let from_three = set.range(set.prefix_ranks(&[3])?);
    /// assert_eq!(from_three.choose(&mut StdRng::seed_from_u64(1)).unwrap()[0], 3);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[cfg(feature = "rand")]
    pub fn choose<R: rand::Rng + ?Sized>(self, mut rng: &mut R) -> Option<Vec<u64>> {
        let Some(Range { start, end }) = self.part_left() else {
            return self.set.sample(rng);
        };
        let offset = super::methods::random::rank_below(&(end - &start), &mut rng)?;
        self.set.unrank(&(start + offset))
    }

    /// As [`ranks_left`](Self::ranks_left), but `None` for a whole set, which then needs no count.
    pub(super) fn part_left(&self) -> Option<Range<BigUint>> {
        let is_whole =
            self.start == BigUint::ZERO && self.end.is_none() && self.left() == self.total;
        (!is_whole).then(|| self.ranks_left())
    }

    pub(super) fn set(&self) -> &GameSet {
        &self.set
    }

    /// The ranks of the games that are left, or `0..0` if there are none.
    pub(super) fn ranks_left(&self) -> Range<BigUint> {
        match self.left() {
            0 => BigUint::ZERO..BigUint::ZERO,
            _ => &self.start + self.taken_from_front()..self.back_rank(),
        }
    }

    fn left(&self) -> u128 {
        self.unplanned + self.front.planned() as u128
    }

    /// Takes up to `games` games off those that are left, and says how many that was.
    fn use_up(&mut self, games: usize) -> u128 {
        let left = self.unplanned + self.front.unplan() as u128;
        self.unplanned = left.saturating_sub(games as u128);
        left - self.unplanned
    }

    /// Whether moving past so many games one by one costs less than a jump by rank.
    fn is_short_hop(&self, games: usize) -> bool {
        // A jump costs at least as much as writing one game. In the classic puzzle a move costs as
        // much as writing a few calls, while in a variant it can rewrite far more.
        let limit = match self.set.choice.formula().map(Formula::plain) {
            Ok(games) if games.gaps == Gaps::CLASSIC => games.longest().max(32),
            _ => 128,
        };
        games as u64 <= limit
    }

    fn taken_from_front(&self) -> u128 {
        self.total - self.left() - self.taken_from_back
    }

    /// One more than the rank of the last game left.
    fn back_rank(&self) -> BigUint {
        self.end.clone().unwrap_or_else(|| self.set.count()) - self.taken_from_back
    }

    /// Puts the front cursor on the next game, which has been counted as taken already.
    #[cold]
    fn place_front(&mut self) {
        if let Some(first) = self.first.take() {
            return self.front.place(&first);
        }
        let rank = &self.start + (self.taken_from_front() - 1);
        if rank == BigUint::ZERO {
            self.front.place_first();
        } else {
            place_at(&mut self.front, &self.set, &rank);
        }
    }

    /// Puts the back cursor on the last game left.
    fn place_back(&mut self) {
        if self.end.is_some() || self.taken_from_back > 0 {
            let rank = self.back_rank() - 1u32;
            return place_at(&mut self.back, &self.set, &rank);
        }
        self.back.place_last();
    }

    fn next_back_slice(&mut self) -> Option<&[u64]> {
        if self.use_up(1) == 0 {
            return None;
        }
        if self.back.is_placed() {
            self.back.retreat();
        } else {
            self.place_back();
        }
        self.taken_from_back += 1;
        Some(self.back.game())
    }
}

fn place_at(cursor: &mut Cursor, set: &GameSet, rank: &BigUint) {
    let game = set.unrank(rank);
    cursor.place(&game.expect("an iterator's ranks are in its set"));
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("set", &self.set)
            .field("taken_from_front", &self.taken_from_front())
            .field("taken_from_back", &self.taken_from_back)
            .finish_non_exhaustive()
    }
}
