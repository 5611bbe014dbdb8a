//! A set of games: its size, its members and their ranks.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::bounded::Bounded;
use super::engine::Engine;
use super::fixed_length::{Shape, least_binomial_log2};
use super::gaps::Gaps;
use super::restrictions::Restrictions;
use super::rules::check_game;
use super::shared::{Made, Opaque, Shared};
use super::table::WayTable;
use super::{Game, Variant, any_length, totals};
use crate::Error;
use crate::limits::{check_bits, check_calls};
use crate::sequences::SMALL_FIBONACCI;

/// Up to this n, no set of a variant comes near a limit.
const PLAINLY_SMALL_N: u64 = 256;

/// The same for a set of all lengths, whose largest table holds 6n numbers of at most n bits.
const PLAINLY_SMALL_N_OF_ANY_LENGTH: u64 = 8192;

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
/// [`without_calls`](Self::without_calls) and [`with_lengths`](Self::with_lengths) each keep those
/// games of a set that obey them, in the same order. They are filters, so a game still ends at n.
/// They combine in any order and may be repeated, and their lists may be unsorted and hold repeats.
/// An impossible demand gives an empty set. Every method works on the result, and ranks count only
/// the games that are kept.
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
/// A restricted set has a table of the number of ways to finish from each call. The table is made
/// when it is first needed, and clones share it. It has n entries, or with lengths about n/m for each
/// call of the longest game, where m is the number of players. An entry takes two additions, or one
/// for each step in a list that has gaps. It is a machine integer while the counts fit 128 bits.
///
/// | Method | Cost | With steps alone, when the table would pass 64 MiB |
/// |---|---|---|
/// | `count`, `is_empty` | the table, once | near linear in n, once |
/// | `rank`, `unrank`, `sample`, `prefix_ranks` | one addition for each number at most | near linear in n: hundreds of counts |
/// | `count_containing` | another table, for the time of the call | two counts |
/// | `mean_length`, `length_variance` | another table, three times as large | as for a [`Variant`] |
/// | `length_counts` | the time of a table with every length | the same |
/// | `iter`, `next_calls` | 4 bytes an entry, once; then the calls that change from game to game | the same |
///
/// A restriction is refused at once, with [`Error::TooMuchWork`], if the table would take more than
/// 2<sup>32</sup> bits or 2<sup>34</sup> operations on words. The classic puzzle with a banned call
/// reaches n = 100 000. Steps alone reach n = 10⁷ and more, until the longest step times the bits
/// in the count passes 7·10⁸. No restricted set has n above 2<sup>26</sup>, even if it is of one
/// length. Each set in a chain is checked, so near a limit put first the restriction that keeps the
/// fewest games.
#[derive(Clone)]
pub struct GameSet {
    variant: Variant,
    n: u64,
    length: Option<u64>,
    engine: Option<Opaque<Engine>>,
}

