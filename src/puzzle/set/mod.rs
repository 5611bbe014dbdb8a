//! A set of games: its size, its members and their ranks.

#[cfg(feature = "rayon")]
mod parallel;
mod parts;
mod restricting;
#[cfg(feature = "rand")]
mod sample;
mod statistics;

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::num::NonZeroU64;

use num_bigint::BigUint;

use super::methods::{Choice, Formula, Method, Question, Table};
use super::rules::{Plain, Restrictions};
use super::{Game, Variant};
use crate::Error;
use crate::error::CallError;
#[cfg(feature = "rayon")]
pub use parallel::ParallelGames;

/// The games up to n, of one length or of all, and perhaps under restrictions, with random access.
///
/// Games are in lexicographic order, and their *ranks* count from 0. That order will never change,
/// so a rank is a compact name for a game that is safe to store.
///
/// A set is cheap to make and to clone, and is checked against the limits once, when it is made.
/// The constructors here make sets of the classic puzzle, and a [`Variant`] makes its own.
///
/// # Examples
///
/// ```
/// use odds_and_evens::GameSet;
///
/// let set = GameSet::all(1000)?;
/// let middle = set.count() / 2u32;
/// let game = set.unrank(&middle).unwrap();
///
/// assert!(set.contains(&game));
/// assert_eq!(set.rank(&game)?, middle);
/// assert_eq!(set.range(middle..).next(), Some(game));
/// # Ok::<(), odds_and_evens::Error>(())
/// ```
///
/// # Restrictions
///
/// [`with_steps`](Self::with_steps), [`with_calls`](Self::with_calls),
/// [`without_calls`](Self::without_calls), [`with_lengths`](Self::with_lengths) and
/// [`with_rule`](Self::with_rule) each keep those games of a set that obey them, in the same order.
/// They are filters, so a game still ends at n. They combine in any order and may be repeated, and
/// their lists may be unsorted and hold repeats. An impossible demand gives an empty set. Every
/// method works on the result, and ranks count only the games that are kept.
///
/// ```
/// use odds_and_evens::GameSet;
///
/// let set = GameSet::all(30)?.with_calls(&[7, 20])?.without_calls(&[13])?;
/// assert_eq!(set.count(), 92_235u32.into());
/// assert_eq!(set.iter().next_back(), Some(vec![7, 20, 29, 30]));
/// assert_eq!(set.next_calls(&[1, 2])?, [3, 5, 7]);
/// # Ok::<(), odds_and_evens::Error>(())
/// ```
///
/// # Costs and limits
///
/// Any set can be answered from a table of the ways to finish from each call in each *state*. There
/// is one state, or one for each number of calls if the lengths are restricted, times those of a
/// rule. An entry takes two additions for each arithmetic progression among the steps. One *pass*
/// finds all the entries, and holds only those that a step can still reach.
///
/// | Method | Cost |
/// |---|---|
/// | `count` | one pass, once |
/// | `count_mod` | one pass in machine words |
/// | `totals`, `count_containing` | one pass |
/// | `mean_length`, `length_variance` | one pass, in three times the time and memory |
/// | `length_counts` | up to one pass for each number of calls |
/// | `rank`, `prefix_ranks` | one addition for each number at most, or one pass if the table is not kept |
/// | `unrank`, `sample` | the same, or two passes or more with checkpoints, within 512 MiB |
/// | `iter`, `next_calls`, `is_empty` | one pass in machine words and two bits an entry, once; then the calls that change from game to game |
///
/// A table of up to 512 MiB is kept, from the second rank on at the latest, and clones share it.
/// Where a formula is quicker it serves instead: those of a [`Variant`] if the
/// restrictions amount to one, and for short steps alone a recurrence, in time near linear in n.
///
/// A restriction is refused at once, with [`Error::TooMuchWork`], if one pass would take more than
/// 2<sup>34</sup> operations on words, which is up to half a minute, or hold more than 512 MiB. A table has
/// at most 2<sup>20</sup> states, and n at most 2<sup>26</sup>. Each set in a chain of restrictions
/// must be within the limits, so the one that keeps the fewest games goes first.
///
/// | Set | n up to about |
/// |---|---|
/// | classic, with a banned call | 1 200 000; `totals` 100 000; `length_counts` 20 000 |
/// | classic, 4 calls, with a banned call | 2<sup>26</sup> |
/// | one player, steps 2 and 3 | 2<sup>26</sup> |
/// | one player, every step but 2 | 800 000 |
/// | one player, steps 1, 2 and 2000 | 500 000 |
/// | one player, at least n/2 calls | 10 000 |
/// | one player, no step equal to the one before | 2000 |
#[derive(Clone)]
pub struct GameSet {
    variant: Variant,
    n: u64,
    length: Option<u64>,
    pub(super) choice: Choice,
}

