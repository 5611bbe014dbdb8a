//! What the clones of a set share: its restrictions, and the tables that are made for it.
//!
//! A restricted set needs its [table](super::table) of ways, unless it has
//! [steps alone](super::steps_alone). A small set of a variant has other methods, and takes the
//! table only because it is quicker. No table is made until something asks for it.

use alloc::vec::Vec;
use core::ops::Range;

use num_bigint::BigUint;

use super::gaps::Gaps;
use super::restrictions::Restrictions;
use super::shared::{Lazy, Made, Shared};
use super::steps_alone::StepsAlone;
use super::table::{self, Cost, Graph, Guide, Layout, MomentTable, WayTable};
use super::totals::{self, Moments};
use crate::Error;
use crate::arith::estimate::binomial_bits;
use crate::arith::mul;

/// The largest table that is made for speed alone: 64 MiB.
const MAX_OPTIONAL_BITS: u128 = 1 << 29;

/// Such a table waits for one use of the set for each so many of its bits, but for no more than
/// [`MAX_PATIENCE`] uses. So a set that is ranked once does not pay for a large table.
const BITS_PER_USE: u128 = 1 << 16;
const MAX_PATIENCE: u128 = 16;

/// Binomials rank a set of one length so quickly that even a tiny table costs this many uses.
const PATIENCE_OF_BINOMIALS: usize = 6;

/// A table passes over the skips one at a time. With more than this many for each call, a search
/// is quicker. The `variants` rows of the `puzzle` benchmark set it.
const MAX_SKIPS_PER_CALL: u64 = 64;

/// Up to this n a table counts sooner than a recurrence does. The `restricted` rows set it.
const SMALL_N: u64 = 512;

#[cfg_attr(not(target_has_atomic = "ptr"), derive(Clone))]
pub(super) struct Engine {
    pub(super) restrictions: Restrictions,
    n: u64,
    /// There is none if the set is plainly empty.
    plan: Option<Plan>,
    ways: Lazy<WayTable>,
    guide: Lazy<Shared<Guide>>,
    /// The count, if the recurrence gave it.
    count: Lazy<BigUint>,
}

#[derive(Clone, Copy)]
struct Plan {
    layout: Layout,
    /// At most the bits in the count, and the mean bits in the ways from a state.
    bits: u128,
    mean_bits: u128,
    has_recurrence: bool,
    table_use: TableUse,
}

#[derive(Clone, Copy)]
enum TableUse {
    Always,
    /// After this many uses of the set's other method.
    After(usize),
    Never,
}

impl Plan {
    fn new(layout: Layout, gaps: Gaps, n: u64, restrictions: &Restrictions) -> Plan {
        let by_growth = match &restrictions.steps {
            _ if n <= SMALL_N => n.into(),
            Some(steps) => (StepsAlone { steps, n }.bits_per_number() * n as f64) as u128 + 1,
            None => totals::most_bits(gaps, n),
        };
        // A game is fixed by which of the open numbers it calls, and by the order of its calls and
        // its skips. The second bound is for one length, and there are under 2^26 lengths.
        let open = n - (restrictions.required.len() + restrictions.banned.len()) as u64;
        let (calls, skips) = layout.most_calls_and_skips();
        let by_choices = match n {
            ..=SMALL_N => open.into(),
            _ => (binomial_bits(calls, skips) + 26).min(open.into()),
        };
        Plan {
            layout,
            bits: by_growth.min(by_choices),
            mean_bits: (by_growth / 2).min(by_choices),
            has_recurrence: false,
            table_use: TableUse::Always,
        }
    }

    fn cost(&self) -> Cost {
        self.layout.cost(self.bits, self.mean_bits)
    }

    /// When to make the table, for a set that can do without it.
    fn optional_use(&self) -> TableUse {
        match self.cost() {
            cost if cost.bits > MAX_OPTIONAL_BITS || cost.check().is_err() => TableUse::Never,
            cost => TableUse::After((cost.bits / BITS_PER_USE).min(MAX_PATIENCE) as usize),
        }
    }
}

impl Engine {
    /// The engine of a restricted set, unless that would pass the limits.
    pub(super) fn restricted(
        gaps: Gaps,
        n: u64,
        length: Option<u64>,
        restrictions: Restrictions,
    ) -> Result<Engine, Error> {
        let Some(layout) = Layout::new(gaps, n, length, &restrictions)? else {
            return Ok(Engine::new(n, None, restrictions));
        };
        let mut plan = Plan::new(layout, gaps, n, &restrictions);
        if let Some(steps) = &restrictions.steps
            && (n > SMALL_N && length.is_none() && restrictions.has_steps_alone())
            && (StepsAlone { steps, n }).is_within_limits(plan.bits)
        {
            (plan.has_recurrence, plan.table_use) = (true, plan.optional_use());
        } else {
            plan.cost().check()?;
        }
        Ok(Engine::new(n, Some(plan), restrictions))
    }

