//! Totals over all the games up to n of a variant: their number, and the sums of their lengths
//! and of their squared lengths.
//!
//! Each total is the coefficient of x^n in a quotient of polynomials, which [`Series`] finds. If
//! the denominator is too long for that, a [`sweep`] passes every number up to n instead. A count up
//! to a [`small`] n needs neither.
//!
//! Let P be the sum of x^gap over the legal gaps. The games of k calls are counted by P^k, so with
//! A = 1 + P + P² + … = 1/(1 − P), the three totals are
//!
//! ```text
//! Σ P^k = A        Σ k·P^k = A(A − 1)        Σ k²·P^k = A(A − 1)(2A − 1)
//! ```

mod small;
mod sweep;

use alloc::{vec, vec::Vec};
use core::num::NonZeroU64;

use libm::{expm1, log};
use num_bigint::BigUint;

use super::gaps::Gaps;
use crate::Error;
use crate::limits::{MAX_RESULT_BITS, check_bits, check_work};
use crate::sequences::{MAX_ORDER, Series, fibonacci, fibonacci_mod};
pub(super) use sweep::{Moments, Sweep};

/// The longest recurrence that the ranks of a set may follow.
const MAX_SET_ORDER: u64 = 1 << 20;

/// A sweep modulo a word takes any n below this. It then holds up to 256 MiB. An exact sweep passes
/// its limit on work sooner, at n = 5.2·10⁷ even for the slowest growth, which 65 536 players have.
const MAX_SWEPT_RESIDUES: u64 = 1 << 26;

/// A polynomial as pairs of an exponent and a coefficient. Exponents may repeat.
type Polynomial = Vec<(u64, i64)>;

/// The bits that the count gains for each number, in the long run.
///
/// The count grows as e^(gn), where g makes e^(−g·gap) sum to 1 over the legal gaps. Each of the
/// `halvings` finds one more binary digit of g, and the rest is rounded up.
fn bits_per_number(gaps: Gaps, halvings: u32) -> f64 {
    let players = gaps.players as f64;
    let all_skips = gaps
        .most_skips
        .map_or(f64::INFINITY, |most| (most as f64 + 1.0) * players);
    // The sum is a geometric series. It falls as g rises, so bisection finds g.
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..halvings {
        let g: f64 = (low + high) / 2.0;
        if log(expm1(-g * all_skips) / expm1(-g * players)) > g {
            low = g;
        } else {
            high = g;
        }
    }
    high / core::f64::consts::LN_2
}

/// An upper bound on the bits in the count, to within one.
pub(super) fn most_bits(gaps: Gaps, n: u64) -> u128 {
    match n {
        // There are 2^(n − 1) compositions of n. That is close enough here, and quicker.
        ..=1024 => n.into(),
        // A small n needs fewer digits of the rate, and would feel the time that more take.
        1025..=65_536 => (bits_per_number(gaps, 18) * n as f64) as u128 + 1,
        _ => (bits_per_number(gaps, 60) * n as f64) as u128 + 1,
    }
}

/// The number of games up to n.
pub(super) fn count(gaps: Gaps, n: u64) -> Result<BigUint, Error> {
    if gaps == Gaps::CLASSIC {
        return fibonacci(n);
    }
    if gaps.allow_one_game(n) {
        return Ok(u8::from(n > 0).into());
    }
    if gaps.players == 1 && gaps.most_skips.is_none() {
        check_bits(n.into())?;
        return Ok(BigUint::ONE << (n - 1));
    }
    if let Some(count) = small::count(gaps, n) {
        return Ok(count);
    }
    check_bits(most_bits(gaps, n))?;
    if degree(gaps) <= MAX_ORDER {
        return term(&series(gaps, 0)?, n);
    }
    let sweep = Sweep::counting(gaps, n);
    sweep.check()?;
    Ok(sweep.total().games)
}

/// The number of games up to n, modulo `modulus`.
pub(super) fn count_mod(gaps: Gaps, n: u64, modulus: NonZeroU64) -> Result<u64, Error> {
    if gaps == Gaps::CLASSIC {
        return Ok(fibonacci_mod(n, modulus));
    }
    if gaps.allow_one_game(n) {
        return Ok(u64::from(n > 0) % modulus);
    }
    if degree(gaps) > MAX_ORDER && n < MAX_SWEPT_RESIDUES {
        return Ok(sweep::count_mod(gaps, n, modulus.into()));
    }
    check_work("terms of a recurrence", degree(gaps).into(), MAX_ORDER)?;
    Ok(series(gaps, 0)?.term_mod(n, modulus))
}

