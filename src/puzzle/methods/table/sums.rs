//! The sum over the children of a cell, in as few terms as we can find.
//!
//! Write W(c) for the ways to finish from one state at the call c. A short run of steps gives one
//! *term* for each step. A long run with the difference d gives two, from the prefix sums
//! P(c) = W(c) + W(c + d) + W(c + 2d) + …, which start at n as the sweep does. For the steps 3, 5, …, 99:
//!
//! ```text
//! W(c + 3) + W(c + 5) + … + W(c + 99) = P(c + 3) − P(c + 101)
//! ```
//!
//! The numbers 3 and 101 are the *lags* of those terms. Each sequence that some term reads, W or P,
//! is kept in a sliding [`Window`] as long as its greatest lag.
//!
//! States often have nearly the same terms. If no step may equal the one before, the states "after
//! a 7" and "after an 8" differ in two terms of hundreds. Such states form a *chain*, in which each
//! takes the sum of the one before, and adds and subtracts only the terms that differ.

use alloc::{vec, vec::Vec};

use super::graph::Band;
use super::periodic::regrouped;
use super::sweep::Here;
use crate::puzzle::rules::{Automaton, Move, State};

/// A run of more steps than this is summed by prefix sums.
const SHORT_RUN: u32 = 3;

/// Stands for no window.
const NONE: u32 = u32::MAX;

/// The ways of one state, or their prefix sums, at the calls that a term will yet read.
#[derive(Clone)]
pub(super) struct Window {
    /// All the calls at which a term reads it.
    calls: Band,
    /// The d of the prefix sums, or 0 for the ways themselves.
    difference: u32,
    /// A term with the lag n − 5 reads only the top six calls. Such terms get a window of their own,
    /// so that the window of the others need not be n − 5 long.
    is_far: bool,
    /// How many values it holds at a time.
    pub(super) size: u32,
    /// They stand in a ring of `mask + 1` *slots*, a power of two, from the slot `offset` on.
    offset: usize,
    mask: usize,
    /// The next window of the same state.
    next: u32,
}

impl Window {
    #[inline]
    pub(super) fn slot(&self, call: u32) -> usize {
        self.offset + (self.calls.index(call) & self.mask)
    }

    /// The slot that a prefix sum goes on from, unless it ends here.
    #[inline]
    pub(super) fn later_slot(&self, Here { call, sums_end, .. }: Here) -> Option<usize> {
        let later = call + self.difference;
        (later > call && later <= sums_end.min(self.calls.last)).then(|| self.slot(later))
    }

    /// The slot that is one whole window above that of `call`. No term needs it any more.
    #[inline]
    pub(super) fn spare_slot(&self, call: u32) -> usize {
        self.offset + ((self.calls.index(call) + self.size as usize) & self.mask)
    }

