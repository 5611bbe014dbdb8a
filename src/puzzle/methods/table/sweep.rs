//! One pass down the cells of a table, which keeps nothing but its sliding windows.
//!
//! A cell at a banned call has no ways. No step may pass over a required call, so the *horizon* of a
//! call is the next required one, or n. Terms and prefix sums stop there.

use alloc::{vec, vec::Vec};
use core::mem::{replace, swap};
use core::ops::Range;

use super::arithmetic::{Arithmetic, Capped, Exact};
use super::calendar::Calendar;
use super::graph::{Cell, Graph};
use super::sums::Sum;
use crate::arith::from_u128;

/// Sees each cell with its value, as soon as that is known.
pub(super) type Observer<'a, V> = Option<&'a mut dyn FnMut(Cell, &V)>;

/// What a sweep works from.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    pub(super) graph: &'a Graph,
    /// Both are ascending.
    pub(super) required: &'a [u64],
    pub(super) banned: &'a [u64],
}

/// What the required and the banned calls mean at one call.
#[derive(Clone, Copy)]
pub(super) struct Here {
    pub(super) call: u32,
    pub(super) is_banned: bool,
    pub(super) horizon: u32,
    /// The horizon of the call before this one, where the prefix sums that it reads must end.
    pub(super) sums_end: u32,
}

impl<'a> Sweep<'a> {
    /// A sweep that has yet to begin.
    pub(super) fn start<A: Arithmetic>(self, arithmetic: A) -> Checkpoint<'a, A> {
        Checkpoint {
            sweep: self,
            arithmetic,
            calls: 0..self.graph.n + 1,
            slots: vec![A::ZERO; self.graph.sums.slots],
            value: A::ZERO,
        }
    }

    /// Counts in machine integers for as long as they hold every count, and leaves the rest.
    pub(super) fn count_while_short(self, observer: Observer<u128>) -> Checkpoint<'a, Exact<1>> {
        let mut short = self.start(Capped::new(self.graph.n));
        short.arithmetic.stops = true;
        short.descend_to(0, observer);
        let needed = short.slots.iter().take_while(|_| !short.calls.is_empty());
        Checkpoint {
            sweep: self,
            arithmetic: Exact,
            slots: needed.map(|&x| [from_u128(x)]).collect(),
            value: [from_u128(short.value)],
            calls: short.calls,
        }
    }
}

#[inline]
pub(super) fn horizon(required: &[u64], n: u32, call: u32) -> u32 {
    let later = required.partition_point(|&each| each <= call.into());
    required.get(later).map_or(n, |&call| call as u32)
}

/// A sweep down that is under way.
#[derive(Clone)]
pub(super) struct Checkpoint<'a, A: Arithmetic> {
    pub(super) sweep: Sweep<'a>,
    arithmetic: A,
    /// The calls that are left.
    pub(super) calls: Range<u32>,
    slots: Vec<A::Value>,
    /// That of the latest cell.
    value: A::Value,
}

impl<A: Arithmetic> Checkpoint<'_, A> {
    /// Sweeps the calls that are left, and returns the last value. At 0, that is the total of all games.
    pub(super) fn finish(mut self, observer: Observer<A::Value>) -> A::Value {
        if !self.calls.is_empty() {
            self.descend_to(self.calls.start, observer);
        }
        self.value
    }

    /// Sweeps down as far as the call `least`, unless the arithmetic says to stop sooner.
    pub(super) fn descend_to(&mut self, least: u32, mut observer: Observer<A::Value>) {
        let (sweep, list, end) = (self.sweep, &self.sweep.graph.sums.list[..], self.calls.end);
        let [mut required, mut banned] = [sweep.required, sweep.banned]
            .map(|calls| &calls[..calls.partition_point(|&call| call < end.into())]);
        let mut sums_end = horizon(sweep.required, sweep.graph.n, end - 1);
        let (mut sum, mut stops) = (A::ZERO, false);
        let mut down_to = |call: u32| {
            let is_next = |calls: &mut &[u64]| {
                calls.last() == Some(&call.into()) && calls.split_off_last().is_some()
            };
            let horizon = sums_end;
            if is_next(&mut required) {
                sums_end = call;
            }
            Here {
                call,
                is_banned: is_next(&mut banned),
                horizon,
                sums_end,
            }
        };
        // With one state there is no calendar to keep, which saves a third of the time for short values.
        if let ([only], false) = (list, A::IS_LONG) {
            while !stops && self.calls.end > least {
                self.calls.end -= 1;
                let (here, mut sum) = (down_to(self.calls.end), A::ZERO);
                stops = here.call <= only.band.last
                    && self.visit(only, here, &mut sum, true, &mut observer);
            }
            return;
        }
        let mut calendar = Calendar::new(sweep.graph, &(least..end), false);
        while !stops && self.calls.end > least {
            self.calls.end -= 1;
            let here = down_to(self.calls.end);
            calendar.visit(end - 1 - here.call, |first| {
                self.arithmetic.clear(&mut sum);
                for place in first.. {
                    let goes_on =
                        (list.get(place + 1)).is_some_and(|next| next.is_chained_at(here));
                    stops |= self.visit(&list[place], here, &mut sum, !goes_on, &mut observer);
                    if !goes_on {
                        break;
                    }
                }
            });
        }
    }

    /// Finds the value of one cell, and says whether to stop. On entry `sum` has the sum of the state
    /// before in the chain, and unless the chain ends, on return it has this state's.
    #[inline(always)]
    fn visit(
        &mut self,
        each: &Sum,
        here: Here,
        sum: &mut A::Value,
        ends_chain: bool,
        observer: &mut Observer<A::Value>,
    ) -> bool {
        let (graph, arithmetic, slots) = (self.sweep.graph, self.arithmetic, &mut self.slots[..]);
        let (state, call, value) = (each.state, here.call, &mut self.value);
        // A long value that is not needed again is moved, and leaves spare memory in its place.
        let give = |from: &mut A::Value, to: &mut A::Value, is_spent| match A::IS_LONG && is_spent {
            true => swap(from, to),
            false => to.clone_from(from),
        };
        if !here.is_banned {
            let [added, subtracted] = graph.sums.terms(each);
            (graph.sums).for_each_slot(added, here, |slot| arithmetic.add(sum, &slots[slot]));
            let subtract = |slot: usize| arithmetic.subtract(sum, &slots[slot]);
            graph.sums.for_each_slot(subtracted, here, subtract);
        }
        give(sum, value, ends_chain);
        let stops = arithmetic.settle(value);
        if call == graph.n && !here.is_banned && graph.automaton.may_end(state) {
            *value = arithmetic.finished();
        }
        if let Some(observer) = observer {
            observer(Cell { state, call }, value);
        }
        for window in graph.sums.windows_of(each, call) {
            let mut kept = match A::IS_LONG {
                true => replace(&mut slots[window.spare_slot(call)], A::ZERO),
                false => A::ZERO,
            };
            give(value, &mut kept, window.is_last());
            if let Some(later) = window.later_slot(here) {
                arithmetic.add(&mut kept, &slots[later]);
            }
            slots[window.slot(call)] = kept;
        }
        stops
    }
}