impl GameSet {
    /// All the games up to `n`.
    ///
    /// # Errors
    ///
    /// Returns [`Error::GameTooLong`] if n > 2<sup>26</sup>, since the first game has n calls.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// assert_eq!(GameSet::all(8)?.count(), 21u32.into());
    /// assert!(GameSet::all(u64::MAX).is_err());
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn all(n: u64) -> Result<GameSet, Error> {
        Variant::classic().all(n)
    }

    /// The games up to `n` that have exactly `k` calls, for any n.
    ///
    /// The set is empty unless 1 ≤ k ≤ n and k has the parity of n.
    ///
    /// # Errors
    ///
    /// Returns [`Error::GameTooLong`] if there are such games and k > 2<sup>26</sup>. On a 32-bit
    /// target it returns [`Error::ResultTooLarge`] if their count is past the limit there.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// assert_eq!(GameSet::of_length(8, 4)?.count(), 10u32.into());
    /// assert!(GameSet::of_length(8, 3)?.is_empty());
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn of_length(n: u64, k: u64) -> Result<GameSet, Error> {
        Variant::classic().of_length(n, k)
    }

    /// The rules that the set's games follow.
    #[must_use]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// The number at which the set's games end.
    #[must_use]
    pub const fn n(&self) -> u64 {
        self.n
    }

    /// The number of calls in each game of a set that was made by `of_length`, or else `None`.
    /// [Restrictions](Self#restrictions) do not change it.
    #[must_use]
    pub const fn length(&self) -> Option<u64> {
        self.length
    }

