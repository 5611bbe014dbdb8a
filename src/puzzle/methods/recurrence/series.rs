//! Totals over all the games up to n, as coefficients of power series.
//!
//! Let P be the sum of x^s over the steps s. The games of k calls are counted by P^k. So with
//! A = 1 + P + P² + … = 1/(1 − P), the [moments](crate::puzzle::methods::Moments) of their lengths
//! are the coefficients of
//!
//! ```text
//! Σ P^k = A        Σ k·P^k = P·A²        Σ C(k, 2)·P^k = P²·A³
//! ```
//!
//! A long run of steps is a geometric series: 1, 3, 5, … give x/(1 − x²). So P is a quotient of short
//! polynomials, and so are those three. [`Series`] finds one coefficient in near linear time.

use alloc::{vec, vec::Vec};

use num_bigint::BigUint;

use crate::limits::{MAX_RESULT_BITS, check_work};
use crate::puzzle::methods::work::{Work, product, words};
use crate::puzzle::methods::{Statistic, most_bits};
use crate::puzzle::rules::Run;
use crate::sequences::{MAX_ORDER, Series};
use crate::{Error, Rational};

/// Pairs of an exponent and a coefficient. Exponents may repeat.
pub(crate) type Polynomial = Vec<(u64, i64)>;

/// A run of up to this many steps is written out, which keeps the degree low.
const FEW_STEPS: u64 = 4;

/// For each unit of its degree, a series costs about as much as so many additions of its result.
pub(crate) const WORK_PER_TERM: u64 = 200;

/// The polynomial P of some steps, as far as it matters up to n.
#[derive(Clone, Copy)]
pub(crate) struct StepSum<'a> {
    steps: &'a [Run],
    n: u64,
    /// The run that is summed as a geometric series.
    summed: Option<Run>,
}

impl<'a> StepSum<'a> {
    /// P in lowest terms, where only a run with no end is summed.
    pub(crate) fn in_lowest_terms(steps: &'a [Run], n: u64) -> StepSum<'a> {
        let last = steps.last().copied();
        let summed = last.filter(|run| run.first < run.last && run.is_endless(n));
        StepSum { steps, n, summed }
    }

    /// P with few terms.
    pub(crate) fn new(steps: &'a [Run], n: u64) -> StepSum<'a> {
        let longest = steps.iter().copied().max_by_key(|run| run.count());
        let mut sum = StepSum::in_lowest_terms(steps, n);
        sum.summed = sum.summed.or(longest.filter(|run| run.count() > FEW_STEPS));
        sum
    }

    /// The greatest exponent in the [`quotient`](Self::quotient).
    pub(crate) fn degree(self) -> u64 {
        let period = self.summed.map_or(0, |run| run.difference);
        let of_run = |&run: &Run| match Some(run) == self.summed && run.is_endless(self.n) {
            true => run.first.max(period),
            false => run.last.saturating_add(period),
        };
        self.steps.iter().map(of_run).max().unwrap_or(0)
    }

    /// The numerator and the denominator of P. The degree must have been checked.
    pub(crate) fn quotient(self) -> (Polynomial, Polynomial) {
        let (mut above, mut below) = (Vec::new(), vec![(0, 1)]);
        if let Some(run) = self.summed {
            above.push((run.first, 1));
            above.extend((!run.is_endless(self.n)).then(|| (run.last + run.difference, -1)));
            below.push((run.difference, -1));
        }
        let others = self.steps.iter().filter(|&&run| Some(run) != self.summed);
        for step in others.flat_map(|run| run.steps()) {
            above.extend(below.iter().map(|&(lag, sign)| (step + lag, sign)));
        }
        (above, below)
    }

    /// The series of the moment number 0, 1 or 2.
    pub(crate) fn series(self, moment: usize) -> Result<Series, Error> {
        check_work("terms of a recurrence", self.degree().into(), MAX_ORDER)?;
        // A is below/(below − above), and P·A is above over the same denominator.
        let (above, mut numerator) = self.quotient();
        let negated = above.iter().map(|&(exponent, c)| (exponent, -c));
        let difference = Vec::from_iter(numerator.iter().copied().chain(negated));
        let mut denominator = difference.clone();
        for _ in 0..moment {
            numerator = times(&numerator, &above);
            denominator = times(&denominator, &difference);
        }
        Series::quotient(&numerator, &denominator)
    }

    /// The coefficient of x^`index` in that series, for steps whose [`work`](Self::work) allows it.
    pub(crate) fn total(self, moment: usize, index: u64) -> BigUint {
        let total = self.series(moment).and_then(|series| series.term(index));
        total.expect("the work was checked").into_parts().1
    }

    pub(crate) fn statistic(self, statistic: Statistic) -> Rational {
        statistic.of([0, 1, 2].map(|moment| match (moment, statistic) {
            (2, Statistic::Mean) => BigUint::ZERO,
            _ => self.total(moment, self.n),
        }))
    }

    /// The work of the series, beside that of a `rank` by other means.
    pub(crate) fn work(self, rank: Result<u128, Error>) -> Work {
        let (degree, bits) = (u128::from(self.degree()), most_bits(self.steps, self.n));
        let of_order = |order: u128| {
            check_work("terms of a recurrence", order, MAX_ORDER)?;
            // A series holds `order` terms, and finds them up to a few times the order in any case.
            let held = order * bits * u128::from((4 * order as u64).div_ceil(self.n));
            check_work("bits of working numbers", held, MAX_RESULT_BITS / 2)?;
            Ok(4000 + product(&[WORK_PER_TERM.into(), order, words(bits)]))
        };
        let moments = of_order(3 * degree).map(|work| 2 * work);
        Work {
            count: of_order(degree),
            moments,
            rank,
        }
    }
}

fn times(a: &Polynomial, b: &Polynomial) -> Polynomial {
    let degree = |polynomial: &Polynomial| polynomial.iter().map(|term| term.0).max().unwrap_or(0);
    let mut dense = vec![0; (degree(a) + degree(b)) as usize + 1];
    for (&(i, x), &(j, y)) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
        dense[(i + j) as usize] += x * y;
    }
    (0..).zip(dense).filter(|term| term.1 != 0).collect()
}
