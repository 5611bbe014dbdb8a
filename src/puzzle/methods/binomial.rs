//! Ranks among the games of one length, when the gaps have no bound.
//!
//! Before its last call, a game is a row of *symbols*: each calls the next number, or skips the next
//! m, where m is the number of players. In the classic puzzle, 1 4 5 8 is call, skip, call, call,
//! skip, and then the last call. The games of one length all have as many calls and as many skips,
//! so they differ only in which symbols are the skips. A call sorts before a skip.
//!
//! Number the symbols backwards from 0, so that the skips of our example are symbols 3 and 0. Read in
//! the combinatorial number system, these give the rank: C(3, 2) + C(0, 1) = 3. The calls, read in
//! the same way, give the rank counted from the end. We use whichever kind of symbol is rarer, and
//! call those the *marked* symbols.

use alloc::{borrow::Cow, vec::Vec};
use core::num::NonZeroU64;
use core::ops::Range;

use num_bigint::{BigUint, Sign};
use num_traits::{ToPrimitive, Zero};

use super::work::{product, words};
use super::{GiveUp, LengthCounts, Method, Statistic, hypergeometric, split};
use crate::arith::estimate::binomial_bits;
use crate::arith::{Factors, from_u128, mul};
use crate::limits::check_bits;
use crate::puzzle::rules::{Gaps, Plain};
use crate::sequences::{binomial_mod, choose, combinadic, scale, small_binomial};
use crate::{Error, Rational};

/// Up to this many symbols, each is taken in turn. The `cliffs` rows of the `puzzle` benchmark set it.
const FEW_SYMBOLS: u64 = 256;

/// How many symbols of each kind the games of one length have.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) players: u64,
    /// All calls but the last.
    pub(crate) calls: u64,
    pub(crate) skips: u64,
}

impl Shape {
    /// The shape of the games up to n with k calls, if there are any.
    pub(crate) fn new(players: u64, n: u64, k: u64) -> Option<Shape> {
        let is_possible = 1 <= k && k <= n && (n - k).is_multiple_of(players);
        is_possible.then(|| Shape::with_skips(players, n, (n - k) / players))
    }

    /// The shape of the games up to n with so many skips, which must leave a number to call.
    pub(crate) fn with_skips(players: u64, n: u64, skips: u64) -> Shape {
        Shape {
            players,
            calls: n - players * skips - 1,
            skips,
        }
    }

    pub(crate) fn symbols(self) -> u64 {
        self.calls + self.skips
    }

    pub(crate) fn marked(self) -> u64 {
        self.calls.min(self.skips)
    }

    fn marks_calls(self) -> bool {
        self.calls <= self.skips
    }

    pub(crate) fn n(self) -> u64 {
        self.calls + self.players * self.skips + 1
    }

    /// The games of this shape that have at most so many skips in one gap.
    pub(crate) fn plain(self, most_skips: Option<u64>) -> Plain {
        let (players, n, length) = (self.players, self.n(), Some(self.calls + 1));
        let gaps = Gaps {
            players,
            most_skips,
        };
        Plain { gaps, n, length }
    }

    /// The bits in the count, to within one.
    pub(crate) fn count_bits(self) -> u128 {
        binomial_bits(self.calls, self.skips)
    }

    /// Refuses a count that is past the limit. Each marked symbol adds under 64 bits to it.
    #[inline]
    pub(crate) fn check(self) -> Result<(), Error> {
        check_bits(64 * u128::from(self.marked())).or_else(|_| check_bits(self.count_bits()))
    }

    /// Roughly the word operations to rank or unrank one game, unless the count is past the limit.
    pub(crate) fn rank_work(self) -> Result<u128, Error> {
        self.check()?;
        let binomials = product(&[16, self.marked().into(), words(self.count_bits())]);
        Ok(binomials.saturating_add(8 * u128::from(self.calls)))
    }

    /// The factors above and below the line in the ratio of two counts: that of the next greater
    /// length for the same n, over this one. That length has one skip fewer and m calls more.
    pub(crate) fn ratio_to_longer(self) -> impl Iterator<Item = (u64, u64)> {
        (0..self.players).map(move |i| {
            let above = if i == 0 {
                self.skips
            } else {
                self.symbols() + i
            };
            (above, self.calls + i + 1)
        })
    }

