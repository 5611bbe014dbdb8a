//! What the iterator needs to pass from game to game of a table.
//!
//! A cell is *alive* if a game can be finished from it. The guide has one bit for each cell to say
//! so, and so the search for a call never enters a dead end.
//!
//! Most changes from a game to the next touch only its last few calls. So a cell with few ways to finish
//! has a *script*, which lists those changes. Its *tail* is its own call and then its first way.
//! Each change keeps some calls, and then writes the tail of another cell. For one player, n = 9
//! and steps of 2 or 3, the script of the call 2 is:
//!
//! ```text
//! 2 4 6 9     the tail of 2
//! 2 4 7 9     keep 2 calls, and write the tail of 7
//! 2 5 7 9     keep 1 call, and write the tail of 5
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use super::alive::Alive;
use super::arithmetic::Capped;
use super::block::Block;
use super::graph::{Cell, Graph};
use super::sweep::Sweep;
use crate::puzzle::shared::Shared;

/// A tail is written as this many calls at least, needed or not, which spares a loop.
pub(crate) const TAIL_OVERRUN: usize = 8;

/// The most changes in one script, and the most cells that may have one. The lists of all changes and
/// of all tails may each be `SPACE` long, and `SPACE_PER_CELL` longer for each such cell. The `listing`
/// and `rules` rows of the `puzzle` benchmark set these.
const SCRIPT_CHANGES: usize = 255;
const SCRIPTED_CELLS: usize = 1 << 16;
const SPACE: usize = 1 << 15;
const SPACE_PER_CELL: usize = 12;

#[derive(Clone)]
pub(crate) struct Guide {
    pub(crate) graph: Shared<Graph>,
    required: Vec<u64>,
    pub(crate) most_calls: usize,
    /// As [`Method::small_count`](crate::puzzle::methods::Method::small_count).
    pub(crate) small_count: Option<u128>,
    alive: Alive,
    /// The scripts of the cells nearest to the end of a game.
    scripts: Block<Option<Script>>,
    changes: Vec<Change>,
    tail_calls: Vec<u64>,
}

/// A stretch of one of the guide's lists.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    length: u16,
}

impl Span {
    fn of(range: Range<usize>) -> Span {
        Span {
            start: range.start as u32,
            length: range.len() as u16,
        }
    }

    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

#[derive(Clone, Copy)]
struct Script {
    tail: Span,
    changes: Span,
}

#[derive(Clone, Copy)]
struct Change {
    /// How many calls stay, counted from that of the script's own cell.
    kept: u16,
    tail: Span,
}

impl Guide {
    pub(super) fn new(graph: Shared<Graph>, sweep: Sweep, most_calls: usize) -> Guide {
        let (mut alive, mut few_ways) = (Alive::new(&graph), Vec::new());
        let (mut cells, mut lowest) = (0, graph.n);
        let observer = &mut |cell: Cell, &mut ways: &mut u128| {
            if ways > 0 {
                alive.insert(cell);
            }
            if cells < SCRIPTED_CELLS {
                (cells, lowest) = (cells + 1, cell.call);
                few_ways.extend((1..=SCRIPT_CHANGES as u128).contains(&ways).then_some(cell));
            }
        };
        let capped = Capped::new(graph.n);
        let count = sweep.start(capped).finish(Some(observer));
        let mut guide = Guide {
            required: sweep.required.to_vec(),
            most_calls,
            small_count: (count < capped.cap).then_some(count),
            alive: alive.finished(),
            scripts: Block::new(&graph, lowest..graph.n + 1),
            changes: Vec::new(),
            tail_calls: Vec::new(),
            graph,
        };
        for &cell in &few_ways {
            guide.add_script(cell, SPACE + SPACE_PER_CELL * few_ways.len());
        }
        guide.tail_calls.extend([0; TAIL_OVERRUN]);
        guide
    }

    /// Joins the scripts of a cell's children, if they all have one and there is space.
    fn add_script(&mut self, cell: Cell, space: usize) {
        let (first_change, mut first_way) = (self.changes.len(), None);
        let mut from = cell.call + 1;
        while let Some(child) = self.next_child(cell, from) {
            let fits = |script: &Script| self.changes.len() + script.changes.range().len() < space;
            let Some(Script { tail, changes }) = self.script(child).filter(fits) else {
                return self.changes.truncate(first_change);
            };
            match first_way {
                None => first_way = Some(tail.range()),
                Some(_) => self.changes.push(Change { kept: 1, tail }),
            }
            let inherited = self.changes.len();
            self.changes.extend_from_within(changes.range());
            (self.changes[inherited..].iter_mut()).for_each(|later| later.kept += 1);
            from = child.call + 1;
        }
        let (first_call, first_way) = (self.tail_calls.len(), first_way.unwrap_or(0..0));
        if first_call + first_way.len() >= space || first_way.len() >= SPACE {
            return self.changes.truncate(first_change);
        }
        self.tail_calls.push(cell.call.into());
        self.tail_calls.extend_from_within(first_way);
        let tail = Span::of(first_call..self.tail_calls.len());
        let changes = Span::of(first_change..self.changes.len());
        self.scripts.set(cell, Some(Script { tail, changes }));
    }

