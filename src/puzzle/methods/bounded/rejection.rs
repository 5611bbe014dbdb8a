//! A game drawn by rejection sampling, which needs no count and is exactly uniform.
//!
//! Draw the skips of all the gaps but the last, each evenly from 0 to J. The last gap takes the
//! skips that are left, and we start again unless those are from 0 to J too. Every game is as likely
//! as any other to come up. When s is near kJ/2, about one try in √k succeeds.
//!
//! For a smaller s, nearly every try would have too many skips. So we *tilt* the draws: a gap gets j
//! skips with a chance in proportion to e^(−j·x), and the last gap's j is kept with the chance
//! e^(−j·x). Every game then has the weight e^(−s·x), whatever x is. Floats choose the x at which
//! the mean is s/k, and that affects only the time.
//!
//! The coin that shows heads with the chance e^(−x) is exact for a rational x ≤ 1. It is von
//! Neumann's: toss coins of the chances x, x/2, x/3, … until one fails. The first i all succeed with
//! the chance x^i/i!, so an even number succeed with the chance 1 − x + x²/2 − … = e^(−x).

use alloc::vec::Vec;

use libm::{exp2, expm1, sqrt};
use rand::Rng;
use rand::distr::{Distribution, Uniform};

use super::Bounded;
use crate::puzzle::methods::work::product;

/// The rate x is this over a whole number.
const RATE_NUMERATOR: u128 = 1 << 20;

impl Bounded {
    /// Whether a draw by rejection is estimated to cost less than to unrank.
    pub(crate) fn is_quick_to_draw(self) -> bool {
        let side = self.smaller_side();
        let tries = 1 + 2 * side.gaps().min(side.shape.skips).isqrt();
        let per_gap = if side.is_near_the_middle() { 4 } else { 64 };
        let work = product(&[tries.into(), side.gaps().into(), per_gap]);
        self.rank_work().is_ok_and(|ranking| work < ranking)
    }

    /// A game, each with the same chance.
    pub(crate) fn draw(self, rng: &mut dyn Rng) -> Vec<u64> {
        if let Some(mirror) = self.smaller_mirror() {
            return self.mirror_image(&mirror.draw(rng));
        }
        let even = Uniform::new_inclusive(0, self.most).expect("0 is in the range");
        let tilt = (!self.is_near_the_middle()).then(|| Tilt::new(self));
        let mut game = Vec::with_capacity(self.gaps() as usize);
        'tries: loop {
            game.clear();
            let (mut call, mut skips_left) = (0, self.shape.skips);
            for _ in 1..self.gaps() {
                let skips = match &tilt {
                    None => even.sample(rng),
                    Some(tilt) => tilt.skips(rng),
                };
                if skips > skips_left {
                    continue 'tries;
                }
                (call, skips_left) = (call + 1 + self.shape.players * skips, skips_left - skips);
                game.push(call);
            }
            if skips_left <= self.most && tilt.as_ref().is_none_or(|t| t.keeps(skips_left, rng)) {
                game.push(self.shape.n());
                return game;
            }
        }
    }

    /// Whether s, on the smaller side, is within about two standard deviations of even draws' sum.
    fn is_near_the_middle(self) -> bool {
        let (gaps, most) = (self.gaps() as f64, self.most as f64);
        gaps * most / 2.0 - self.shape.skips as f64 <= 0.6 * most * sqrt(gaps)
    }
}

/// Draws j from 0 to J with a chance in proportion to e^(−j·x), where x = a/b.
///
/// That is ⌊u/a⌋ for a u below (J + 1)·a whose chance is in proportion to e^(−u/b). Such a u is a
/// remainder below b with that same law, plus b for each head in a row of coins of the chance 1/e.
struct Tilt {
    b: u128,
    end: u128,
    below_b: Uniform<u128>,
    remainders: Uniform<u128>,
}

impl Tilt {
    fn new(games: Bounded) -> Tilt {
        let values = games.most as f64 + 1.0;
        let wanted = games.shape.skips as f64 / games.gaps() as f64;
        // The mean of j falls as x rises, so bisection finds log₂ x.
        let (mut low, mut high) = (-14.0 - libm::log2(values), 5.0);
        for _ in 0..32 {
            let middle: f64 = (low + high) / 2.0;
            let x = exp2(middle);
            match 1.0 / expm1(x) - values / expm1(values * x) > wanted {
                true => low = middle,
                false => high = middle,
            }
        }
        let b = (RATE_NUMERATOR as f64 / exp2(high)) as u128;
        let end = (u128::from(games.most) + 1) * RATE_NUMERATOR;
        Tilt {
            b,
            end,
            below_b: below(b),
            remainders: below(b.min(end)),
        }
    }

    fn skips(&self, rng: &mut dyn Rng) -> u64 {
        loop {
            let mut u = self.remainders.sample(rng);
            if !self.toss(u, rng) {
                continue;
            }
            while self.b < self.end && u < self.end && self.toss(self.b, rng) {
                u += self.b;
            }
            if u < self.end {
                return (u / RATE_NUMERATOR) as u64;
            }
        }
    }

    /// True with the chance e^(−j·x).
    fn keeps(&self, j: u64, rng: &mut dyn Rng) -> bool {
        let u = u128::from(j) * RATE_NUMERATOR;
        (0..u / self.b).all(|_| self.toss(self.b, rng)) && self.toss(u % self.b, rng)
    }

    /// True with the chance e^(−u/b), for u ≤ b.
    fn toss(&self, u: u128, rng: &mut dyn Rng) -> bool {
        let mut coin = 1u32;
        let is_one_in = |chances, rng: &mut dyn Rng| {
            chances == 1 || Uniform::new(0, chances).is_ok_and(|draws| draws.sample(rng) == 0)
        };
        while is_one_in(coin, rng) && (u == self.b || self.below_b.sample(rng) < u) {
            coin += 1;
        }
        coin % 2 == 1
    }
}

fn below(bound: u128) -> Uniform<u128> {
    Uniform::new(0, bound).expect("the bound is above 0")
}