    pub(super) fn is_last(&self) -> bool {
        self.next == NONE
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Term {
    is_subtracted: bool,
    lag: u32,
    window: u32,
}

/// How to find the sum of one state.
#[derive(Clone)]
pub(super) struct Sum {
    pub(super) state: State,
    pub(super) band: Band,
    /// Whether it starts from the sum before it in the list, whose band holds its own.
    pub(super) is_chained: bool,
    /// In the list of all terms, where its own start, where those that it subtracts start, and
    /// where they end. Lags ascend in each part.
    terms: [u32; 3],
}

impl Sum {
    /// Whether it goes on from the sum before it, at a call that that one has.
    #[inline]
    pub(super) fn is_chained_at(&self, here: Here) -> bool {
        self.is_chained && (self.band.first..=self.band.last).contains(&here.call)
    }
}

#[derive(Clone, Default)]
pub(super) struct Sums {
    pub(super) list: Vec<Sum>,
    terms: Vec<Term>,
    pub(super) windows: Vec<Window>,
    /// For each state, the first of a linked list of its windows.
    first_windows: Vec<u32>,
    /// The slots of all the rings.
    pub(super) slots: usize,
}

impl Sums {
    pub(super) fn new(automaton: &Automaton, bands: &[Band]) -> Sums {
        let mut sums = Sums::default();
        sums.list.reserve_exact(bands.len());
        sums.first_windows = vec![NONE; bands.len()];
        let (mut terms, mut earlier_terms, mut changes) = (Vec::new(), Vec::new(), Vec::new());
        // States that have the same first child are the likeliest to form a chain.
        let first_child = |state| automaton.moves(state).first().map_or(NONE, |each| each.to);
        for state in super::sorted(automaton.states().map(|state| (first_child(state), state))) {
            let band = bands[state as usize];
            terms.clear();
            for &each in regrouped(automaton.moves(state)).iter() {
                sums.add_terms(each, band.first, bands[each.to as usize], &mut terms);
            }
            terms.sort_unstable();
            let is_chained = (sums.list.last()).is_some_and(|before| holds(before.band, band))
                && find_changes(&earlier_terms, &terms, &mut changes);
            let (kept, start) = (if is_chained { &changes } else { &terms }, sums.terms.len());
            let added = kept.partition_point(|term| !term.is_subtracted);
            sums.terms.extend(kept);
            sums.list.push(Sum {
                state,
                band,
                is_chained,
                terms: [0, added, kept.len()].map(|length| (start + length) as u32),
            });
            core::mem::swap(&mut terms, &mut earlier_terms);
        }
        for window in &mut sums.windows {
            // So far, the size is the greatest lag.
            let size = (window.size / window.calls.difference + 1).min(window.calls.len() as u32);
            (window.size, window.mask) = (size, size.next_power_of_two() as usize - 1);
            window.offset = sums.slots;
            sums.slots = sums.slots.saturating_add(window.mask + 1);
        }
        sums
    }

    /// Adds the terms of one move, from a state whose least call is `least` to one with the band `to`.
    #[inline]
    fn add_terms(&mut self, each: Move, least: u32, to: Band, terms: &mut Vec<Term>) {
        let mut add = |lag: u32, difference: u32, is_subtracted: bool| {
            if least + lag > to.last {
                return;
            }
            let is_far = 2 * to.last.saturating_sub(lag) < to.last - to.first;
            let first_window = &mut self.first_windows[each.to as usize];
            let mut window = *first_window;
            while let Some(other) = self.windows.get(window as usize)
                && (other.difference, other.is_far) != (difference, is_far)
            {
                window = other.next;
            }
            if window == NONE {
                window = self.windows.len() as u32;
                self.windows.push(Window {
                    calls: Band::new(to.last, to.last, to.difference),
                    difference,
                    is_far,
                    size: difference,
                    offset: 0,
                    mask: 0,
                    next: core::mem::replace(first_window, window),
                });
            }
            let Window { calls, size, .. } = &mut self.windows[window as usize];
            (calls.first, *size) = (calls.first.min(least + lag), lag.max(*size));
            terms.push(Term {
                is_subtracted,
                lag,
                window,
            });
        };
        if each.last - each.first >= SHORT_RUN * each.difference {
            add(each.first, each.difference, false);
            add(each.last + each.difference, each.difference, true);
        } else {
            (each.run().steps()).for_each(|step| add(step as u32, 0, false));
        }
    }

    /// The terms that `sum` adds, and those that it subtracts.
    #[inline]
    pub(super) fn terms(&self, sum: &Sum) -> [&[Term]; 2] {
        let [start, middle, end] = sum.terms.map(|place| place as usize);
        [&self.terms[start..middle], &self.terms[middle..end]]
    }

    /// Visits the slot that each of the terms stands for.
    #[inline(always)]
    pub(super) fn for_each_slot(&self, terms: &[Term], here: Here, mut visit: impl FnMut(usize)) {
        for term in terms {
            let (later, window) = (here.call + term.lag, &self.windows[term.window as usize]);
            if later > here.horizon {
                break;
            } else if later <= window.calls.last {
                visit(window.slot(later));
            }
        }
    }

    /// The windows that keep the ways of the state of `sum` at `call`.
    #[inline(always)]
    pub(super) fn windows_of(&self, sum: &Sum, call: u32) -> impl Iterator<Item = &Window> {
        let mut at = self.first_windows[sum.state as usize];
        let all = core::iter::from_fn(move || {
            (self.windows.get(at as usize)).inspect(|window| at = window.next)
        });
        all.filter(move |window| window.calls.first <= call)
    }

    /// The additions and subtractions in one sweep.
    pub(super) fn additions(&self) -> u128 {
        let of_sum = |sum @ Sum { band, .. }: &Sum| {
            let reads = self.terms(sum).into_iter().flatten().map(|term| {
                let last = self.windows[term.window as usize].calls.last;
                let last = last.saturating_sub(term.lag).clamp(band.first, band.last);
                u64::from((last - band.first) / band.difference + 1)
            });
            u128::from(reads.sum::<u64>().max(band.len() as u64))
        };
        let prefix_sums = self.windows.iter().filter(|window| window.difference > 0);
        let prefix_sums = prefix_sums.map(|window| window.calls.len() as u128);
        self.list.iter().map(of_sum).chain(prefix_sums).sum()
    }
}

/// Whether `outer` has every call of `inner`, and no other between them.
fn holds(outer: Band, inner: Band) -> bool {
    (outer.first <= inner.first && inner.last <= outer.last && outer.difference == inner.difference)
        && (inner.first - outer.first).is_multiple_of(outer.difference)
}

/// Finds the terms that turn the sum of `old` into that of `new`, if they are far fewer than `new`.
/// All three lists are sorted.
fn find_changes(mut old: &[Term], mut new: &[Term], changes: &mut Vec<Term>) -> bool {
    let most = new.len() / 2;
    changes.clear();
    while changes.len() < most {
        match (old, new) {
            ([], []) => {
                changes.sort_unstable();
                return true;
            }
            ([a, old_rest @ ..], [b, new_rest @ ..]) if a == b => (old, new) = (old_rest, new_rest),
            (&[mut a, ref rest @ ..], _) if new.first().is_none_or(|&b| a < b) => {
                (a.is_subtracted, old) = (!a.is_subtracted, rest);
                changes.push(a);
            }
            _ => changes.extend(new.split_off_first()),
        }
    }
    false
}
