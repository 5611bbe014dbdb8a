//! Which method answers each question about a set. The plan for that is made once, with the set.
//!
//! First, is there a formula? A set is *plain* if its steps are 1, 1 + m, 1 + 2m, …, perhaps up to a
//! greatest, and it has all such games or all those of one length. Those are the sets of a `Variant`,
//! however they were described: the steps 1, 2, 3 are plain, and the steps 100, 101, … are not.
//!
//! | Set | Formula |
//! |---|---|
//! | plain, all lengths, classic | [`Fibonacci`] |
//! | plain, all lengths, any other variant | [`Regular`] recurrence |
//! | plain, one length | binomial ([`Shape`]), or [`Bounded`] if a greatest step rules games out |
//! | any other steps, and no other restriction | [`AnySteps`] recurrence |
//! | a required or banned call, or a rule | none |
//! | a range of lengths; one length with steps that are not plain | none |
//!
//! With no formula, the [`Table`] answers everything. It does so by *sweeps* over the calls, with
//! little memory. A sweep makes a few additions for each call and state, so it takes time linear in n
//! if the counts are short, and quadratic if they have about n bits.
//!
//! With a formula, each [`Question`] goes to whichever of the two is estimated to cost less. A
//! recurrence takes time near linear in n, times its order:
//!
//! | Question | The order is about | At n = 10⁵ the table takes over from an order of |
//! |---|---|---|
//! | count; mean and variance | the greatest step, or for steps with no end, the first of their last run | about 1000; some hundreds |
//! | rank, unrank, sample | the greatest step, which is n for steps with no end | about 100, unless the set is plain |
//!
//! So for `Steps::except(&[2])` a recurrence counts and the table ranks. For the steps 1, 2 and 2000 the
//! table does both. It also does both when n is so small that a formula would not repay its set-up.
//! The counts by length come from the formula of a plain set, and from the table for any other.
//!
//! Last, is the whole table worth keeping? It makes each later rank one addition for each number. If it
//! fits in 512 MiB, it is filled once the ranks so far have cost as much as that. We call that
//! number of ranks its *patience*.
//!
//! The iterator needs none of this. It lists a plain set by its steps, and any other by a *guide*,
//! which one sweep in machine integers makes, and which says only whether a call can lead to a game.
//! `Variant::totals` belongs to no set: it steps from count to count, and its `nth` jumps by [`Regular`].

use super::bounded::Bounded;
use super::fibonacci::Fibonacci;
use super::recurrence::{AnySteps, Regular};
use super::table::Cost;
use super::work::Work;
use super::{Empty, Method, Shape, Table};
use crate::Error;
use crate::limits::{MAX_RESULT_BITS, check_calls};
use crate::puzzle::rules::{Description, Gaps, Plain};
use crate::puzzle::shared::{Opaque, Shared, reveal};

/// What it costs to plan a table, in word operations.
const PLANNING: u128 = 2000;

/// The sweeps that the moments and a rank each cost, if the table is not kept.
const SWEEPS_FOR_MOMENTS: u128 = 4;
const SWEEPS_FOR_RANK: u128 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    /// The count, also modulo a number or of the games with a call.
    Count,
    /// The mean length and its variance.
    Moments,
    Lengths,
    /// A rank, a game by its rank, or the ranks of a prefix.
    Rank,
}

/// The formula for a plain set.
#[derive(Clone, Copy)]
pub(crate) enum Formula {
    Empty,
    Fibonacci(Fibonacci),
    Binomial(Shape),
    Bounded(Bounded),
    Recurrence(Regular),
}

impl Formula {
    #[inline]
    pub(crate) fn of(games: Plain) -> Formula {
        let Plain { gaps, n, length } = games;
        if length.is_none() && !gaps.allow_one_game(n) {
            return match gaps {
                Gaps::CLASSIC => Formula::Fibonacci(Fibonacci { n }),
                _ => Formula::Recurrence(Regular { gaps, n }),
            };
        }
        let shape = Shape::new(gaps.players, n, games.longest());
        let formula = shape.and_then(|shape| match gaps.most_skips {
            Some(most) if most < shape.skips => Bounded::new(shape, most).map(Formula::Bounded),
            _ => Some(Formula::Binomial(shape)),
        });
        formula.unwrap_or(Formula::Empty)
    }

