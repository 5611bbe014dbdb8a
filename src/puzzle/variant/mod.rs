//! The puzzle for any number of players, and with a bound on the step.

mod counts;
mod random_play;
mod totals;

use core::fmt;
use core::iter::FusedIterator;
use core::num::NonZeroU64;

use num_bigint::BigUint;

use super::GameSet;
use super::methods::{Formula, LengthCounts};
use super::rules::{Gaps, Plain};
use crate::Error;
use crate::limits::check_range;
use crate::sequences::{binomial, binomial_mod, fibonacci};

const MAX_PLAYERS: u64 = 1 << 16;

/// The rules of the puzzle for m players, with or without a bound on the step.
///
/// The players call in turn. Player i, counted from 1, calls numbers congruent to i modulo m, each
/// above the last call and at most n. With [`max_step(d)`](Self::max_step), no call exceeds the one
/// before it, or 0 at the start, by more than d. The game ends when no call is left, which is at n.
/// So a game is a composition of n into parts congruent to 1 modulo m.
///
/// A variant makes the same [`GameSet`] and [`Game`](crate::Game) as the classic puzzle, and all
/// their methods work on it.
///
/// # Costs and limits
///
/// The totals obey a recurrence whose *order* is m, or about d if there is a bound.
///
/// | Games | Count | Rank, unrank or sample | Largest set |
/// |---|---|---|---|
/// | all, small order | near linear in n | near linear in n | n up to many millions |
/// | all, order in the hundreds or more | up to quadratic in n | up to quadratic in n | n up to 10⁷, falling to 10⁵ as d grows |
/// | one length, no bound | as in the classic puzzle | as in the classic puzzle | any n |
/// | one length, small d | near linear in n | quadratic in n | n up to about 400 000 |
/// | one length k, large d | up to cubic in k | up to k⁴·log d | any n, and k up to 100 at least |
///
/// A small set ranks, unranks and samples from a [table](GameSet#costs-and-limits), in one addition
/// or comparison for each call and each skip. It makes that table once its ranks have cost as much,
/// and shares it with its clones. A larger set of one length k with a bound draws a sample in about
/// k<sup>1.5</sup> random numbers, whatever n and d are.
///
/// The time to list a game does not grow with n, on average, though it does grow with m.
///
/// Work is estimated ahead, and refused at once with [`Error::TooMuchWork`] if it would take more
/// than 2<sup>32</sup> bits of tables or 2<sup>34</sup> operations on 64-bit words, which is some
/// tens of seconds. Counts and ranks among all games have higher limits, and may take a few
/// minutes. A set is checked when it is made, so its own methods need no `Result`. The statistics
/// of a part of it can cost more, so those of a [`Game`](crate::Game) do return one.
///
/// # Examples
///
/// ```
/// use odds_and_evens::Variant;
///
/// let three = Variant::new(3)?;
/// assert!(three.all(5)?.iter().eq([vec![1, 2, 3, 4, 5], vec![1, 5], vec![4, 5]]));
/// assert_eq!(three.games(10)?, 19u32.into());
///
/// let short_steps = Variant::classic().max_step(3)?;
/// assert_eq!(short_steps.all(8)?.unrank(&7u32.into()), Some(vec![1, 4, 5, 8]));
/// # Ok::<(), odds_and_evens::Error>(())
/// ```
///
/// To let the second player start, with an even number, play up to n − 1 and add one to each call:
///
/// ```
/// use odds_and_evens::Variant;
///
/// let shift = |game: Vec<u64>| game.iter().map(|call| call + 1).collect::<Vec<_>>();
/// let up_to_five = Variant::classic().all(4)?.iter().map(shift);
/// assert!(up_to_five.eq([vec![2, 3, 4, 5], vec![2, 5], vec![4, 5]]));
/// # Ok::<(), odds_and_evens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "super::stored::VariantForm"),
    serde(into = "super::stored::VariantForm")
)]
pub struct Variant {
    players: u32,
    max_step: Option<NonZeroU64>,
}

impl Variant {
    /// The odds-and-evens puzzle itself: two players, and no bound on the step.
    #[must_use]
    pub const fn classic() -> Variant {
        Variant {
            players: 2,
            max_step: None,
        }
    }

    /// The puzzle for this many players, with no bound on the step.
    ///
    /// # Errors
    ///
    /// Returns [`Error::OutOfRange`] unless there are 1 to 65 536 players.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// assert_eq!(Variant::new(2)?, Variant::classic());
    /// assert_eq!(Variant::new(1)?.games(5)?, 16u32.into()); // every composition of 5
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn new(players: u32) -> Result<Variant, Error> {
        check_range("the number of players", players.into(), 1..=MAX_PLAYERS)?;
        Ok(Variant {
            players,
            max_step: None,
        })
    }

