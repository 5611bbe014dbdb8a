//! The counts of a variant for n = 0, 1, 2, …, and the recurrence that they obey.

use alloc::vec;
use core::fmt::Debug;
use core::iter::FusedIterator;

use num_bigint::{BigInt, BigUint};

use super::Variant;
use super::counts::Counts;
use crate::Error;
use crate::limits::{check_work, or_panic};
use crate::puzzle::methods::recurrence::series::{StepSum, WORK_PER_TERM};
use crate::puzzle::methods::work::{product, words};
use crate::puzzle::methods::{Table, most_bits};
use crate::puzzle::rules::{Description, Steps};
use crate::sequences::{MAX_ORDER, Recurrence};

impl Variant {
    /// The numbers of games for n = 0, 1, 2, …, without end. The first is 0.
    ///
    /// Each takes one addition, and a subtraction too if there is a bound d, so for a table this
    /// is much quicker than [`games`](Self::games). The iterator holds the last m counts, or the
    /// last d + m or so once n has passed d, and does not limit their size. `nth` and `skip`
    /// jump, where that is quicker.
    ///
    /// # Panics
    ///
    /// If it must jump to a count that is past the limits of [`games`](Self::games), which returns an
    /// error instead.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{BigUint, Variant};
    ///
    /// let counts = Variant::new(3)?.totals().take(11);
    /// assert!(counts.eq([0u32, 1, 1, 1, 2, 3, 4, 6, 9, 13, 19].map(BigUint::from)));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn totals(self) -> impl FusedIterator<Item = BigUint> + Clone + Debug {
        Totals {
            variant: self,
            next: 0,
            counts: Counts::new(self.gaps(u64::MAX)),
        }
    }

    /// The shortest recurrence whose term n is [`games(n)`](Self::games), for every n from 0.
    ///
    /// Without a bound it is a(n) = a(n − 1) + a(n − m). With one, it has a term for each legal
    /// step. Its order is then one more than the longest step, and its last coefficient is zero:
    /// the rule would miss the game of one call, because n = 0 has no game to put after that call.
    ///
    /// The time and memory are those of the starting terms, so up to quadratic in the order.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`], at once, if the order would be more than 2<sup>18</sup>, or
    /// the starting terms would have more than 2<sup>32</sup> bits in all. Every bound up to
    /// 90 000 is within both limits.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// let classic = Variant::classic().recurrence()?;
    /// assert_eq!(classic.to_string(), "a(n) = a(n-1) + a(n-2), with a(0) = 0, a(1) = 1");
    ///
    /// let bounded = Variant::new(3)?.max_step(7)?.recurrence()?;
    /// assert!(bounded.to_string().starts_with("a(n) = a(n-1) + a(n-4) + a(n-7) for n >= 8,"));
    /// assert_eq!(bounded.term(7)?, 6.into());
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn recurrence(self) -> Result<Recurrence, Error> {
        self.recurrence_with_steps(..)
    }

    /// The shortest recurrence whose term n is the number of games up to n that have only these
    /// `steps`, for every n from 0.
    ///
    /// It is derived from the steps, so it holds for all n, and
    /// [`term_mod`](Recurrence::term_mod) answers at any. Its order is about the greatest step, or
    /// for steps with no end, about where they settle into one arithmetic progression.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`], at once, if the order would be more than 2<sup>18</sup>, or
    /// the starting terms would pass the [limits](crate::GameSet::totals) of `totals`.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{Steps, Variant};
    ///
    /// let one_player = Variant::new(1)?;
    /// let no_twos = one_player.recurrence_with_steps(Steps::except(&[2]))?;
    /// assert!(no_twos.to_string().starts_with("a(n) = 2*a(n-1) - a(n-2) + a(n-3) for n >= 4,"));
    /// assert_eq!(no_twos.term(10)?, 114.into());
    ///
    /// // With steps of 2 or more, the last digit repeats every 60 terms.
    /// let no_ones = one_player.recurrence_with_steps(2..)?;
    /// assert_eq!(no_ones.term_mod(6 * 10u64.pow(17) + 7, 10.try_into()?), 8);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn recurrence_with_steps(self, steps: impl Into<Steps>) -> Result<Recurrence, Error> {
        let legal = Steps::of_runs(self.gaps(u64::MAX).run(u64::MAX));
        self.recurrence_of(&steps.into().intersection(&legal))
    }

    /// With P for the sum of x^s over the legal `steps`, the counts are the coefficients of P/(1 − P).
    fn recurrence_of(self, steps: &Steps) -> Result<Recurrence, Error> {
        let sum = StepSum::in_lowest_terms(steps.runs(), u64::MAX);
        check_work("terms of a recurrence", u128::from(sum.degree()), MAX_ORDER)?;
        let (above, below) = sum.quotient();
        let mut coefficients = vec![0; sum.degree() as usize + 1];
        let degree = |coefficients: &[i64]| coefficients.iter().rposition(|&c| c != 0).unwrap_or(0);
        (above.iter()).for_each(|&(lag, c)| coefficients[lag as usize] += c);
        // The starting terms must cover the whole numerator.
        let numerator_terms = degree(&coefficients) + 1;
        (below.iter()).for_each(|&(lag, c)| coefficients[lag as usize] -= c);
        let order = numerator_terms.max(degree(&coefficients));
        check_work("terms of a recurrence", order as u128, MAX_ORDER)?;
        coefficients.resize(order + 1, 0);

        let mut set = Description::from(self.plain(order as u64 - 1, None));
        set.restrictions.keep_steps(steps, set.base);
        let starting_terms = Table::totals(&set)?;
        Ok(Recurrence::from_parts(
            coefficients[1..].iter().map(|&c| BigInt::from(c)).collect(),
            starting_terms.into_iter().map(Into::into).collect(),
        ))
    }
}

/// The counts for n = `next`, `next` + 1, ….
#[derive(Clone, Debug)]
struct Totals {
    variant: Variant,
    next: u64,
    /// After a jump these lag behind, until a short hop needs them.
    counts: Counts,
}

/// So few steps are taken with no thought of a jump.
const SHORT_HOP: u64 = 256;

/// Steps that would take more word operations than this are left to `games`, which may refuse.
const MOST_STEPPING: u128 = 1 << 38;

impl Totals {
    /// The count for a far n, if it is best found afresh. Otherwise this may bring the counts up to n.
    fn jump(&mut self, n: u64, skipped: u64) -> Option<BigUint> {
        let (steps, variant) = ([self.variant.gaps(n).run(n)?], self.variant);
        let (lag, games) = (n - self.counts.latest, |n| or_panic(variant.games(n)));
        if product(&[lag.into(), words(most_bits(&steps, n))]) > MOST_STEPPING
            && skipped > SHORT_HOP
        {
            return Some(games(n));
        }
        let steps_in_a_jump = WORK_PER_TERM.saturating_mul(StepSum::new(&steps, n).degree());
        if skipped > steps_in_a_jump {
            return variant.games(n).ok();
        }
        if lag / self.counts.window_size(n) > steps_in_a_jump {
            self.counts.jump_to(n, games);
        }
        None
    }
}

impl Iterator for Totals {
    type Item = BigUint;

    #[inline]
    fn next(&mut self) -> Option<BigUint> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<BigUint> {
        let n = self.next.saturating_add(skipped as u64);
        self.next = n.saturating_add(1);
        let jumped = (n - self.counts.latest > SHORT_HOP).then(|| self.jump(n, skipped as u64));
        Some(jumped.flatten().unwrap_or_else(|| self.counts.step_to(n)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

impl FusedIterator for Totals {}