    #[inline]
    pub(crate) fn method(&self) -> &dyn Method {
        match self {
            Formula::Empty => &Empty,
            Formula::Fibonacci(method) => method,
            Formula::Binomial(method) => method,
            Formula::Bounded(method) => method,
            Formula::Recurrence(method) => method,
        }
    }

    /// The games. The empty set has those up to 0.
    #[inline]
    pub(crate) fn plain(&self) -> Plain {
        match *self {
            Formula::Empty => Plain::all(Gaps::CLASSIC, 0),
            Formula::Fibonacci(fibonacci) => fibonacci.plain(),
            Formula::Binomial(shape) => shape.plain(None),
            Formula::Bounded(bounded) => bounded.plain(),
            Formula::Recurrence(regular) => regular.plain(),
        }
    }

    pub(crate) fn work(self) -> Work {
        match self {
            Formula::Empty | Formula::Fibonacci(_) => Work::of_rank(Ok(0)),
            Formula::Binomial(shape) => Work::of_rank(shape.rank_work()),
            Formula::Bounded(bounded) => Work::of_rank(bounded.rank_work()),
            Formula::Recurrence(regular) => regular.work(),
        }
    }
}

/// The methods of one set.
#[derive(Clone)]
pub(crate) enum Choice {
    /// For an unrestricted set that is classic, which promises to allocate only its results, or that
    /// has at most one game.
    Alone(Formula),
    Planned(Opaque<Plan>),
}

/// What the clones of a set share.
#[cfg_attr(not(target_has_atomic = "ptr"), derive(Clone))]
pub(crate) struct Plan {
    /// It holds the set's table, and answers itself only what neither that nor `formula` does.
    any_steps: AnySteps,
    /// For a set that is plain, or is seen to be empty with no counting.
    formula: Option<Formula>,
    /// For each [`Question`], whether the table answers it even before it is kept whole.
    by_table: [bool; 4],
    /// Whether the table is small, and so draws a game faster than a formula with its own way to.
    is_small: bool,
}

impl Plan {
    fn new(set: Description) -> Result<Plan, Error> {
        let lengths = set.lengths();
        let formula = lengths.map_or(Some(Formula::Empty), |it| set.as_plain(it).map(Formula::of));
        let has_steps_alone = lengths.is_some_and(|lengths| set.has_steps_alone(lengths));
        let mut plan = Plan {
            any_steps: AnySteps(Table::new(set, lengths.unwrap_or_default())),
            formula,
            by_table: [false; 4],
            is_small: false,
        };
        plan.any_steps.0.patience = match plan.formula {
            Some(Formula::Empty) => None,
            Some(formula) => plan.share_out(formula.work())?,
            None if has_steps_alone => plan.share_out(plan.any_steps.work())?,
            None => {
                let cost = plan.any_steps.0.cost()?;
                cost.check()?;
                plan.by_table = [true; 4];
                patience(cost, None)
            }
        };
        Ok(plan)
    }

    /// Shares the questions between the table and a formula, and returns the table's patience.
    fn share_out(&mut self, work: Work) -> Result<Option<usize>, Error> {
        let (table, is_plain) = (&self.any_steps.0, self.formula.is_some());
        let cost = table.rough_cost();
        let sweep = cost.map_or(u128::MAX, |cost| cost.sweep + PLANNING);
        let small = cost.filter(|cost| cost.is_small());
        // The table takes a question if it is cheaper or the formula is past its limits, and only if
        // it is within its own. A small table is sure to be.
        let by_table =
            |work: &Result<u128, Error>, sweeps, check: fn(Cost) -> Result<(), Error>| {
                if work
                    .as_ref()
                    .is_ok_and(|&work| work <= sweep.saturating_mul(sweeps))
                {
                    return Ok(false);
                }
                match (small.map_or_else(|| table.cost(), Ok).and_then(check), work) {
                    (Err(_), Ok(_)) => Ok(false),
                    (Err(_), Err(refusal)) if is_plain => Err(refusal.clone()),
                    (allowed, _) => allowed.map(|()| true),
                }
            };
        let rank = by_table(&work.rank, SWEEPS_FOR_RANK, Cost::check)?;
        let count = by_table(&work.count, 1, Cost::check_sweep)?;
        let moments = by_table(&work.moments, SWEEPS_FOR_MOMENTS, Cost::check_sweep)?;
        self.by_table = [
            count,
            moments,
            count && table.lengths.only().is_some(),
            rank,
        ];
        self.is_small = small.is_some();
        Ok(match rank {
            true => patience(small.map_or_else(|| table.cost(), Ok)?, None),
            false => cost.and_then(|cost| patience(cost, work.rank.ok())),
        })
    }
}

