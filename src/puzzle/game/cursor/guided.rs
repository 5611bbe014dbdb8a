//! Moves between neighbours in any set, where a [`Guide`] knows which calls lead to a game.

use alloc::vec::Vec;
use core::ops::Range;

use super::Cursor;
use crate::puzzle::methods::{Cell, Guide};
use crate::puzzle::shared::Shared;

/// A guide, and the cursor's place in one of its scripts.
#[derive(Clone)]
pub(super) struct Guided {
    guide: Shared<Guide>,
    /// The cell before each call of the game, and so `Cell::START` first. Those up to the call at
    /// `start` are current, and the changes that are left touch only the calls after it.
    cells: Vec<Cell>,
    start: usize,
    changes: Range<usize>,
}

impl Guided {
    pub(super) fn new(guide: Shared<Guide>) -> Guided {
        Guided {
            guide,
            cells: Vec::new(),
            start: 0,
            changes: 0..0,
        }
    }

    /// Allocates for the longest game, and returns its length.
    pub(super) fn allocate(&mut self) -> usize {
        self.cells.resize(self.guide.most_calls + 1, Cell::START);
        self.guide.most_calls
    }

    /// Leaves the script for a game that the cursor has jumped to.
    pub(super) fn jump_to(&mut self, game: &[u64]) {
        let (graph, cells) = (&self.guide.graph, &mut self.cells);
        cells.resize(cells.len().max(game.len() + 1), Cell::START);
        for (index, &call) in game.iter().enumerate() {
            cells[index + 1] = (graph.after(cells[index], call as u32)).expect("it is a game");
        }
        (self.changes, self.start) = (0..0, game.len() - 1);
    }

    /// Writes the first game in `buffer`, and returns its length.
    pub(super) fn first_game(&mut self, buffer: &mut [u64]) -> usize {
        let cell = self.guide.first_child(Cell::START).expect("a game is left");
        self.end_with_least(buffer, 0, cell)
    }

    /// Raises the last call that can rise, once the script is used up.
    #[inline(never)]
    fn raise(&mut self, buffer: &mut [u64]) -> usize {
        let raised = (0..=self.start).rev().find_map(|index| {
            let from = buffer[index] as u32 + 1;
            Some((index, self.guide.next_child(self.cells[index], from)?))
        });
        let (index, cell) = raised.expect("a game is left");
        self.end_with_least(buffer, index, cell)
    }

    /// Puts the call of `cell` at `index`, and then the least calls that lead to a game. Returns its
    /// length.
    #[inline]
    fn end_with_least(&mut self, buffer: &mut [u64], mut index: usize, mut cell: Cell) -> usize {
        loop {
            if let Some((length, changes)) = self.guide.start_script(buffer, index, cell) {
                (self.changes, self.start) = (changes, index);
                return length;
            }
            (buffer[index], self.cells[index + 1]) = (cell.call.into(), cell);
            match self.guide.first_child(cell) {
                Some(next) => (cell, index) = (next, index + 1),
                None => {
                    (self.changes, self.start) = (0..0, index);
                    return index + 1;
                }
            }
        }
    }
}

impl Cursor {
    /// Keeping this apart keeps `next_slice` short enough to be inlined in the caller's loop.
    #[inline(never)]
    pub(super) fn next_guided(&mut self) -> &[u64] {
        let guided = self.guided.as_mut().expect("the cursor has a guide");
        self.length = match guided.changes.next() {
            Some(number) => (guided.guide).make_change(number, &mut self.buffer, guided.start),
            None => guided.raise(&mut self.buffer),
        };
        &self.buffer[..self.length]
    }

    /// Lowers the last call that can fall, or makes the greatest first call if the cursor is on no
    /// game. Then makes the greatest call that leads to a game each time.
    pub(super) fn previous_guided(&mut self) {
        let Guided { guide, cells, .. } = self.guided.as_mut().expect("the cursor has a guide");
        cells.resize(self.length + 1, Cell::START);
        let lowered = (0..self.length).rev().find_map(|index| {
            let below = self.buffer[index] as u32;
            Some((index, guide.last_child(cells[index], below)?))
        });
        let kept = lowered.map_or(0, |(index, _)| index);
        cells.truncate(kept + 1);
        cells.extend(lowered.map(|(_, cell)| cell));
        while let Some(cell) = guide.last_child(cells[cells.len() - 1], self.n as u32 + 1) {
            cells.push(cell);
        }
        self.buffer.truncate(kept);
        (self.buffer).extend(cells[kept + 1..].iter().map(|cell| u64::from(cell.call)));
        self.length = self.buffer.len();
    }
}
