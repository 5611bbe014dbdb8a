//! A restriction on the length, as one more part of the state.

use alloc::vec::Vec;

use super::graph::Graph;
use crate::Error;
use crate::limits::check_work;
use crate::puzzle::methods::work::{check_operations, words};
use crate::puzzle::rules::{Automaton, Description, Explorer, Lengths, Run, State};
use crate::puzzle::rules::{MAX_STATES, STATES};

/// Every step has a move of its own when skips are counted, so that suits only this few. Up to four
/// times as many are counted if to count the calls would take too many states.
const FEW_SKIPS: u64 = 16;

/// What the states count, and the *readings* of that counter that a game may end with.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    /// A game with s skips has n − m·s calls. So for a bound on the length that is near n, a few
    /// states for the skips can stand in for millions for the calls.
    counts_skips: bool,
    least: u64,
    /// With no greatest reading, counting stops at the least.
    most: Option<u64>,
}

impl Counter {
    /// The counter for these lengths.
    pub(super) fn new(set: &Description, lengths: Lengths) -> Counter {
        let skips = |length| (set.base.n - length) / set.base.gaps.players;
        let of_calls =
            Counter::of_calls(lengths.least, lengths.most_matters.then_some(lengths.most));
        let of_skips = Counter {
            counts_skips: true,
            least: skips(lengths.most),
            most: lengths.least_matters.then_some(skips(lengths.least)),
        };
        let (calls, skips) = (of_calls.top(), of_skips.top());
        let is_few = skips <= FEW_SKIPS || (skips <= 4 * FEW_SKIPS && calls >= MAX_STATES);
        match is_few && skips * skips < calls {
            true => of_skips,
            false => of_calls,
        }
    }

    pub(super) fn of_calls(least: u64, most: Option<u64>) -> Counter {
        Counter {
            counts_skips: false,
            least,
            most,
        }
    }

    /// The greatest reading of any state.
    fn top(self) -> u64 {
        self.most.unwrap_or(self.least)
    }

    /// The length of a game up to n that ends with this reading, if counting did not stop.
    pub(super) fn length(self, set: &Description, reading: u64) -> u64 {
        match self.counts_skips {
            true => set.base.n - set.base.gaps.players * reading,
            false => reading,
        }
    }

    /// The greatest call from which a game with this reading can still come to the least reading.
    fn ceiling(self, set: &Description, reading: u64) -> u64 {
        let each = match self.counts_skips {
            true => set.base.gaps.players,
            false => set.steps()[0].first,
        };
        (set.base.n).saturating_sub(self.least.saturating_sub(reading) * each)
    }

    /// The graph of the product of this counter and the set's automaton. With it comes, for each
    /// state, its reading and its state in that automaton.
    pub(super) fn graph(self, set: &Description) -> Result<(Graph, Vec<(u64, State)>), Error> {
        let (n, automaton) = (set.base.n as u32, set.automaton()?);
        if let ([first, ..], false) = (automaton.moves(0), self.counts_skips)
            && automaton.states().len() == 1
        {
            self.check_ahead(set, first.run())?;
        }
        let expand = |&(reading, state): &(u64, State), call: u32, explorer: &mut Explorer<_>| {
            for each in automaton.moves(state) {
                // The run is cut into parts whose steps all lead to one reading.
                for step in each.run().steps() {
                    let skips = self
                        .counts_skips
                        .then(|| (step - 1) / set.base.gaps.players);
                    let next = reading + skips.unwrap_or(1);
                    let longest = self.ceiling(set, next).saturating_sub(call.into());
                    if step > longest || self.most.is_some_and(|most| next > most) {
                        // No longer step can fit either.
                        return Ok(());
                    }
                    let is_alone = self.counts_skips && (next < self.least || self.most.is_some());
                    let last = longest.min(if is_alone { step } else { each.last.into() });
                    let part = Run::new(step, last, each.difference.into()).expect("the step fits");
                    explorer.add(part, (next.min(self.top()), each.to))?;
                    if !is_alone {
                        break;
                    }
                }
            }
            Ok(())
        };
        let may_end = |&(reading, state): &_| reading >= self.least && automaton.may_end(state);
        let (product, states) = Automaton::explore(n, None, (0, 0), expand, may_end)?;
        let ceiling = |state: State| self.ceiling(set, states[state as usize].0) as u32;
        Ok((Graph::new(n, product, &ceiling), states))
    }

    /// Refuses a product that one run of steps is sure to make too large, before any of it is made.
    fn check_ahead(self, set: &Description, steps: Run) -> Result<(), Error> {
        let cells = (0..=self.top().min(MAX_STATES)).map(|reading| {
            let greatest = (reading * steps.last).min(self.ceiling(set, reading));
            u128::from(greatest.saturating_sub(reading * steps.first) / steps.difference)
        });
        check_operations(cells.sum::<u128>() * words(0))?;
        let states = self.top().min(set.base.n / steps.first) + 1;
        check_work(STATES, states.into(), MAX_STATES)
    }
}