/// After how many ranks the whole table is kept, if ever. Until then each rank takes a `formula` of
/// so many word operations, or else sweeps.
fn patience(cost: Cost, formula: Option<u128>) -> Option<usize> {
    if cost.whole_bits > MAX_RESULT_BITS.into() || cost.check_sweep().is_err() {
        return None;
    }
    // A large table is read from main memory, which is slower than a sweep's windows.
    let lookup = cost.lookup * if cost.is_small() { 1 } else { 3 };
    let is_slow = u128::from(cost.gains_by_checkpoints());
    let filling = SWEEPS_FOR_RANK * cost.sweep * (1 + is_slow) + PLANNING;
    let ranks = formula.map_or(Some(0), |work| {
        filling.checked_div(work.checked_sub(lookup)?)
    })?;
    ranks.max(is_slow).try_into().ok()
}

impl Choice {
    /// The methods for any set, unless it is past the limits.
    pub(crate) fn new(set: Description) -> Result<Choice, Error> {
        Ok(Choice::Planned(Shared::new(Plan::new(set)?)))
    }

    /// The same for a set with no restrictions.
    #[inline]
    pub(crate) fn unrestricted(games: Plain) -> Result<Choice, Error> {
        let formula = Formula::of(games);
        if !matches!(formula, Formula::Empty) {
            check_calls(games.longest())?;
        }
        match formula {
            Formula::Empty | Formula::Fibonacci(_) => Ok(Choice::Alone(formula)),
            Formula::Binomial(shape) if shape.players == 2 || shape.marked() == 0 => {
                shape.check().map(|()| Choice::Alone(formula))
            }
            _ => Choice::new(games.into()),
        }
    }

    /// The method for one more such question.
    #[inline]
    pub(crate) fn method(&self, question: Question) -> &dyn Method {
        let plan = match self {
            Choice::Alone(formula) => return formula.method(),
            Choice::Planned(plan) => reveal(plan),
        };
        let table = &plan.any_steps.0;
        match &plan.formula {
            _ if plan.by_table[question as usize] => table,
            _ if question == Question::Rank && table.whole().is_some() => table,
            Some(formula) => formula.method(),
            None => &plan.any_steps,
        }
    }

    /// The table if it has the count in hand, and else the method that counts.
    #[inline]
    pub(crate) fn counter(&self) -> &dyn Method {
        match self.table() {
            Some(table) if table.count.get().is_some() => table,
            _ => self.method(Question::Count),
        }
    }

    /// A game, each with the same chance. Two formulas can draw one with no rank.
    #[cfg(feature = "rand")]
    pub(crate) fn draw(&self, rng: &mut dyn rand::Rng) -> Option<alloc::vec::Vec<u64>> {
        let is_small = matches!(self, Choice::Planned(plan) if reveal(plan).is_small);
        match self.formula() {
            Ok(Formula::Binomial(shape)) => Some(shape.draw(rng)),
            Ok(Formula::Bounded(it)) if !is_small && it.is_quick_to_draw() => Some(it.draw(rng)),
            _ => {
                let rank = super::random::rank_below(&self.counter().count(), rng)?;
                self.method(Question::Rank).unrank(&rank, &|| false)
            }
        }
    }

    #[inline]
    pub(crate) fn table(&self) -> Option<&Table> {
        match self {
            Choice::Alone(_) => None,
            Choice::Planned(plan) => Some(&reveal(plan).any_steps.0),
        }
    }

    /// The [`Formula`] of a set that has one, and else its table.
    #[inline]
    pub(crate) fn formula(&self) -> Result<&Formula, &Table> {
        match self {
            Choice::Alone(formula) => Ok(formula),
            Choice::Planned(plan) => {
                let plan = reveal(plan);
                plan.formula.as_ref().ok_or(&plan.any_steps.0)
            }
        }
    }
}
