//! Games of one length when the gaps have a bound.
//!
//! Such a game shares s skips among its k gaps, with at most J in any one. We write T(k, s) for the
//! number of ways to do so. It is the coefficient of x^s in (1 + x + … + x^J)^k, and for J = 1 it
//! is the binomial C(k, s). A game whose first gap has j skips comes after
//! T(k − 1, s) + … + T(k − 1, s − j + 1) others, and the later gaps add to its rank in the same
//! way.
//!
//! There are two ways to find T, and we take the one that is estimated to cost less. A [`window`]
//! of neighbouring values suits a small J, and [`inclusion_exclusion`] a large one.
//!
//! The *mirror image* of a game has J − j skips wherever the game has j. Mirroring reverses the
//! order of the games, and turns s into kJ − s. We work on the side that has fewer skips.

mod counter;
mod inclusion_exclusion;
#[cfg(feature = "rand")]
mod rejection;
mod window;

use alloc::vec::Vec;
use core::num::NonZeroU64;
use core::ops::Range;

use num_bigint::BigUint;

use super::binomial::{Shape, least_binomial_log2};
use super::work::{check_operations, product};
use super::{GiveUp, LengthCounts, Method, Statistic, split};
use crate::arith::{modular::Modulus, mul};
use crate::limits::check_bits;
use crate::puzzle::rules::Plain;
use crate::sequences::binomial_mod;
use crate::{Error, Rational};
pub(crate) use counter::Counter;
use window::Window;

/// The games of one shape that have no more than `most` skips in any gap.
#[derive(Clone, Copy)]
pub(crate) struct Bounded {
    shape: Shape,
    most: u64,
}

impl Bounded {
    /// The games, if there are any.
    pub(crate) fn new(shape: Shape, most: u64) -> Option<Bounded> {
        let bounded = Bounded { shape, most };
        (u128::from(shape.skips) <= bounded.most_in_all()).then_some(bounded)
    }

    pub(super) fn plain(self) -> Plain {
        self.shape.plain(Some(self.most))
    }

    fn gaps(self) -> u64 {
        self.shape.calls + 1
    }

    fn most_in_all(self) -> u128 {
        u128::from(self.gaps()) * u128::from(self.most)
    }

    /// The mirror images of the games, if they have fewer skips.
    fn smaller_mirror(self) -> Option<Bounded> {
        let skips = self.most_in_all() - u128::from(self.shape.skips);
        let skips = u64::try_from(skips)
            .ok()
            .filter(|&skips| skips < self.shape.skips)?;
        let shape = Shape {
            skips,
            ..self.shape
        };
        Some(Bounded { shape, ..self })
    }

    fn smaller_side(self) -> Bounded {
        self.smaller_mirror().unwrap_or(self)
    }

    /// Whether there are so few skips that no gap could have too many.
    fn is_unbounded(self) -> bool {
        self.shape.skips <= self.most
    }

    fn mirror_image(self, game: &[u64]) -> Vec<u64> {
        let longest_gap = 1 + self.shape.players * self.most;
        let (mut previous, mut image) = (0, 0);
        let mirrored = game.iter().map(|&call| {
            image += longest_gap - (call - previous) + 1;
            previous = call;
            image
        });
        mirrored.collect()
    }

    /// An upper bound on the bits in the count, and in the terms that are summed to find it.
    fn most_bits(self) -> u128 {
        let side = self.smaller_side();
        side.shape.count_bits() + u128::from(side.shape.skips / (self.most + 1))
    }

    /// The count, unless it is past the limits.
    pub(crate) fn try_count(self) -> Result<BigUint, Error> {
        check_bits(self.most_bits())?;
        if self.most > 1 {
            check_operations(self.count_work())?;
        }
        Ok(self.count())
    }

    /// The count modulo `modulus`, unless it is past the limits.
    pub(crate) fn try_count_mod(self, modulus: NonZeroU64) -> Result<u64, Error> {
        let (gaps, skips) = (self.gaps(), self.smaller_side().shape.skips);
        match self.most {
            1 => binomial_mod(gaps, skips, modulus),
            most => inclusion_exclusion::modulo(gaps, skips, most, modulus),
        }
        // Past a table of factorials, the exact sum is the quicker one.
        .or_else(|_| Ok(Modulus::from(modulus).reduce_big(&self.try_count()?.into())))
    }

    fn count_work(self) -> u128 {
        let skips = self.smaller_side().shape.skips;
        inclusion_exclusion::work(self.gaps(), skips, self.most, self.most_bits())
    }

