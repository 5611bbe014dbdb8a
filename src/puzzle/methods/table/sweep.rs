//! One pass down the cells of a table, which keeps nothing but its sliding windows.
//!
//! A cell at a banned call has no ways. No step may pass over a required call, so the *horizon* of a
//! call is the next required one, or n. Terms and prefix sums stop there.

use alloc::{vec, vec::Vec};
use core::mem::{replace, swap};
use core::ops::Range;

use num_bigint::BigUint;

use super::arithmetic::{Arithmetic, Capped, Exact};
use super::calendar::Calendar;
use super::graph::{Cell, Graph};
use super::sums::{Sum, Term};
use crate::arith::from_u128;

/// Sees each cell with its value, before any parent does. It may put another long value in its place.
pub(super) type Observer<'a, V> = Option<&'a mut dyn FnMut(Cell, &mut V)>;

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
    /// How many required and how many banned calls are below this one, and the greatest of them, or 0.
    lower: [usize; 2],
    named_below: u32,
}

impl Here {
    pub(super) fn new(sweep: Sweep, call: u32) -> Here {
        let lower = |calls: &[u64]| calls.partition_point(|&each| each < call.into());
        Here::with_lower(sweep, call, [sweep.required, sweep.banned].map(lower))
    }

    #[inline(never)]
    fn with_lower(sweep: Sweep, call: u32, lower: [usize; 2]) -> Here {
        let (required, later) = sweep.required.split_at(lower[0]);
        let (banned, later_banned) = sweep.banned.split_at(lower[1]);
        let end = |at: usize| later.get(at).map_or(sweep.graph.n, |&call| call as u32);
        Here {
            call,
            is_banned: later_banned.first() == Some(&call.into()),
            horizon: end(usize::from(end(0) == call)),
            sums_end: end(0),
            lower,
            named_below: *required.last().max(banned.last()).unwrap_or(&0) as u32,
        }
    }

    #[inline(always)]
    fn step_down(&mut self, sweep: Sweep) {
        (self.call, self.is_banned, self.horizon) = (self.call - 1, false, self.sums_end);
        if self.call == self.named_below {
            let (call, [required, banned]) = (u64::from(self.call), self.lower);
            let lower = |calls: &[u64]| calls.len() - usize::from(calls.last() == Some(&call));
            let lower = [&sweep.required[..required], &sweep.banned[..banned]].map(lower);
            *self = Here::with_lower(sweep, self.call, lower);
        }
    }
}

impl<'a> Sweep<'a> {
    /// A sweep that has yet to begin.
    pub(super) fn start<A: Arithmetic>(self, arithmetic: A) -> Descent<'a, A> {
        Descent {
            sweep: self,
            arithmetic,
            calls: 0..self.graph.n + 1,
            slots: vec![A::ZERO; self.graph.sums.slots],
            value: A::ZERO,
        }
    }

    pub(super) fn count(self) -> BigUint {
        let [count] = self.count_while_short(None).finish(None);
        count
    }

    /// Counts in machine integers for as long as they hold every count, and leaves the rest.
    pub(super) fn count_while_short(self, observer: Observer<u128>) -> Descent<'a, Exact<1>> {
        let mut short = self.start(Capped::new(self.graph.n));
        short.arithmetic.stops = true;
        short.descend_to(0, observer);
        let needed = short.slots.iter().take_while(|_| !short.calls.is_empty());
        Descent {
            sweep: self,
            arithmetic: Exact,
            slots: needed.map(|&x| [from_u128(x)]).collect(),
            value: [from_u128(short.value)],
            calls: short.calls,
        }
    }
}

/// A sweep down that is under way. A copy of it is a checkpoint.
#[derive(Clone)]
pub(super) struct Descent<'a, A: Arithmetic> {
    pub(super) sweep: Sweep<'a>,
    arithmetic: A,
    /// The calls that are left.
    pub(super) calls: Range<u32>,
    slots: Vec<A::Value>,
    /// The value of all the games, once the sweep has come to 0.
    value: A::Value,
}