    /// The same players, but no call may exceed the one before by more than `step`. This replaces
    /// any earlier bound.
    ///
    /// # Errors
    ///
    /// Returns [`Error::OutOfRange`] if `step` is 0.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// let set = Variant::classic().max_step(3)?.all(8)?;
    /// assert_eq!(set.count(), 13u32.into());
    /// assert_eq!(
    ///     set.rank(&[1, 8]).unwrap_err().to_string(),
    ///     "the call 8 at index 1 is a step of 7 from 1, past the greatest step of 3",
    /// );
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn max_step(self, step: u64) -> Result<Variant, Error> {
        check_range("the greatest step", step, 1..=u64::MAX)?;
        Ok(Variant {
            max_step: NonZeroU64::new(step),
            ..self
        })
    }

    /// The number of players.
    #[must_use]
    pub const fn players(self) -> u32 {
        self.players
    }

    /// The bound that [`max_step`](Self::max_step) has set, if any.
    #[must_use]
    pub const fn step_limit(self) -> Option<u64> {
        match self.max_step {
            Some(step) => Some(step.get()),
            None => None,
        }
    }

    /// The player who calls last, counted from 1, or `None` for n = 0, where there is no game.
    ///
    /// How they play does not matter, since every game ends at n.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// assert_eq!(Variant::new(3)?.winner(10), Some(1));
    /// assert_eq!(Variant::new(3)?.winner(12), Some(3));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[must_use]
    pub const fn winner(self, n: u64) -> Option<u32> {
        match n {
            0 => None,
            _ => Some(((n - 1) % self.players as u64) as u32 + 1),
        }
    }

