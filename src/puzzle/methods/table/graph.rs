//! The cells of a table: each state of an automaton, at each call where a game can be in it.

use alloc::vec::Vec;
use core::ops::Range;

use num_integer::Integer;

use super::sums::Sums;
use crate::puzzle::rules::{Automaton, State};

/// The calls `first`, `first + difference`, … up to `last`.
///
/// A state's *band* has every call at which a game can be in that state, and perhaps some more. In
/// the classic puzzle, the state "three calls made" has the band 3, 5, 7, ….
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub(super) first: u32,
    pub(super) last: u32,
    pub(super) difference: u32,
    /// ⌈2³²/difference⌉. A product by this and a shift divide a multiple of the difference exactly.
    reciprocal: u64,
}

impl Band {
    /// The band from `first` that goes as far as it can up to `most`, which is not below `first`.
    pub(super) fn new(first: u32, most: u32, difference: u32) -> Band {
        Band {
            first,
            last: most - (most - first) % difference,
            difference,
            reciprocal: u64::from(u32::MAX / difference) + 1,
        }
    }

    /// How many of the band's calls are below `call`, which is one of them.
    #[inline]
    pub(super) fn index(&self, call: u32) -> usize {
        ((u64::from(call - self.first) * self.reciprocal) >> 32) as usize
    }

    pub(super) fn len(&self) -> usize {
        self.index(self.last) + 1
    }

    /// The part of the band among `calls`, unless it is empty.
    pub(super) fn within(&self, calls: &Range<u32>) -> Option<Band> {
        let behind = calls.start.saturating_sub(self.first);
        let first = self.first + behind.next_multiple_of(self.difference);
        let end = calls.end.min(self.last + 1);
        (first < end).then(|| Band::new(first, end - 1, self.difference))
    }
}

/// A state, and a call of its band.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) state: State,
    pub(crate) call: u32,
}

impl Cell {
    pub(crate) const START: Cell = Cell { state: 0, call: 0 };
}

#[derive(Clone)]
pub(crate) struct Graph {
    pub(super) n: u32,
    pub(super) automaton: Automaton,
    pub(super) bands: Vec<Band>,
    pub(super) sums: Sums,
    /// The greatest common divisor of the differences in the runs of steps.
    pub(super) spacing: u32,
}

impl Graph {
    /// No game that matters is in a state at a call above its `ceiling`.
    pub(super) fn new(n: u32, automaton: Automaton, ceiling: &dyn Fn(State) -> u32) -> Graph {
        let bands = bands(&automaton, ceiling);
        let moves = automaton.states().flat_map(|state| automaton.moves(state));
        let spacing = moves.fold(0, |spacing, each| gcd(spacing, each.spacing()));
        Graph {
            n,
            sums: Sums::new(&automaton, &bands),
            spacing: spacing.max(1),
            automaton,
            bands,
        }
    }

    /// The cell that a greater `call` up to n leads to, if that is a move from `parent`.
    pub(crate) fn after(&self, parent: Cell, call: u32) -> Option<Cell> {
        let step = u64::from(call - parent.call);
        let state = self.automaton.after(parent.state, step)?;
        Some(Cell { state, call })
    }
}

/// Takes the states by their least calls, and widens the band of each to hold what its parents'
/// bands lead to. A state that a later one leads back to gets every call.
fn bands(automaton: &Automaton, ceiling: &dyn Fn(State) -> u32) -> Vec<Band> {
    let least = |state| automaton.least_call(state);
    // Here a difference is 0 while its band has a single call.
    let mut bands = Vec::from_iter(automaton.states().map(|state| Band {
        difference: 0,
        ..Band::new(least(state), least(state), 1)
    }));
    for state in automaton.states() {
        let moves = automaton.moves(state).iter();
        for back in moves.filter(|each| least(each.to) <= least(state)) {
            bands[back.to as usize] = Band::new(least(back.to), u32::MAX, 1);
        }
    }
    for state in super::sorted(automaton.states().map(|state| (least(state), state))) {
        let band = &mut bands[state as usize];
        let (first, difference) = (band.first, band.difference);
        *band = Band::new(first, band.last.min(ceiling(state)), difference.max(1));
        let (last, moves) = (band.last, automaton.moves(state).iter());
        for each in moves.filter(|each| least(each.to) > first) {
            let child = &mut bands[each.to as usize];
            let distances = [difference, each.spacing(), first + each.first - child.first];
            child.difference = distances.into_iter().fold(child.difference, gcd);
            child.last = child.last.max(last + each.last);
        }
    }
    bands
}

/// Most often the divisor so far is 1 or the same again.
fn gcd(divisor: u32, number: u32) -> u32 {
    match divisor == 1 || divisor == number {
        true => divisor,
        false => divisor.gcd(&number),
    }
}