    #[inline]
    fn script(&self, cell: Cell) -> Option<Script> {
        let is_near_the_end = cell.call >= self.scripts.calls.start;
        is_near_the_end.then(|| self.scripts.values[self.scripts.place(cell)])?
    }

    #[inline]
    pub(crate) fn first_child(&self, parent: Cell) -> Option<Cell> {
        self.next_child(parent, parent.call + 1)
    }

    /// The child of `parent` with the least call from `from` on that leads to a game.
    #[inline]
    pub(crate) fn next_child(&self, parent: Cell, from: u32) -> Option<Cell> {
        self.find_child(parent, from, |_| true)
    }

    /// Offers such children in turn, and returns the first that `is_wanted`.
    #[inline(always)]
    fn find_child(
        &self,
        parent: Cell,
        from: u32,
        mut is_wanted: impl FnMut(u32) -> bool,
    ) -> Option<Cell> {
        let later = (self.required).partition_point(|&call| call <= parent.call.into());
        let horizon = (self.required.get(later)).map_or(self.graph.n, |&call| call as u32);
        for each in (self.graph.automaton).moves_from(parent.state, (from - parent.call).into()) {
            let (state, mut call) = (each.to, parent.call + each.first);
            if call > horizon {
                break;
            }
            let band = &self.graph.bands[state as usize];
            let last = horizon.min(parent.call + each.last).min(band.last);
            // Go in turn to the next call that a step reaches and to the next that is alive.
            let mut least = from;
            while least <= last {
                match least.saturating_sub(call) {
                    0 => {}
                    behind if behind <= each.difference => call += each.difference,
                    behind => call += behind.next_multiple_of(each.difference),
                }
                if call > last {
                    break;
                }
                least = self.alive.next_call(Cell { state, call });
                if least == call && is_wanted(call) {
                    return Some(Cell { state, call });
                }
                least = least.max(call + 1);
            }
        }
        None
    }

    /// As [`next_child`](Self::next_child), but with the greatest call that is less than `below`.
    pub(crate) fn last_child(&self, parent: Cell, below: u32) -> Option<Cell> {
        let longest = self.graph.automaton.moves(parent.state).last()?.last;
        let mut below = below.min(parent.call + longest + 1);
        let (mut found, mut from, mut reach) = (None, parent.call + 1, self.graph.spacing);
        // This is an exponential search from the top, where the child most often is.
        while from < below {
            let middle = below.saturating_sub(reach).max(from.midpoint(below - 1));
            match self.next_child(parent, middle) {
                Some(child) if child.call < below => (found, from) = (Some(child), child.call + 1),
                _ => (below, reach) = (middle, reach.saturating_mul(2)),
            }
        }
        found
    }

    /// The calls that lead to a game after an opening that rises from 1 and stays within n.
    pub(crate) fn calls_after(&self, opening: &[u64]) -> Vec<u64> {
        let last = opening.iter().try_fold(Cell::START, |parent, &call| {
            (self.next_child(parent, call as u32)).filter(|child| u64::from(child.call) == call)
        });
        let mut calls = Vec::new();
        let list = |call: u32| {
            calls.push(call.into());
            false
        };
        last.and_then(|parent| self.find_child(parent, parent.call + 1, list));
        calls
    }

    /// If `cell`, whose call stands at `index` of a game, has a script, writes its tail there.
    /// Returns the length of the game, and the numbers of the script's changes.
    #[inline]
    pub(crate) fn start_script(
        &self,
        game: &mut [u64],
        index: usize,
        cell: Cell,
    ) -> Option<(usize, Range<usize>)> {
        let Script { tail, changes } = self.script(cell)?;
        Some((self.write(tail, game, index), changes.range()))
    }

    /// Makes one change of the script that was started at `index`, and returns the game's length.
    #[inline]
    pub(crate) fn make_change(&self, number: usize, game: &mut [u64], index: usize) -> usize {
        let Change { kept, tail } = self.changes[number];
        self.write(tail, game, index + usize::from(kept))
    }

    #[inline]
    fn write(&self, tail: Span, game: &mut [u64], index: usize) -> usize {
        let (start, length) = (tail.start as usize, usize::from(tail.length));
        let mut copy = |calls: usize| {
            game[index..index + calls].copy_from_slice(&self.tail_calls[start..start + calls]);
        };
        match length {
            ..=TAIL_OVERRUN => copy(TAIL_OVERRUN),
            _ => copy(length),
        }
        index + length
    }
}