    /// The number of games up to `n`. Without a bound, a(n) = a(n − 1) + a(n − m).
    ///
    /// # Errors
    ///
    /// Returns [`Error::ResultTooLarge`] if the count has more than 2<sup>32</sup> bits. A long
    /// recurrence holds many numbers of that size, so it gives that error or
    /// [`Error::TooMuchWork`] sooner.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// assert_eq!(Variant::new(3)?.max_step(4)?.games(12)?, 26u32.into());
    /// assert_eq!(Variant::new(3)?.games(1_000_000)?.bits(), 551_462);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn games(self, n: u64) -> Result<BigUint, Error> {
        self.count(n, None)
    }

    /// The number of games up to `n` that have exactly `k` calls.
    ///
    /// Without a bound it is C((n − k)/m + k − 1, k − 1). It is 0 unless 1 ≤ k ≤ n and k is
    /// congruent to n modulo m.
    ///
    /// # Errors
    ///
    /// Returns [`Error::ResultTooLarge`] if the count, or with a bound a term of the sum that gives
    /// it, has more than 2<sup>32</sup> bits. Returns [`Error::TooMuchWork`] if that sum is too
    /// long, as it is for a small bound once n is some tens of millions.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// assert_eq!(Variant::new(3)?.games_of_length(10, 4)?, 10u32.into());
    ///
    /// // The ways to throw 35 with ten dice.
    /// assert_eq!(Variant::new(1)?.max_step(6)?.games_of_length(35, 10)?, 4_395_456u32.into());
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn games_of_length(self, n: u64, k: u64) -> Result<BigUint, Error> {
        self.count(n, Some(k))
    }

    /// The number of games up to `n`, modulo `modulus`, for any n.
    ///
    /// The time is logarithmic in n, and near linear in the order of the recurrence. Past the order
    /// 2<sup>18</sup> it is linear in n.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`] if there is a bound d below n, d + m is more than about
    /// 2<sup>18</sup>, and n is 2<sup>26</sup> or more. [`games`](Self::games) refuses all of those
    /// too.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// let (three, ten) = (Variant::new(3)?, 10.try_into()?);
    /// assert_eq!(three.games_mod(10, ten)?, 9); // of 19
    ///
    /// // The last digit repeats every 217 terms.
    /// assert_eq!(three.games_mod(217 * 10u64.pow(16) + 10, ten)?, 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn games_mod(self, n: u64, modulus: NonZeroU64) -> Result<u64, Error> {
        self.count_mod(n, None, modulus)
    }

    /// The number of games up to `n` that have exactly `k` calls, modulo `modulus`.
    ///
    /// It works in machine words. Without a bound it costs one [`binomial_mod`]. With one it is a sum
    /// of up to k products of binomials, or the remainder of the count if that is quicker.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`] or [`Error::ResultTooLarge`] if [`binomial_mod`] is past its
    /// limits, or with a bound if both that sum and [`games_of_length`](Self::games_of_length) are.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// assert_eq!(Variant::new(3)?.games_of_length_mod(10, 4, 7.try_into()?)?, 3); // of 10
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn games_of_length_mod(self, n: u64, k: u64, modulus: NonZeroU64) -> Result<u64, Error> {
        self.count_mod(n, Some(k), modulus)
    }

    /// Each possible length k of a game up to `n`, in ascending order, with its number of games.
    ///
    /// The iterator is lazy, like that of [`length_counts`](crate::length_counts), and each count costs no more than
    /// [`games_of_length`](Self::games_of_length) or a pass over the counts between it and the
    /// last.
    ///
    /// # Errors
    ///
    /// Returns [`Error::ResultTooLarge`] if the counts sum to more than 2<sup>32</sup> bits, and
    /// [`Error::TooMuchWork`] if a bound makes one of them too slow to find.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// let counts = Variant::new(3)?.max_step(4)?.length_counts(12)?;
    /// let table: Vec<_> = counts.map(|(k, count)| format!("{k}: {count}")).collect();
    /// assert_eq!(table, ["3: 1", "6: 15", "9: 9", "12: 1"]);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn length_counts(
        self,
        n: u64,
    ) -> Result<
        impl DoubleEndedIterator<Item = (u64, BigUint)> + FusedIterator + Clone + fmt::Debug,
        Error,
    > {
        LengthCounts::checked(self.gaps(n), n)
    }

    /// All the games up to `n`.
    ///
    /// # Errors
    ///
    /// Returns [`Error::GameTooLong`] if n > 2<sup>26</sup>, since the first game has n calls.
    /// Returns [`Error::TooMuchWork`] or [`Error::ResultTooLarge`] if ranks or statistics would
    /// pass the [limits](Self#costs-and-limits).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// let set = Variant::new(3)?.all(10)?;
    /// assert_eq!(set.rank(&[1, 2, 6, 10])?, 7u32.into());
    /// assert_eq!(set.iter().next_back(), Some(vec![10]));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn all(self, n: u64) -> Result<GameSet, Error> {
        GameSet::new(self, n, None)
    }

    /// The games up to `n` that have exactly `k` calls. The set is empty if there are none.
    ///
    /// # Errors
    ///
    /// Returns [`Error::GameTooLong`] if there are such games and k > 2<sup>26</sup>. Returns
    /// [`Error::TooMuchWork`] or [`Error::ResultTooLarge`] if ranks would pass the
    /// [limits](Self#costs-and-limits).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// let set = Variant::new(1)?.max_step(3)?.of_length(5, 2)?;
    /// assert!(set.iter().eq([[2, 5], [3, 5]]));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn of_length(self, n: u64, k: u64) -> Result<GameSet, Error> {
        GameSet::new(self, n, Some(k))
    }

    fn count(self, n: u64, length: Option<u64>) -> Result<BigUint, Error> {
        match Formula::of(self.plain(n, length)) {
            Formula::Empty => Ok(BigUint::ZERO),
            Formula::Fibonacci(_) => fibonacci(n),
            Formula::Binomial(shape) => binomial(shape.symbols(), shape.calls),
            Formula::Bounded(bounded) => bounded.try_count(),
            Formula::Recurrence(regular) => regular.try_count(),
        }
    }

    fn count_mod(self, n: u64, length: Option<u64>, modulus: NonZeroU64) -> Result<u64, Error> {
        match Formula::of(self.plain(n, length)) {
            Formula::Binomial(shape) => binomial_mod(shape.symbols(), shape.calls, modulus),
            Formula::Bounded(bounded) => bounded.try_count_mod(modulus),
            Formula::Recurrence(regular) => regular.try_count_mod(modulus),
            other => Ok(other.method().count_mod(modulus)),
        }
    }

    /// The rules as they act on the games up to n.
    #[inline]
    pub(super) fn gaps(self, n: u64) -> Gaps {
        let longest = self.step_limit().unwrap_or(u64::MAX);
        Gaps::new(self.players.into(), longest, n)
    }

    #[inline]
    pub(super) fn plain(self, n: u64, length: Option<u64>) -> Plain {
        let gaps = self.gaps(n);
        Plain { gaps, n, length }
    }
}

/// The default is the [classic](Variant::classic) puzzle.
impl Default for Variant {
    fn default() -> Variant {
        Variant::classic()
    }
}
