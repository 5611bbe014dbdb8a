//! A sweep up, which counts the ways to reach each cell. That gives the totals for every n, and with
//! the number of calls in the state, the counts by length.

use alloc::vec;
use core::mem::take;

use num_bigint::{BigInt, BigUint};

use super::calendar::Calendar;
use super::graph::Cell;
use super::sweep::{Here, Sweep};

impl Sweep<'_> {
    /// Sweeps from 0 up to n, and shows each cell that a game may end in with the ways to reach it.
    ///
    /// This is a sweep down run backwards: wherever that reads a slot, this adds to it. Additions and
    /// subtractions then come in any order, so a slot may be negative for a while.
    pub(super) fn ascend(self, observer: &mut dyn FnMut(Cell, &BigUint)) {
        let (graph, sums) = (self.graph, &self.graph.sums);
        let mut calendar = Calendar::new(graph, &(0..graph.n + 1), true);
        let mut slots = vec![BigInt::ZERO; sums.slots];
        for call in 0..graph.n + 1 {
            let here = Here::new(self, call);
            calendar.visit(call, |first| {
                let later = sums.list[first + 1..].iter();
                let last = first + later.take_while(|sum| sum.is_chained_at(here)).count();
                let mut sum = BigInt::ZERO;
                for each in sums.list[first..=last].iter().rev() {
                    let state = each.state;
                    let start = if call == 0 { BigInt::ONE } else { BigInt::ZERO };
                    let ways = sums.windows_of(each, call).fold(start, |ways, window| {
                        let kept = take(&mut slots[window.slot(call)]);
                        if let Some(later) = window.later_slot(here) {
                            slots[later] += &kept;
                        }
                        ways + kept
                    });
                    if !here.is_banned {
                        if graph.automaton.may_end(state) {
                            observer(Cell { state, call }, ways.magnitude());
                        }
                        sum = take(&mut sum) + ways;
                    }
                    let [added, subtracted] = sums.terms(each);
                    sums.for_each_slot(added, here, |slot| slots[slot] += &sum);
                    sums.for_each_slot(subtracted, here, |slot| slots[slot] -= &sum);
                }
            });
        }
    }
}