    /// Multiplies the fraction above/below by [`ratio_to_longer`](Self::ratio_to_longer).
    pub(crate) fn push_ratio_to_longer(self, above: &mut Factors, below: &mut Factors) {
        for (numerator, denominator) in self.ratio_to_longer() {
            above.push(numerator);
            below.push(denominator);
        }
    }

    /// The rank of a game of this shape.
    pub(crate) fn rank_of(self, game: &[u64]) -> BigUint {
        if self.symbols() > FEW_SYMBOLS {
            let number = combinadic::encode(&self.marks(game));
            return match self.marks_calls() {
                true => self.count() - number - 1u32,
                false => number,
            };
        }
        let (mut calls, mut long, mut short) = (&game[..game.len() - 1], BigUint::ZERO, 0);
        let mut walk = Walk::new(self, &mut |next, games_that_call| {
            let is_call = calls.first() == Some(&next);
            match is_call {
                true => calls = &calls[1..],
                false => long += games_that_call,
            }
            is_call
        });
        for &call in calls {
            while walk.next < call {
                short += walk.skip();
            }
            walk.call();
        }
        match long.is_zero() {
            true => from_u128(short),
            false => long + short,
        }
    }

    /// The numbers of a game's marked symbols, in descending order.
    fn marks(self, game: &[u64]) -> Vec<u64> {
        let mut marks = Vec::with_capacity(self.marked() as usize);
        let (mut symbol, mut next) = (self.symbols(), 1);
        for (index, &call) in game.iter().enumerate() {
            let after_skips = symbol - (call - next) / self.players;
            if !self.marks_calls() {
                marks.extend((after_skips..symbol).rev());
            }
            if index + 1 < game.len() {
                (symbol, next) = (after_skips - 1, call + 1);
                marks.extend(self.marks_calls().then_some(symbol));
            }
        }
        marks
    }

    /// The game whose marked symbols have these descending numbers.
    pub(crate) fn game(self, mut marks: Vec<u64>) -> Vec<u64> {
        if self.marks_calls() {
            for (mark, calls_before) in marks.iter_mut().zip(0..) {
                let skips_before = self.symbols() - 1 - *mark - calls_before;
                *mark = calls_before + self.players * skips_before + 1;
            }
            marks.push(self.n());
            return marks;
        }
        let mut game = Vec::with_capacity(self.calls as usize + 1);
        let (mut symbol, mut next) = (self.symbols(), 1);
        for skip in marks {
            let calls = symbol - 1 - skip;
            game.extend(next..next + calls);
            (symbol, next) = (skip, next + calls + self.players);
        }
        game.extend(next..=self.n());
        game
    }

    /// A game, each with the same chance.
    #[cfg(feature = "rand")]
    pub(super) fn draw(self, rng: &mut dyn rand::Rng) -> Vec<u64> {
        let marks = super::random::descending_subset(self.symbols(), self.marked(), rng);
        self.game(marks)
    }
}

impl Method for Shape {
    fn count(&self) -> BigUint {
        choose(self.symbols(), self.calls)
    }

    fn small_count(&self) -> Option<u128> {
        small_binomial(self.symbols(), self.calls)
    }

    fn least_count_log2(&self) -> u64 {
        least_binomial_log2(self.calls, self.skips)
    }

    fn count_mod(&self, modulus: NonZeroU64) -> u64 {
        binomial_mod(self.symbols(), self.calls, modulus).expect("a set has at most 2^26 calls")
    }

    /// For each number of skips before the call, this is the ways to reach the call times the ways
    /// to go on from it, and both are binomials.
    fn count_containing(&self, call: u64) -> BigUint {
        let skips_before = self.plain(None).skips_before(call);
        if skips_before.is_empty() {
            return BigUint::ZERO;
        }
        let (least, most) = skips_before.into_inner();
        let halves = |skips: u64| {
            let ending = Shape::with_skips(self.players, self.n() - call, self.skips - skips);
            (Shape::with_skips(self.players, call, skips), ending)
        };
        let (opening, ending) = halves(least);
        let first = mul(&opening.count(), &ending.count());
        // With one more skip before the call, the opening is shorter and the ending longer.
        let total = hypergeometric::sum(first, most - least, Sign::Plus, &|i, above, below| {
            halves(least + i + 1).0.push_ratio_to_longer(below, above);
            halves(least + i).1.push_ratio_to_longer(above, below);
        });
        total.into_parts().1
    }