impl<A: Arithmetic> Descent<'_, A> {
    /// Sweeps the calls that are left. If they reach 0, it returns the value of all the games.
    pub(super) fn finish(mut self, observer: Observer<A::Value>) -> A::Value {
        if !self.calls.is_empty() {
            self.descend_to(self.calls.start, observer);
        }
        self.value
    }

    /// Sweeps down as far as the call `least`, unless the arithmetic says to stop sooner.
    pub(super) fn descend_to(&mut self, least: u32, mut observer: Observer<A::Value>) {
        let (graph, arithmetic, end) = (self.sweep.graph, self.arithmetic, self.calls.end);
        let (sums, slots, mut value) = (&graph.sums, &mut self.slots[..], A::ZERO);
        // A long value that is not needed again is moved, and leaves spare memory in its place.
        let give = |from: &mut A::Value, to: &mut A::Value, is_spent| match A::IS_LONG && is_spent {
            true => swap(from, to),
            false => to.clone_from(from),
        };
        // This finds the value of one cell, and says whether to stop. On entry `sum` has the sum of the
        // state before in the chain, and unless the chain ends, on return it has this state's.
        let mut visit = always_inline(
            #[inline(always)]
            |each: &Sum, terms: [&[Term]; 2], here: Here, sum: &mut A::Value, ends_chain: bool| {
                let (state, call) = (each.state, here.call);
                if !here.is_banned {
                    sums.for_each_slot(terms[0], here, |slot| arithmetic.add(sum, &slots[slot]));
                    sums.for_each_slot(terms[1], here, |slot| {
                        arithmetic.subtract(sum, &slots[slot])
                    });
                }
                give(sum, &mut value, ends_chain);
                let stops = arithmetic.settle(&mut value);
                if call == graph.n && !here.is_banned && graph.automaton.may_end(state) {
                    value = arithmetic.finished();
                }
                match &mut observer {
                    // A short value is lent as a copy, so that it can stay in registers.
                    Some(observer) if !A::IS_LONG => {
                        observer(Cell { state, call }, &mut value.clone())
                    }
                    Some(observer) => observer(Cell { state, call }, &mut value),
                    None => {}
                }
                for window in sums.windows_of(each, call) {
                    let mut kept = match A::IS_LONG {
                        true => replace(&mut slots[window.spare_slot(call)], A::ZERO),
                        false => A::ZERO,
                    };
                    give(&mut value, &mut kept, window.is_last());
                    if let Some(later) = window.later_slot(here) {
                        arithmetic.add(&mut kept, &slots[later]);
                    }
                    slots[window.slot(call)] = kept;
                }
                stops
            },
        );
        let (mut here, mut sum, mut stops) = (Here::new(self.sweep, end), A::ZERO, false);
        // With one state there is no calendar to keep, which saves a third of the time for short values.
        if let [only] = &sums.list[..] {
            let terms = sums.terms(only);
            while !stops && here.call > least {
                here.step_down(self.sweep);
                arithmetic.clear(&mut sum);
                stops = here.call <= only.band.last && visit(only, terms, here, &mut sum, true);
            }
        } else {
            let mut calendar = Calendar::new(graph, &(least..end), false);
            while !stops && here.call > least {
                here.step_down(self.sweep);
                calendar.visit(end - 1 - here.call, |first| {
                    arithmetic.clear(&mut sum);
                    for (place, each) in (first + 1..).zip(&sums.list[first..]) {
                        let goes_on = sums
                            .list
                            .get(place)
                            .is_some_and(|it| it.is_chained_at(here));
                        stops |= visit(each, sums.terms(each), here, &mut sum, !goes_on);
                        if !goes_on {
                            break;
                        }
                    }
                });
            }
        }
        (self.calls.end, self.value) = (here.call, value);
    }
}

/// An attribute can stand on a closure only where that is an argument.
fn always_inline<F>(closure: F) -> F {
    closure
}
