//! Games in which every player picks evenly among the legal calls, and the chances of their lengths.
//!
//! With r numbers left there are c(r) legal calls. Let p(r, s) be the chance that the rest of the
//! game makes s skips. A call with j skips leaves r − 1 − jm numbers, so
//!
//! ```text
//! c(r)·p(r, s) = p(r − 1, s) + p(r − 1 − m, s − 1) + p(r − 1 − 2m, s − 2) + …
//! ```
//!
//! We fill a table with a row for each r, and two things make that fast. First, the terms after the
//! first are the right side of the same equation for r − m and s − 1. So they sum to
//! c(r − m)·p(r − m, s − 1), and an entry needs only two earlier ones. With a bound, that sum
//! includes one call whose gap is too long, and we subtract its term.
//!
//! Second, W(r) = c(1)·c(2)⋯c(r) is a common denominator for row r. So the table holds the whole
//! numbers W(r)·p(r, s), and only the last row is turned into fractions.

use alloc::{collections::VecDeque, vec, vec::Vec};
use core::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::Variant;
use crate::arith::{Factors, mul};
use crate::limits::{MAX_RESULT_BITS, check_work};
use crate::puzzle::methods::work::{check_operations, product, words};
use crate::puzzle::rules::Gaps;
use crate::rational::Rational;
use crate::{Error, rational};

impl Variant {
    /// Each possible length of a game up to `n`, in ascending order, with its chance when every
    /// player picks evenly among the legal calls.
    ///
    /// This is far from drawing a game evenly. Random players take long steps, so in the classic
    /// puzzle their games have about ln n calls, while the mean over all games is about n/√5.
    ///
    /// The time is a little over cubic in n, since there are about n/m chances of n·log n bits
    /// each. The classic puzzle takes under a second at n = 1000, and is within the limits up to
    /// about n = 4000.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`], at once, if the table would pass the
    /// [limits](Self#costs-and-limits).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// let chances = Variant::classic().random_play_lengths(8)?;
    /// let table: Vec<_> = chances.iter().map(|(k, chance)| format!("{k}: {chance}")).collect();
    /// assert_eq!(table, ["2: 25/48", "4: 241/576", "6: 17/288", "8: 1/576"]);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn random_play_lengths(self, n: u64) -> Result<Vec<(u64, Rational)>, Error> {
        let gaps = self.gaps(n);
        if gaps.allow_one_game(n) {
            return Ok((n > 0).then(|| (n, Rational::one())).into_iter().collect());
        }
        check(gaps, n)?;
        let denominator = BigInt::from(product_of_choices(gaps, 1..n + 1));
        let by_skips = last_row(gaps, n).into_iter().enumerate().rev();
        let possible = by_skips.filter(|(_, weight)| *weight != BigUint::ZERO);
        let chances = possible.map(|(skips, weight)| {
            let chance = rational::reduced(weight.into(), denominator.clone());
            (n - gaps.players * skips as u64, chance)
        });
        Ok(chances.collect())
    }

    /// The calls of one game up to `n`, each picked evenly among the legal ones. There are none
    /// for n = 0.
    ///
    /// Each call is made when it is asked for, in constant time and memory, so `n` has no limit. A
    /// generator with the same seed gives the same game, though that may change between releases.
    ///
    /// Short games are the likelier ones here, as [`random_play_lengths`](Self::random_play_lengths)
    /// shows. To give every game the same chance, use [`GameSet::sample`](crate::GameSet::sample).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    /// use rand::{SeedableRng, rngs::StdRng};
    ///
    /// let three = Variant::new(3)?;
    /// let game: Vec<u64> = three.random_game(100, &mut StdRng::seed_from_u64(7)).collect();
    /// assert!(three.all(100)?.contains(&game));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[cfg(feature = "rand")]
    pub fn random_game<R: rand::Rng + ?Sized>(
        self,
        n: u64,
        rng: &mut R,
    ) -> impl core::iter::FusedIterator<Item = u64> + core::fmt::Debug {
        use rand::distr::{Distribution, Uniform};

        let (gaps, mut call) = (self.gaps(n), 0);
        let calls = core::iter::from_fn(move || {
            // `Uniform` is exact, while `random_range` accepts a slight bias.
            let skips = Uniform::new(0, choices(gaps, n - call)).ok()?.sample(rng);
            call += 1 + skips * gaps.players;
            Some(call)
        });
        calls.fuse()
    }
}

/// c(left): the number of legal calls.
fn choices(gaps: Gaps, left: u64) -> u64 {
    left.min(gaps.longest()).div_ceil(gaps.players)
}

fn product_of_choices(gaps: Gaps, numbers_left: Range<u64>) -> BigUint {
    let mut factors = Factors::new();
    numbers_left.for_each(|left| factors.push(choices(gaps, left)));
    factors.product()
}

/// How many rows back the recurrence looks.
fn rows_kept(gaps: Gaps) -> u64 {
    gaps.first_forbidden().unwrap_or(gaps.players)
}

fn check(gaps: Gaps, n: u64) -> Result<(), Error> {
    let bits_per_row = u128::from((choices(gaps, n) - 1).ilog2() + 1);
    // The first m rows hold a single 1.
    let [rows, columns] = [n - gaps.players, n.div_ceil(gaps.players)].map(u128::from);
    let (bits, kept) = (rows * bits_per_row, u128::from(rows_kept(gaps)));
    // An entry is multiplied by numbers with a factor for each row that the recurrence looks back.
    let passes = 3 + kept * bits_per_row / 64;
    let table = product(&[rows, columns, words(bits / 2), passes]) / 2;
    let reductions = product(&[columns, words(bits), words(bits).min(2000), 4]);
    let scales = product(&[rows, kept]);
    check_operations(table.saturating_add(reductions).saturating_add(scales))?;
    let held = product(&[kept.min(rows), columns, 64 * words(bits)]);
    check_work("bits of tables", held, MAX_RESULT_BITS)
}

/// W(n)·p(n, s), for s from 0 up.
fn last_row(gaps: Gaps, n: u64) -> Vec<BigUint> {
    // The latest row is at the front.
    let mut rows = VecDeque::from([vec![BigUint::ONE]]);
    for left in 1..=n {
        let mut row = rows[0].clone();
        row.resize(left.div_ceil(gaps.players) as usize, BigUint::ZERO);
        if left > gaps.players {
            let scale = product_of_choices(gaps, left - gaps.players..left);
            for (entry, earlier) in row[1..].iter_mut().zip(&rows[gaps.players as usize - 1]) {
                *entry += mul(earlier, &scale);
            }
        }
        if let Some(forbidden) = gaps.first_forbidden().filter(|&gap| gap <= left) {
            let scale = product_of_choices(gaps, left + 1 - forbidden..left);
            let too_many_skips = ((forbidden - 1) / gaps.players) as usize;
            let entries = row[too_many_skips..].iter_mut();
            for (entry, earlier) in entries.zip(&rows[forbidden as usize - 1]) {
                *entry -= mul(earlier, &scale);
            }
        }
        rows.truncate(rows_kept(gaps) as usize - 1);
        rows.push_front(row);
    }
    rows.pop_front().expect("there is a row for every n")
}