    /// The engine of an unrestricted set, if a table would make it quicker.
    pub(super) fn for_speed(gaps: Gaps, n: u64, length: Option<u64>) -> Option<Engine> {
        let restrictions = Restrictions::default();
        let layout = Layout::new(gaps, n, length, &restrictions).ok()??;
        let (calls, skips) = layout.most_calls_and_skips();
        if skips > MAX_SKIPS_PER_CALL * calls
            || u128::from(layout.states()) > MAX_OPTIONAL_BITS / 128
        {
            return None;
        }
        let mut plan = Plan::new(layout, gaps, n, &restrictions);
        let TableUse::After(mut uses) = plan.optional_use() else {
            return None;
        };
        if length.is_some() && gaps.most_skips.is_none() {
            uses = uses.max(PATIENCE_OF_BINOMIALS);
        }
        plan.table_use = TableUse::After(uses);
        Some(Engine::new(n, Some(plan), restrictions))
    }

    fn new(n: u64, plan: Option<Plan>, restrictions: Restrictions) -> Engine {
        Engine {
            restrictions,
            n,
            plan,
            ways: Lazy::new(),
            guide: Lazy::new(),
            count: Lazy::new(),
        }
    }

    /// Whether it took no table to see that the set is empty. A method that needs a table or a
    /// count may not be called then.
    pub(super) fn is_plainly_empty(&self) -> bool {
        self.plan.is_none()
    }

    fn plan(&self) -> &Plan {
        self.plan.as_ref().expect("the set is not plainly empty")
    }

    #[cfg(feature = "rand")]
    pub(super) fn states(&self) -> u64 {
        self.plan.as_ref().map_or(0, |plan| plan.layout.states())
    }

    fn graph(&self) -> Graph {
        Graph::new(self.plan().layout, &self.restrictions)
    }

    /// The table of ways, if it has been made.
    pub(super) fn table_in_hand(&self) -> Option<Made<'_, WayTable>> {
        self.ways.get()
    }

    /// The table of ways for one more use of the set, unless another method should serve.
    #[inline]
    pub(super) fn table(&self) -> Option<Made<'_, WayTable>> {
        self.ways.get().or_else(|| self.table_if_due())
    }

    #[cold]
    fn table_if_due(&self) -> Option<Made<'_, WayTable>> {
        let is_due = match self.plan.as_ref()?.table_use {
            TableUse::Always => true,
            TableUse::After(uses) => self.ways.is_due(uses),
            TableUse::Never => false,
        };
        is_due.then(|| self.needed_table())
    }

    fn needed_table(&self) -> Made<'_, WayTable> {
        self.ways.get_or_make(|| WayTable::new(self.graph()))
    }

    pub(super) fn guide(&self) -> Shared<Guide> {
        let make = || Shared::new(Guide::new(self.graph()));
        (*self.guide.get_or_make(make)).clone()
    }

    fn recurrence(&self) -> Option<StepsAlone<'_>> {
        let (steps, n) = (self.restrictions.steps.as_ref()?, self.n);
        (self.plan().has_recurrence).then_some(StepsAlone { steps, n })
    }

    pub(super) fn count(&self) -> BigUint {
        match (self.ways.get(), self.recurrence()) {
            (None, Some(games)) => (*self.count.get_or_make(|| games.ways(self.n))).clone(),
            _ => self.needed_table().count(),
        }
    }

    /// The rank of a game of the set, where [`table`](Self::table) gave no table.
    pub(super) fn rank(&self, game: &[u64]) -> BigUint {
        match self.recurrence() {
            Some(games) => games.rank(game),
            None => self.needed_table().ranks_from(game).start,
        }
    }

    /// The game with this rank, where [`table`](Self::table) gave no table.
    pub(super) fn unrank(&self, rank: &BigUint) -> Option<Vec<u64>> {
        match self.recurrence() {
            Some(games) => (*rank < self.count()).then(|| games.unrank(rank, &self.guide())),
            None => self.needed_table().unrank(rank),
        }
    }

    /// The ranks of the games that start with these calls, which are legal by the rules.
    pub(super) fn ranks_from(&self, opening: &[u64]) -> Range<BigUint> {
        match (self.table(), self.recurrence()) {
            (None, Some(_)) if self.restrictions.first_fault(opening).is_some() => Range::default(),
            (None, Some(games)) => {
                let start = games.rank(opening);
                let end = games.ways(self.n - opening.last().unwrap_or(&0)) + &start;
                start..end
            }
            _ => self.needed_table().ranks_from(opening),
        }
    }

    /// How many games have `call`, where 0 < call < n.
    pub(super) fn count_containing(&self, call: u64) -> BigUint {
        match self.recurrence() {
            Some(games) => mul(&games.ways(call), &games.ways(self.n - call)),
            None => self.table_requiring(call).count(),
        }
    }

    /// Refuses a set that does without its table because that is past the limits.
    pub(super) fn check_table(&self) -> Result<(), Error> {
        self.plan().cost().check()
    }

    /// A table for those of the games that have `call`, where 0 < call < n.
    pub(super) fn table_requiring(&self, call: u64) -> WayTable {
        let mut restrictions = self.restrictions.clone();
        restrictions.require(&[call], self.n);
        WayTable::new(Graph::new(self.plan().layout, &restrictions))
    }

    /// The totals of all the games. The squares may be left at 0 unless asked for.
    pub(super) fn moments(&self, with_squares: bool) -> Moments {
        match self.recurrence() {
            Some(games) => games.moments(with_squares),
            None => self.moment_table().total_before(None),
        }
    }

    pub(super) fn moment_table(&self) -> MomentTable {
        MomentTable::new(self.graph())
    }

    pub(super) fn length_counts(&self) -> Result<Vec<(u64, BigUint)>, Error> {
        table::length_counts(&self.graph(), self.plan().mean_bits)
    }
}
