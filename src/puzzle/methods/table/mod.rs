//! The general method: dynamic programming over a call and a state. It can serve any set.
//!
//! An [automaton](crate::puzzle::rules::Automaton) says which steps may come next. Its state is all
//! that matters about a game so far, beside the last call. With no rule and no restriction on the
//! length, it has one state. A state and a call make a *cell*. The *children* of a cell are those
//! that one more call leads to, and the *ways* to finish from it are the sum of its children's. A cell
//! at n has one way, if a game may end in its state. So a *sweep* finds them all, from n down to 0. For one
//! player, n = 7 and steps of 2 or 3:
//!
//! ```text
//! last call   0  1  2  3  4  5  6  7
//! ways        3  2  2  1  1  1  0  1
//! ```
//!
//! The 3 is the count. A game's rank is the sum of the ways from the children that it *passed
//! over*, by making a greater call. The game 3 5 7 passed over only the call 2, and has the rank 2.
//!
//! | Question | Takes |
//! |---|---|
//! | count, moments, rank | one [`sweep`] down |
//! | the count for every n | one sweep up, the [`ascent`] |
//! | counts by [`lengths`] | one sweep for each length, or one up with the length in the state |
//! | unrank | two sweeps or more, with [`checkpoints`] |
//! | rank and unrank, once all the [`ways`] are kept | no sweep |
//! | listing | one sweep in machine integers, for the [`guide`] |
//!
//! Before any of them, [`counter`] puts the length in the state, [`graph`] finds the cells, [`sums`]
//! plans the additions and [`cost`] checks the limits.

mod alive;
mod arithmetic;
mod ascent;
mod block;
mod calendar;
mod checkpoints;
mod cost;
mod counter;
mod graph;
mod guide;
mod lengths;
mod periodic;
mod ranks;
mod sums;
mod sweep;
mod ways;

use alloc::{vec, vec::Vec};
use core::num::NonZeroU64;
use core::ops::Range;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{GiveUp, LengthCounts, Method, Statistic};
use crate::arith::{from_u128, modular::Modulus};
use crate::limits::{MAX_CALLS, MAX_RESULT_BITS, check_work};
use crate::puzzle::rules::{Description, Lengths, MAX_STATES, Plain, State};
use crate::puzzle::shared::{Lazy, Made, Shared};
use crate::{Error, Rational};
use arithmetic::Capped;
use cost::Bits;
pub(crate) use cost::Cost;
use counter::Counter;
pub(crate) use graph::Cell;
use graph::Graph;
pub(crate) use guide::{Guide, TAIL_OVERRUN};
use sweep::Sweep;
use ways::Ways;

/// The table of a set that may have games. Each part is made when it is first needed.
#[cfg_attr(not(target_has_atomic = "ptr"), derive(Clone))]
pub(crate) struct Table {
    pub(crate) set: Description,
    pub(crate) lengths: Lengths,
    /// After how many ranks the whole table is made and kept, if ever.
    pub(super) patience: Option<usize>,
    plan: Lazy<Result<(Shared<Graph>, Cost), Error>>,
    small_count: Lazy<Option<u128>>,
    pub(crate) count: Lazy<BigUint>,
    whole: Lazy<Ways>,
    guide: Lazy<Shared<Guide>>,
}

impl Table {
    pub(crate) fn new(set: Description, lengths: Lengths) -> Table {
        Table {
            set,
            lengths,
            patience: None,
            plan: Lazy::new(),
            small_count: Lazy::new(),
            count: Lazy::new(),
            whole: Lazy::new(),
            guide: Lazy::new(),
        }
    }

    /// The table of a plain set that is not empty.
    pub(crate) fn of_plain(games: Plain) -> Table {
        let set = Description::from(games);
        let lengths = set.lengths().expect("the set is not empty");
        Table::new(set, lengths)
    }

    /// The number of games for each n up to the set's own, unless that is past the limits.
    pub(crate) fn totals(set: &Description) -> Result<Vec<BigUint>, Error> {
        let (n, (least, most)) = (set.base.n, set.asked_lengths());
        let required = &set.restrictions.required;
        // No game ends before the last required call.
        let first_end = required.last().map_or(1, |&call| call);
        let longest = set.steps().first().map_or(0, |run| n / run.first);
        let has_games =
            least.max(1) <= most.min(longest) && first_end <= n && !required.contains(&0);
        let bits = has_games.then(|| Bits::new(set, 1, most.min(longest)));
        let list_bits = u128::from(n).saturating_mul(cost::stored(bits.unwrap_or_default().mean));
        check_work("bits of counts", list_bits, MAX_RESULT_BITS)?;
        let Some(bits) = bits else {
            return Ok(vec![BigUint::ZERO; n as usize + 1]);
        };
        let most = Some(most).filter(|&most| most < longest);
        let counter = (least > 1 || most.is_some()).then(|| Counter::of_calls(least, most));
        let graph = graph_of(set, counter)?;
        Cost::new(&graph, bits).check_sweep()?;
        let mut totals = vec![BigUint::ZERO; n as usize + 1];
        sweep_of(set, &graph).ascend(&mut |cell, games| {
            if u64::from(cell.call) >= first_end {
                totals[cell.call as usize] += games;
            }
        });
        Ok(totals)
    }

