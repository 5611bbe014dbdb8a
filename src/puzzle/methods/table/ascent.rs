//! A sweep up, which counts the ways to reach each cell. That gives the totals for every n, and with
//! the number of calls in the state, the counts by length.

use alloc::vec;
use core::mem::{swap, take};

use num_bigint::BigUint;
use num_traits::Zero;

use super::calendar::Calendar;
use super::graph::Cell;
use super::sweep::{Here, Sweep};

impl Sweep<'_> {
    /// Sweeps from 0 up to n, and shows each cell that a game may end in with the ways to reach it.
    ///
    /// This is a sweep down run backwards: wherever that reads a slot, this adds to it. Additions and
    /// subtractions then come in any order, so a slot keeps the two apart.
    pub(super) fn ascend(self, observer: &mut dyn FnMut(Cell, &BigUint)) {
        let (graph, sums) = (self.graph, &self.graph.sums);
        let mut calendar = Calendar::new(graph, &(0..graph.n + 1), true);
        let mut slots = vec![[BigUint::ZERO; 2]; sums.slots];
        // The first cell to be visited is the start, which has one way to be reached.
        let (mut sum, mut value) = (BigUint::ZERO, [BigUint::ONE, BigUint::ZERO]);
        for call in 0..=graph.n {
            let here = Here::new(self, call);
            calendar.visit(call, |first| {
                let later = sums.list[first + 1..].iter();
                let last = first + later.take_while(|sum| sum.is_chained_at(here)).count();
                sum.set_zero();
                for each in sums.list[first..=last].iter().rev() {
                    for window in sums.windows_of(each, call) {
                        let mut kept = take(&mut slots[window.slot(call)]);
                        cancel(&mut kept);
                        for sign in 0..2 {
                            if let Some(later) = window.later_slot(here) {
                                slots[later][sign] += &kept[sign];
                            }
                            absorb(&mut value[sign], &mut kept[sign]);
                        }
                        slots[window.spare_slot(call)] = kept;
                    }
                    cancel(&mut value);
                    let (state, ways) = (each.state, &mut value[0]);
                    if !here.is_banned {
                        if graph.automaton.may_end(state) {
                            observer(Cell { state, call }, ways);
                        }
                        absorb(&mut sum, ways);
                    }
                    ways.set_zero();
                    for (sign, terms) in sums.terms(each).into_iter().enumerate() {
                        sums.for_each_slot(terms, here, |slot| slots[slot][sign] += &sum);
                    }
                }
            });
        }
    }
}

/// Takes what is subtracted off what is added, unless that would go below 0.
#[inline]
fn cancel([plus, minus]: &mut [BigUint; 2]) {
    if !minus.is_zero() && plus >= minus {
        *plus -= &*minus;
        minus.set_zero();
    }
}

/// Adds `other` to `sum`, and leaves 0 in `other`.
#[inline]
fn absorb(sum: &mut BigUint, other: &mut BigUint) {
    match sum.is_zero() {
        true => swap(sum, other),
        false => *sum += &*other,
    }
    other.set_zero();
}