    fn window_work(self) -> u128 {
        let bits = self.smaller_side().shape.count_bits();
        Window::work(self.gaps(), self.shape.skips, self.most, bits)
    }

    /// The word operations to rank or unrank one game, unless that is past the limits.
    pub(crate) fn rank_work(self) -> Result<u128, Error> {
        check_bits(self.most_bits())?;
        let side = self.smaller_side();
        if side.is_unbounded() {
            return side.shape.rank_work();
        }
        let work = side.window_work().min(self.search_work());
        check_operations(work).map(|()| work)
    }

    /// The word operations of a binary search in each gap, with one count for each trial.
    fn search_work(self) -> u128 {
        let trials = self.most.ilog2() + 2;
        // The counts shrink as the search goes on, to a third on average.
        product(&[self.gaps().into(), trials.into(), self.count_work() / 3])
    }

    /// The cheaper way to find many values of T, up to this one.
    fn counter(self) -> Counter {
        // A window visits every number of skips on its way, so it must be placed on this side.
        Counter::new(self.most, self.window_work() < self.search_work())
    }

    /// The rank of one of these games.
    fn rank_of(self, game: &[u64]) -> BigUint {
        if let Some(mirror) = self.smaller_mirror() {
            return self.count() - mirror.rank_of(&self.mirror_image(game)) - 1u32;
        }
        if self.is_unbounded() {
            return self.shape.rank_of(game);
        }
        let mut counter = self.counter();
        let (mut rank, mut previous, mut skips_left) = (BigUint::ZERO, 0, self.shape.skips);
        for (&call, gaps_after) in game.iter().zip((1..self.gaps()).rev()) {
            let skips = (call - previous - 1) / self.shape.players;
            rank += counter.games_passed(gaps_after, skips_left, skips);
            (previous, skips_left) = (call, skips_left - skips);
        }
        rank
    }
}

impl Method for Bounded {
    fn count(&self) -> BigUint {
        inclusion_exclusion::exactly(self.gaps(), self.smaller_side().shape.skips, self.most)
    }

    /// T(k, s) rises with s up to the middle, and is at least C(k, s), which counts the games with no
    /// two skips in one gap.
    fn least_count_log2(&self) -> u64 {
        let skips = self.smaller_side().shape.skips.min(self.gaps() / 2);
        least_binomial_log2(skips, self.gaps() - skips)
    }

    fn count_mod(&self, modulus: NonZeroU64) -> u64 {
        (self.try_count_mod(modulus)).expect("a count costs less than a rank")
    }

    fn count_containing(&self, call: u64) -> BigUint {
        let (mut openings, mut endings) = (self.counter(), self.counter());
        let terms = self.plain().skips_before(call).map(|skips| {
            let made = call - self.shape.players * skips;
            let rest = endings.count(self.gaps() - made, self.shape.skips - skips);
            mul(&openings.count(made, skips), &rest)
        });
        terms.sum()
    }

    fn rank(&self, calls: &[u64]) -> Option<BigUint> {
        self.plain().contains(calls).then(|| self.rank_of(calls))
    }

    fn ranks_from(&self, opening: &[u64]) -> Option<Range<BigUint>> {
        let first_rank = || self.rank_of(&split::first_game(self.plain(), opening));
        split::ranks_from(self.plain(), opening, &first_rank)
    }

    fn statistic(&self, statistic: Statistic) -> Rational {
        statistic.of_length(self.gaps())
    }

    fn length_counts(&self) -> Result<LengthCounts, Error> {
        Ok(LengthCounts::found([(self.gaps(), self.count())]))
    }

    fn unrank(&self, rank: &BigUint, give_up: GiveUp) -> Option<Vec<u64>> {
        if self.is_unbounded() {
            return self.shape.unrank(rank, give_up);
        }
        let count = Some(self.count()).filter(|count| rank < count)?;
        if let Some(mirror) = self.smaller_mirror() {
            let image = mirror.unrank(&(count - rank - 1u32), give_up)?;
            return Some(self.mirror_image(&image));
        }
        let mut counter = self.counter();
        let mut game = Vec::with_capacity(self.gaps() as usize);
        let (mut rank, mut call, mut skips_left) = (rank.clone(), 0, self.shape.skips);
        for gaps_after in (1..self.gaps()).rev() {
            if give_up() {
                return None;
            }
            let skips = counter.take_skips(gaps_after, skips_left, &mut rank);
            (call, skips_left) = (call + 1 + self.shape.players * skips, skips_left - skips);
            game.push(call);
        }
        game.push(self.shape.n());
        Some(game)
    }
}