/// Which method ranks a set's games, if it has no table in hand.
pub(super) enum Kind<'a> {
    Empty,
    AnyLength(Gaps),
    /// Games of one length, none of which could break a bound on the gaps.
    FixedLength(Shape),
    /// Games of one length, where the bound on the gaps rules some out.
    Bounded(Bounded),
    /// The set may still turn out to be empty.
    Restricted(&'a Engine),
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
        match self.kind() {
            Kind::Restricted(engine) => engine.count() == BigUint::ZERO,
            kind => matches!(kind, Kind::Empty),
        }
    }

    /// The number of games. It is computed on each call, as by [`Variant::games`] or
    /// [`Variant::games_of_length`], unless the set has a table or is
    /// [restricted](Self#restrictions).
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
        if let Some(table) = self.table_in_hand() {
            return table.count();
        }
        match self.kind() {
            Kind::Empty => BigUint::ZERO,
            Kind::AnyLength(gaps) => totals::count_of_set(gaps, self.n),
            Kind::FixedLength(shape) => shape.count(),
            Kind::Bounded(bounded) => bounded.count(),
            Kind::Restricted(engine) => engine.count(),
        }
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
        check_game(self, calls).is_ok()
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
        match self.table().and_then(|table| table.rank(calls)) {
            Some(rank) => Ok(rank),
            None => self.rank_without_table(calls),
        }
    }

    fn rank_without_table(&self, calls: &[u64]) -> Result<BigUint, Error> {
        check_game(self, calls)?;
        Ok(match self.kind() {
            Kind::FixedLength(shape) => shape.rank(calls),
            Kind::Bounded(bounded) => bounded.rank(calls),
            Kind::AnyLength(gaps) => any_length::rank(gaps, self.n, calls),
            Kind::Restricted(engine) => engine.rank(calls),
            Kind::Empty => unreachable!("the set holds the game that was just checked"),
        })
    }

    /// The game with this rank, or `None` if the rank is not below the count.
    ///
    /// In the classic puzzle this works in machine words for n ≤ 186, and allocates only the
    /// result. Beyond that, memory is linear in the size of the game, and time depends on the set.
    /// See [`Variant`] for other rules, and the [restrictions](Self#restrictions) for their costs.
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
        self.unrank_unless(rank, &|| false)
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
        Game::over(
            self,
            BigUint::ZERO,
            None,
            self.small_count().unwrap_or(u128::MAX),
        )
    }

    /// A set that is not checked against the limits, as a part of a checked set need not be.
    pub(super) const fn unchecked(variant: Variant, n: u64, length: Option<u64>) -> GameSet {
        GameSet {
            variant,
            n,
            length,
            engine: None,
        }
    }

    /// Refuses an unrestricted set on which any method without a `Result` would pass a limit.
    pub(super) fn checked(self) -> Result<GameSet, Error> {
        let kind = self.kind();
        if !matches!(kind, Kind::Empty) {
            check_calls(self.longest())?;
        }
        match kind {
            Kind::Empty | Kind::Restricted(_) | Kind::AnyLength(Gaps::CLASSIC) => return Ok(self),
            _ if self.n <= PLAINLY_SMALL_N => {}
            Kind::AnyLength(_) if self.n <= PLAINLY_SMALL_N_OF_ANY_LENGTH => {}
            Kind::AnyLength(gaps) => {
                totals::check_set(gaps, self.n)?;
                any_length::check(gaps, self.n)?;
            }
            // Each marked step adds under 64 bits to the count.
            Kind::FixedLength(shape) if check_bits(64 * u128::from(shape.marked())).is_ok() => {}
            Kind::FixedLength(shape) => check_bits(shape.count_bits())?,
            Kind::Bounded(bounded) => bounded.check_set()?,
        }
        // The classic puzzle promises to allocate only its results.
        if matches!(kind, Kind::FixedLength(shape) if shape.players == 2 || shape.marked() == 0) {
            return Ok(self);
        }
        Ok(match Engine::for_speed(self.gaps(), self.n, self.length) {
            Some(engine) => self.with_engine(engine),
            None => self,
        })
    }

    /// The set with these restrictions in place of its own, unless that would pass a limit.
    pub(super) fn with_restrictions(&self, restrictions: Restrictions) -> Result<GameSet, Error> {
        let engine = Engine::restricted(self.gaps(), self.n, self.length, restrictions)?;
        Ok(self.with_engine(engine))
    }

    fn with_engine(&self, engine: Engine) -> GameSet {
        GameSet {
            engine: Some(Shared::new(engine)),
            ..*self
        }
    }

    #[inline]
    pub(super) fn engine(&self) -> Option<&Engine> {
        self.engine.as_deref().map(core::borrow::Borrow::borrow)
    }

    /// The set's restrictions, if it has any.
    #[inline]
    pub(super) fn restrictions(&self) -> Option<&Restrictions> {
        let restrictions = self.engine().map(|engine| &engine.restrictions);
        restrictions.filter(|restrictions| !restrictions.is_none())
    }

    /// The table of ways for one more use of the set, unless another method should serve.
    #[inline]
    pub(super) fn table(&self) -> Option<Made<'_, WayTable>> {
        self.engine()?.table()
    }

    #[inline]
    fn table_in_hand(&self) -> Option<Made<'_, WayTable>> {
        self.engine()?.table_in_hand()
    }

    pub(super) fn gaps(&self) -> Gaps {
        self.variant.gaps(self.n)
    }

    #[inline]
    pub(super) fn kind(&self) -> Kind<'_> {
        match self.engine() {
            Some(engine) if engine.is_plainly_empty() => return Kind::Empty,
            Some(engine) if !engine.restrictions.is_none() => return Kind::Restricted(engine),
            _ => {}
        }
        let gaps = self.gaps();
        if self.length.is_none() && !gaps.allow_one_game(self.n) {
            return Kind::AnyLength(gaps);
        }
        let Some(shape) = Shape::new(gaps.players, self.n, self.longest()) else {
            return Kind::Empty;
        };
        match gaps.most_skips {
            Some(most) if most < shape.skips => {
                Bounded::new(shape, most).map_or(Kind::Empty, Kind::Bounded)
            }
            _ => Kind::FixedLength(shape),
        }
    }

    /// No game is longer than this. Without restrictions, it is the length of the first.
    pub(super) fn longest(&self) -> u64 {
        self.length.unwrap_or(self.n)
    }

    /// As [`unrank`](Self::unrank), but the slower methods ask `give_up` as they go, and return
    /// `None` if it says so.
    pub(super) fn unrank_unless(
        &self,
        rank: &BigUint,
        give_up: &dyn Fn() -> bool,
    ) -> Option<Vec<u64>> {
        if let Some(table) = self.table() {
            return table.unrank(rank);
        }
        match self.kind() {
            Kind::Empty => None,
            Kind::Restricted(engine) => engine.unrank(rank),
            Kind::FixedLength(shape) => shape.unrank(rank, give_up),
            Kind::Bounded(bounded) => bounded.unrank(rank, give_up),
            Kind::AnyLength(gaps) => self
                .has_rank(rank)
                .then(|| any_length::unrank(gaps, self.n, rank)),
        }
    }

    /// The count, if it fits 128 bits.
    pub(super) fn small_count(&self) -> Option<u128> {
        match self.kind() {
            Kind::AnyLength(Gaps::CLASSIC) => SMALL_FIBONACCI.get(self.n as usize).copied(),
            Kind::FixedLength(shape) => shape.small_count(),
            _ if self.least_count_log2() >= 128 => None,
            _ => self.count().to_u128(),
        }
    }

    /// A set that is not empty has at least 2 to this power of games. It is found in integers, since
    /// answers rest on it.
    fn least_count_log2(&self) -> u64 {
        match self.kind() {
            Kind::Empty | Kind::Restricted(_) => 0,
            // F(n) ≥ φ^(n − 2), and log₂ φ is above 0.6942.
            Kind::AnyLength(Gaps::CLASSIC) => (self.n - 2) * 6942 / 10_000,
            // Count only the games with so many skips, and no two of them in one gap.
            Kind::AnyLength(gaps) => {
                let skips = self.n / (2 * gaps.players + 2);
                least_binomial_log2(skips, self.n - (gaps.players + 1) * skips)
            }
            Kind::FixedLength(shape) => least_binomial_log2(shape.calls, shape.skips),
            Kind::Bounded(bounded) => bounded.least_log2(),
        }
    }

    /// Whether `rank` is below the count. A large count is computed only in a close case.
    pub(super) fn has_rank(&self, rank: &BigUint) -> bool {
        if let Some(count) = self.small_count() {
            return rank.to_u128().is_some_and(|rank| rank < count);
        }
        rank.bits() <= self.least_count_log2() || *rank < self.count()
    }
}

impl GameSet {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limits_that_a_small_set_skips_would_pass() {
        let n = PLAINLY_SMALL_N_OF_ANY_LENGTH;
        for players in [1, 2, 3, 90, 4000, 8191] {
            for step in [4, 100, n / 2, n - 1, u64::MAX] {
                let variant = Variant::new(players).unwrap().max_step(step).unwrap();
                if let Kind::AnyLength(gaps) = variant.all(n).unwrap().kind() {
                    assert_eq!(totals::check_set(gaps, n), Ok(()));
                    assert_eq!(any_length::check(gaps, n), Ok(()));
                }
            }
        }
    }
}