    /// Whether the set has no games.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        match self.choice.formula() {
            Ok(formula) => matches!(formula, Formula::Empty),
            Err(_) => self.small_count() == Some(0),
        }
    }

    /// The number of games. Where a formula gives it, as for [`Variant::games`], it is computed on each
    /// call. Otherwise it is [found once](Self#costs-and-limits) and kept.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{GameSet, games};
    ///
    /// assert_eq!(GameSet::all(500)?.count(), games(500));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[must_use]
    pub fn count(&self) -> BigUint {
        self.choice.counter().count()
    }

    /// The number of games modulo `modulus`. It works in machine words, and never forms the count.
    ///
    /// A set exists only within the [limits](Self#costs-and-limits) of its exact answers. For steps alone
    /// at any n, take [`term_mod`](crate::sequences::Recurrence::term_mod) of
    /// [`Variant::recurrence_with_steps`].
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// let set = Variant::new(1)?.all(120_000)?.with_steps([1, 2])?.without_calls(&[11])?;
    /// assert_eq!(set.count_mod(1_000_000_007.try_into()?), 731_159_587);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[must_use]
    pub fn count_mod(&self, modulus: NonZeroU64) -> u64 {
        self.method(Question::Count).count_mod(modulus)
    }

    /// The number of games for each n from 0 up to the set's own, with the same variant, length and
    /// restrictions. The first is 0 and the last is [`count`](Self::count).
    ///
    /// They all come from one pass of the [table](Self#costs-and-limits). Each game ends at its n, so
    /// there are none if n is banned or below a required call.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`], at once, if the list would have more than 2<sup>32</sup> bits,
    /// or the pass would be past the [limits](Self#costs-and-limits).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{BigUint, Variant};
    ///
    /// let into_primes = Variant::new(1)?.all(10)?.with_steps([2, 3, 5, 7])?;
    /// assert_eq!(into_primes.totals()?, [0u32, 0, 1, 1, 1, 3, 2, 6, 6, 10, 16].map(BigUint::from));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn totals(&self) -> Result<Vec<BigUint>, Error> {
        Table::totals(&self.description())
    }

    /// Whether `calls` is a game of the set. [`rank`](Self::rank) says why not.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// let set = GameSet::all(8)?;
    /// assert!(set.contains(&[3, 4, 5, 8]));
    /// assert!(!set.contains(&[3, 4, 5]));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[must_use]
    pub fn contains(&self, calls: &[u64]) -> bool {
        self.check_game(calls).is_ok()
    }

    /// How many games of the set come before this one. It costs as much as
    /// [`unrank`](Self::unrank), or less.
    ///
    /// # Errors
    ///
    /// Returns [`Error::Call`] if `calls` is not a game of the set. It names the first call at
    /// fault and the rule or the restriction that it breaks.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// let set = GameSet::all(8)?;
    /// assert_eq!(set.rank(&[1, 4, 7, 8])?, 10u32.into());
    ///
    /// let error = set.rank(&[1, 4, 9]).unwrap_err();
    /// assert_eq!(error.to_string(), "the call 9 at index 2 is past n = 8");
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn rank(&self, calls: &[u64]) -> Result<BigUint, Error> {
        let rank = self.method(Question::Rank).rank(calls);
        Ok(rank.ok_or_else(|| self.check_game(calls).expect_err("a game has a rank"))?)
    }

    /// The game with this rank, or `None` if the rank is not below the count.
    ///
    /// In the classic puzzle this works in machine words for n ≤ 186, and allocates only the
    /// result. Beyond that, memory is linear in the size of the game, and time depends on the set.
    /// See [`Variant`] for other rules, and the [table](Self#costs-and-limits) for restricted sets.
    ///
    /// | Set | Time |
    /// |---|---|
    /// | all games | O(n log² n) |
    /// | length k, with n a small multiple of k | near linear in n |
    /// | length k, with n far above k | one binomial a call, so quadratic in k: slow past k ≈ 10⁴ |
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// let set = GameSet::of_length(1_000_000_000_000, 2)?;
    /// assert_eq!(set.unrank(&50u32.into()), Some(vec![101, 1_000_000_000_000]));
    /// assert_eq!(set.unrank(&set.count()), None);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[must_use]
    pub fn unrank(&self, rank: &BigUint) -> Option<Vec<u64>> {
        self.method(Question::Rank).unrank(rank, &|| false)
    }

    /// An iterator over the games, in order.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// assert!(GameSet::all(3)?.iter().eq([vec![1, 2, 3], vec![3]]));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn iter(&self) -> Game {
        // The iterator makes no long count, and no sweep beside that for its guide.
        let count = match self.choice.formula() {
            Ok(formula) if formula.method().least_count_log2() >= 128 => None,
            Ok(_) => self.small_count(),
            Err(table) => table.guide().small_count,
        };
        Game::over(self, BigUint::ZERO, None, count.unwrap_or(u128::MAX))
    }

    /// A set with no restrictions, unless a method that has no `Result` would pass a limit on it.
    #[inline]
    pub(super) fn new(variant: Variant, n: u64, length: Option<u64>) -> Result<GameSet, Error> {
        let choice = Choice::unrestricted(variant.plain(n, length))?;
        Ok(GameSet {
            variant,
            n,
            length,
            choice,
        })
    }

    /// The games before any restriction.
    #[inline]
    pub(super) fn base(&self) -> Plain {
        self.variant.plain(self.n, self.length)
    }

    #[inline]
    pub(super) fn method(&self, question: Question) -> &dyn Method {
        self.choice.method(question)
    }

    /// The restrictions that the set was made with, if there are any.
    pub(super) fn restrictions(&self) -> Option<&Restrictions> {
        Some(&self.choice.table()?.set.restrictions).filter(|kept| !kept.is_none())
    }

    fn check_opening(&self, calls: &[u64]) -> Result<(), CallError> {
        let max_step = self.variant.step_limit().unwrap_or(u64::MAX);
        self.base().check_opening(max_step, calls)
    }

    /// Checks that the calls are a whole game of the set, and names the first that is at fault.
    fn check_game(&self, calls: &[u64]) -> Result<(), CallError> {
        let (n, last, restrictions) = (self.n, calls.last().copied(), self.restrictions());
        if let Some((index, fault)) = restrictions.and_then(|it| it.first_fault(calls, self.base()))
        {
            return self.check_opening(&calls[..=index]).and(Err(fault));
        }
        self.check_opening(calls)?;
        match (self.length, calls.len() as u64) {
            _ if last != Some(n) => Err(CallError::EarlyStop { last, n }),
            (Some(expected), length) if length != expected => {
                Err(CallError::WrongLength { length, expected })
            }
            _ => restrictions.map_or(Ok(()), |kept| kept.check_whole(calls, self.base())),
        }
    }

    /// The count, which may be `None` only if it is 2^99 or more.
    fn small_count(&self) -> Option<u128> {
        self.choice.counter().small_count()
    }

    pub(super) fn has_rank(&self, rank: &BigUint) -> bool {
        self.choice.counter().has_rank(rank)
    }

    fn parameters(&self) -> (Variant, u64, Option<u64>, Option<&Restrictions>) {
        (self.variant, self.n, self.length, self.restrictions())
    }
}

/// Sets are equal if they have the same rules, n, length and restrictions, whatever the order of
/// those. Sets that differ in them may still hold the same games.
impl PartialEq for GameSet {
    fn eq(&self, other: &GameSet) -> bool {
        self.parameters() == other.parameters()
    }
}

impl Eq for GameSet {}

impl Hash for GameSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parameters().hash(state);
    }
}

impl fmt::Debug for GameSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("GameSet");
        fields.field("variant", &self.variant);
        fields.field("n", &self.n).field("length", &self.length);
        if let Some(restrictions) = self.restrictions() {
            fields.field("restrictions", restrictions);
        }
        fields.finish()
    }
}

impl IntoIterator for GameSet {
    type Item = Vec<u64>;
    type IntoIter = Game;

    fn into_iter(self) -> Game {
        self.iter()
    }
}

impl IntoIterator for &GameSet {
    type Item = Vec<u64>;
    type IntoIter = Game;

    fn into_iter(self) -> Game {
        self.iter()
    }
}