/// The number of games of a set that passed [`check_set`], or of one with a smaller n.
pub(super) fn count_of_set(gaps: Gaps, n: u64) -> BigUint {
    count(gaps, n).unwrap_or_else(|_| Sweep::counting(gaps, n).total().games)
}

/// Refuses a set whose totals would take too long.
pub(super) fn check_set(gaps: Gaps, n: u64) -> Result<(), Error> {
    check_work("terms of a recurrence", gaps.order().into(), MAX_SET_ORDER)?;
    if has_short_series(gaps, n) {
        return Ok(());
    }
    Sweep::with_lengths(gaps, n).check()
}

/// The totals of a set that passed [`check_set`]. The squares may be left at 0 unless asked for.
pub(super) fn moments(gaps: Gaps, n: u64, with_squares: bool) -> Moments {
    let total = |power| term(&series(gaps, power).ok()?, n).ok();
    let by_series = || {
        let squares = if with_squares {
            total(2)?
        } else {
            BigUint::ZERO
        };
        Some(Moments {
            games: total(0)?,
            lengths: total(1)?,
            squares,
        })
    };
    // Up to this n a sweep is quicker than setting up a series.
    let small_n = 256 + 32 * gaps.order().min(100);
    let moments = (n > small_n && has_short_series(gaps, n)).then(by_series);
    moments
        .flatten()
        .unwrap_or_else(|| Sweep::with_lengths(gaps, n).total())
}

/// Whether even the series for the squares, of three times the degree, is well within its limits.
fn has_short_series(gaps: Gaps, n: u64) -> bool {
    let order = 3 * degree(gaps);
    let held_bits = u128::from(order) * most_bits(gaps, n.max(4 * order));
    order <= MAX_ORDER && held_bits <= (MAX_RESULT_BITS / 2).into()
}

/// Whether there are so few legal gaps that it is best to write each one out.
fn has_few_gaps(gaps: Gaps) -> bool {
    gaps.most_skips.is_some_and(|most| most < 4)
}

/// The degree of the denominator of A.
fn degree(gaps: Gaps) -> u64 {
    match gaps.first_forbidden() {
        Some(forbidden) if !has_few_gaps(gaps) => forbidden,
        _ => gaps.order(),
    }
}

/// The series whose terms are the sums of the lengths to this `power`, which is 0, 1 or 2.
fn series(gaps: Gaps, power: usize) -> Result<Series, Error> {
    // P = above/below. With f the first forbidden gap, it is (x − x^f)/(1 − x^m).
    let (above, below): (Polynomial, Polynomial) = if has_few_gaps(gaps) {
        let legal = (1..=gaps.longest()).step_by(gaps.players as usize);
        (legal.map(|gap| (gap, 1)).collect(), vec![(0, 1)])
    } else {
        let forbidden = gaps.first_forbidden().map(|gap| (gap, -1));
        (
            [(1, 1)].into_iter().chain(forbidden).collect(),
            vec![(0, 1), (gaps.players, -1)],
        )
    };
    let below_plus = |sign: i64| -> Polynomial {
        let scaled = above.iter().map(|&(exponent, c)| (exponent, sign * c));
        below.iter().copied().chain(scaled).collect()
    };
    // Over the denominator below − above, these are the numerators of A, A − 1 and 2A − 1.
    let factors = [&below, &above, &below_plus(1)];
    let (mut numerator, mut denominator) = (vec![(0, 1)], vec![(0, 1)]);
    for factor in &factors[..=power] {
        numerator = times(&numerator, factor);
        denominator = times(&denominator, &below_plus(-1));
    }
    Series::quotient(&numerator, &denominator)
}

fn times(a: &Polynomial, b: &Polynomial) -> Polynomial {
    let pairs = a.iter().flat_map(|a| b.iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| (a.0 + b.0, a.1 * b.1)).collect()
}

fn term(series: &Series, n: u64) -> Result<BigUint, Error> {
    Ok(series.term(n)?.into_parts().1)
}
