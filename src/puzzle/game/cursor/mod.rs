//! One game, changed in place into its neighbour in lexicographic order.
//!
//! A move to a neighbour raises or lowers one call and rewrites the calls after it, the *tail*.
//! A tail of t calls is rewritten only about once in t moves or more, so a move takes amortised
//! constant time.

mod any_length;
mod fixed_length;
mod guided;
mod script;

use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::{ControlFlow, Range};

use crate::puzzle::methods::{Guide, TAIL_OVERRUN};
use crate::puzzle::rules::{Gaps, Plain};
use crate::puzzle::shared::Shared;
use guided::Guided;
use script::{AnyScript, Script};

/// Spare space after the longest game. A move may write this many calls, needed or not.
const OVERRUN: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Cursor {
    n: u64,
    gaps: Gaps,
    /// The length of every game, if it is fixed.
    fixed_length: Option<usize>,
    /// The game, and then spare space.
    buffer: Vec<u64>,
    /// 0 while the cursor is on no game.
    length: usize,
    /// For a fixed length: no call from this index on can rise. Without a bound on the gaps it is
    /// the least such index, so the calls from there on run up to n one by one.
    stuck: usize,
    /// For any length: the table of moves forwards.
    script: AnyScript,
    /// The moves of the script that come next, and the length of the game that they started from.
    planned: Range<usize>,
    script_start: u32,
    /// For a set that is not plain, whose cursor has no fixed length and plans no moves.
    guided: Option<Guided>,
}

impl Cursor {
    /// A cursor on no game yet. It allocates nothing until it is placed.
    pub(super) fn new(Plain { gaps, n, length }: Plain) -> Cursor {
        Cursor {
            n,
            gaps,
            fixed_length: length.map(|length| length as usize),
            ..Cursor::default()
        }
    }

    /// As [`new`](Self::new), for a set that is not plain.
    pub(super) fn guided(n: u64, guide: Shared<Guide>) -> Cursor {
        Cursor {
            guided: Some(Guided::new(guide)),
            n,
            ..Cursor::default()
        }
    }

    /// Allocates all that moving forwards needs.
    pub(super) fn ready_to_advance(mut self) -> Cursor {
        if let Some(guided) = &mut self.guided {
            self.buffer = vec![0; guided.allocate() + TAIL_OVERRUN];
            return self;
        }
        self.buffer = vec![0; self.longest_game() + OVERRUN];
        if self.fixed_length.is_none() && self.gaps != Gaps::CLASSIC {
            self.script = AnyScript::Variant(Box::new(Script::new(self.gaps, self.n)));
        }
        self
    }

    fn longest_game(&self) -> usize {
        self.fixed_length.unwrap_or(self.n as usize)
    }

    #[inline]
    pub(super) fn game(&self) -> &[u64] {
        &self.buffer[..self.length]
    }

    #[inline]
    pub(super) fn is_placed(&self) -> bool {
        self.length > 0
    }

    /// Leaves the cursor on no game.
    pub(super) fn lift(&mut self) {
        self.length = 0;
    }

    /// Moves to `game`.
    pub(super) fn place(&mut self, game: &[u64]) {
        self.set_length(game.len());
        self.buffer[..game.len()].copy_from_slice(game);
        match &mut self.guided {
            Some(guided) => guided.jump_to(game),
            None => self.find_stuck(),
        }
    }

    /// Moves to the first game of all.
    pub(super) fn place_first(&mut self) {
        if let Some(guided) = &mut self.guided {
            self.length = guided.first_game(&mut self.buffer);
            return;
        }
        self.set_length(self.longest_game());
        let mut call = 0;
        for (slot, calls_after) in self.buffer.iter_mut().zip((0..self.length).rev()) {
            call = self.gaps.least_call(self.n, call, calls_after as u64);
            *slot = call;
        }
        self.find_stuck();
    }

    /// Moves to the last game of all.
    pub(super) fn place_last(&mut self) {
        match self.fixed_length {
            None if self.guided.is_some() => self.previous_guided(),
            None => self.end_with_greatest_calls(0),
            Some(length) => {
                self.set_length(length);
                self.fill_with_greatest_calls(0);
                self.find_stuck();
            }
        }
    }

    fn set_length(&mut self, length: usize) {
        self.length = length;
        if self.buffer.len() < length {
            self.buffer.resize(length, 0);
        }
    }

    /// Moves to the next game, where no moves are planned. It may plan some of the `unplanned`
    /// games after that one, and takes them off that count.
    #[inline]
    pub(super) fn advance(&mut self, unplanned: &mut u128) -> &[u64] {
        if self.fixed_length.is_some() {
            return self.next_of_same_length();
        }
        if self.guided.is_some() {
            return self.next_guided();
        }
        self.next_of_any_length(*unplanned);
        *unplanned -= self.planned() as u128;
        self.game()
    }

    /// Moves to the game before. There must be one.
    pub(super) fn retreat(&mut self) {
        match self.fixed_length {
            None if self.guided.is_some() => self.previous_guided(),
            None => self.previous_of_any_length(),
            Some(_) => self.previous_of_same_length(),
        }
    }

    /// Folds over as many of the next games as one tight loop can reach: the planned ones, or with
    /// a fixed length or a guide some of the `unplanned` ones, which it takes off that count.
    #[inline]
    pub(super) fn fold_ahead<T>(
        &mut self,
        unplanned: &mut u128,
        folded: T,
        fold: &mut impl FnMut(T, &[u64]) -> ControlFlow<T, T>,
    ) -> ControlFlow<T, T> {
        if self.fixed_length.is_none() && self.guided.is_none() {
            return self.fold_planned(folded, fold);
        }
        let games = u64::try_from(*unplanned).unwrap_or(u64::MAX);
        *unplanned -= u128::from(games);
        if self.guided.is_some() {
            return (0..games).try_fold(folded, |folded, _| fold(folded, self.next_guided()));
        }
        self.fold_same_length(games, folded, fold)
    }
}

/// The call before the one at `index`, or 0 at the start.
#[inline]
fn call_before(calls: &[u64], index: usize) -> u64 {
    calls.get(index.wrapping_sub(1)).copied().unwrap_or(0)
}

#[inline]
fn count_up(slots: &mut [u64], first: u64) {
    for (offset, slot) in slots.iter_mut().enumerate() {
        // Calls that are written past the end of a game may pass `u64::MAX`. They are never read.
        *slot = first.wrapping_add(offset as u64);
    }
}