    /// What the table would take, unless even its graph is past the limits. No other method may be
    /// called then.
    pub(crate) fn cost(&self) -> Result<Cost, Error> {
        self.plan().clone().map(|(_, cost)| cost)
    }

    /// Roughly the cost for a set with only steps and one length or all. For one run of steps, no
    /// graph is made just to learn that a formula is better. It is `None` if the graph may be refused.
    pub(super) fn rough_cost(&self) -> Option<Cost> {
        let (n, most) = (self.set.base.n, self.lengths.most);
        let [run] = self.set.steps() else {
            return self.cost().ok();
        };
        let (states, calls) = match self.lengths.matter() {
            true => (most + 1, (n - most) / run.difference),
            false => (1, n),
        };
        let cells = u128::from(states) * (u128::from(calls) + 1);
        let additions = cells * u128::from(run.count().min(3));
        (n <= MAX_CALLS && states <= MAX_STATES)
            .then(|| Cost::of_cells(n, cells, additions, self.bits()))
    }

    fn bits(&self) -> Bits {
        Bits::new(&self.set, self.lengths.least, self.lengths.most)
    }

    #[inline]
    fn plan(&self) -> Made<'_, Result<(Shared<Graph>, Cost), Error>> {
        self.plan.get_or_make(|| {
            let counter = (self.lengths.matter()).then(|| Counter::new(&self.set, self.lengths));
            let graph = graph_of(&self.set, counter)?;
            let cost = Cost::new(&graph, self.bits());
            Ok((Shared::new(graph), cost))
        })
    }

    /// Lends out a sweep over the set's own games, and its cost.
    #[inline]
    fn with_sweep<T>(&self, work: impl FnOnce(Sweep, &Cost) -> T) -> T {
        let plan = self.plan();
        let (graph, cost) = (*plan).as_ref().expect("the table was checked");
        work(sweep_of(&self.set, graph), cost)
    }

    pub(crate) fn guide(&self) -> Shared<Guide> {
        let make = || {
            let (graph, _) = (*self.plan()).clone().expect("the table was checked");
            let (sweep, most_calls) = (sweep_of(&self.set, &graph), self.lengths.most as usize);
            Shared::new(Guide::new(graph.clone(), sweep, most_calls))
        };
        (*self.guide.get_or_make(make)).clone()
    }
}

impl Method for Table {
    fn count(&self) -> BigUint {
        let count = || match self.small_count.get().and_then(|count| *count) {
            Some(count) => from_u128(count),
            None => self.with_sweep(|sweep, _| sweep.count()),
        };
        (*self.count.get_or_make(count)).clone()
    }

    fn small_count(&self) -> Option<u128> {
        let capped = Capped::new(self.set.base.n as u32);
        *self.small_count.get_or_make(|| {
            let count = match (self.count.get(), self.guide.get()) {
                (Some(count), _) => count.to_u128()?,
                (_, Some(guide)) => guide.small_count?,
                _ => self.with_sweep(|sweep, _| sweep.start(capped).finish(None)),
            };
            (count < capped.cap).then_some(count)
        })
    }

    fn least_count_log2(&self) -> u64 {
        self.small_count().map_or(cost::SHORT_BITS as u64, |_| 0)
    }

    fn count_mod(&self, modulus: NonZeroU64) -> u64 {
        self.with_sweep(|sweep, _| sweep.start(Modulus::from(modulus)).finish(None))
    }

    fn count_containing(&self, call: u64) -> BigUint {
        self.with_call(call, |sweep| sweep.count())
    }

    fn rank(&self, calls: &[u64]) -> Option<BigUint> {
        let is_whole = calls.last() == Some(&self.set.base.n);
        is_whole.then(|| Some(self.ranks_of(calls)?.0))?
    }

    fn ranks_from(&self, opening: &[u64]) -> Option<Range<BigUint>> {
        let (start, games) = self.ranks_of(opening)?;
        Some(start.clone()..start + games)
    }

    fn unrank(&self, rank: &BigUint, give_up: GiveUp) -> Option<Vec<u64>> {
        self.game_of(rank, give_up)
    }

    fn statistic(&self, statistic: Statistic) -> Rational {
        match self.lengths.only() {
            Some(length) => statistic.of_length(length),
            None => statistic.of(self.moments_before(None)),
        }
    }

    fn length_counts(&self) -> Result<LengthCounts, Error> {
        Ok(LengthCounts::found(match self.lengths.only() {
            Some(length) => vec![(length, self.count())],
            None => self.counts_by_length()?,
        }))
    }
}

fn graph_of(set: &Description, counter: Option<Counter>) -> Result<Graph, Error> {
    let n = set.base.n as u32;
    Ok(match counter {
        Some(counter) => counter.graph(set)?.0,
        None => Graph::new(n, set.automaton()?, &|_| n),
    })
}

fn sweep_of<'a>(set: &'a Description, graph: &'a Graph) -> Sweep<'a> {
    Sweep {
        graph,
        required: &set.restrictions.required,
        banned: &set.restrictions.banned,
    }
}

/// Numbers, such as those of states, in the order of the keys that come with them. One sort of words
/// serves every caller, which keeps the build short.
fn sorted(keyed: impl Iterator<Item = (u32, State)>) -> impl Iterator<Item = State> {
    let mut list =
        Vec::from_iter(keyed.map(|(key, state)| u64::from(key) << 32 | u64::from(state)));
    list.sort_unstable();
    list.into_iter().map(|both| both as State)
}