    fn rank(&self, calls: &[u64]) -> Option<BigUint> {
        (self.plain(None).contains(calls)).then(|| self.rank_of(calls))
    }

    fn ranks_from(&self, opening: &[u64]) -> Option<Range<BigUint>> {
        let first_rank = || self.rank_of(&split::first_game(self.plain(None), opening));
        split::ranks_from(self.plain(None), opening, &first_rank)
    }

    fn unrank(&self, rank: &BigUint, give_up: GiveUp) -> Option<Vec<u64>> {
        if self.symbols() <= FEW_SYMBOLS {
            let mut game = Vec::with_capacity(self.calls as usize + 1);
            let mut rest = Cow::Borrowed(rank);
            let mut walk = Walk::new(*self, &mut |next, games_that_call| {
                let is_call = *rest < *games_that_call;
                match is_call {
                    true => game.push(next),
                    false => *rest.to_mut() -= games_that_call,
                }
                is_call
            });
            let mut rank = rest.to_u128().filter(|&rank| rank < walk.count)?;
            for _ in 0..walk.left.calls {
                while rank >= walk.games_that_call {
                    rank -= walk.skip();
                }
                game.push(walk.call());
            }
            game.push(self.n());
            return Some(game);
        }
        let count = Some(self.count()).filter(|count| rank < count)?;
        let number = match self.marks_calls() {
            true => count - rank - 1u32,
            false => rank.clone(),
        };
        let marks = combinadic::decode(number, self.symbols(), self.marked(), give_up)?;
        Some(self.game(marks))
    }

    fn statistic(&self, statistic: Statistic) -> Rational {
        statistic.of_length(self.calls + 1)
    }

    fn length_counts(&self) -> Result<LengthCounts, Error> {
        Ok(LengthCounts::found([(self.calls + 1, self.count())]))
    }
}

/// C(a + b, a) is at least 2 to this power. With r the smaller of a and b, it is a product of r
/// fractions (a + b − i)/(r − i), and the first of those is the least.
pub(crate) fn least_binomial_log2(a: u64, b: u64) -> u64 {
    match a.min(b) {
        0 => 0,
        r => r * u64::from(((a + b) / r).ilog2()),
    }
}

/// Takes one symbol at a time, with the binomials in machine words.
///
/// Of the games that agree with the symbols so far, the share that call next is the share of calls
/// among the symbols that are left.
struct Walk {
    /// The games that agreed when the walk came to machine words.
    count: u128,
    /// The symbols that are left.
    left: Shape,
    /// The least number that can be called.
    next: u64,
    /// Of the games that agree so far, how many call it.
    games_that_call: u128,
}

impl Walk {
    /// While the count is too long for machine words, `is_call` is given the next number and the games
    /// that call it, and says which symbol to take. The walk goes on from there.
    #[inline]
    fn new(mut left: Shape, is_call: &mut dyn FnMut(u64, &BigUint) -> bool) -> Walk {
        let mut next = 1;
        let count = left.small_count().unwrap_or_else(|| {
            let mut count = left.count();
            while count.bits() > 128 {
                let games_that_call = &count * left.calls / left.symbols();
                if is_call(next, &games_that_call) {
                    (left.calls, next, count) = (left.calls - 1, next + 1, games_that_call);
                } else {
                    (left.skips, next) = (left.skips - 1, next + left.players);
                    count -= games_that_call;
                }
            }
            count.to_u128().expect("the count fits")
        });
        let mut walk = Walk {
            count,
            left,
            next,
            games_that_call: 0,
        };
        walk.set_count(count);
        walk
    }

    fn set_count(&mut self, games_that_agree: u128) {
        self.games_that_call = scale(
            games_that_agree,
            self.left.calls,
            self.left.symbols().max(1),
        )
        .expect("a share of a count is no larger than the count");
    }

    /// Calls the next number, and returns it.
    fn call(&mut self) -> u64 {
        self.left.calls -= 1;
        self.set_count(self.games_that_call);
        self.next += 1;
        self.next - 1
    }

    /// Makes one skip, and returns how many games that passes.
    fn skip(&mut self) -> u128 {
        let passed = self.games_that_call;
        self.games_that_call = scale(passed, self.left.skips, self.left.symbols() - 1)
            .expect("a share of a count is no larger than the count");
        self.left.skips -= 1;
        self.next += self.left.players;
        passed
    }
}
