//! Moves between neighbours among the games of any length.
//!
//! Finding the last call that can rise takes a search. After each search, the cursor looks up how
//! many of the next moves its [script](super::script) already lists. Those moves are its *plan*,
//! and it searches again only when the plan is used up.

use core::ops::ControlFlow;

use super::script::{AnyScript, Move};
use super::{Cursor, OVERRUN, call_before, count_up};

impl Cursor {
    /// Raises the last call that can rise, calls every number up to n, and plans the moves after
    /// that, of which there may be `left` at most.
    pub(super) fn next_of_any_length(&mut self, left: u128) {
        let (n, game) = (self.n, self.game());
        let can_rise = |&at: &usize| self.gaps.can_raise(n, call_before(game, at), game[at]);
        let index = (0..game.len()).rfind(can_rise).expect("a game is left");
        let raised = game[index] + self.gaps.players;
        let tail = (n - raised) as usize + 1;
        self.length = index + tail;
        count_up(&mut self.buffer[index..self.length], raised);

        // The calls after the raised one have gaps of 1, so the script knows their moves. Without a
        // bound the size of a gap does not matter, and the script covers the raised call too.
        let free_to_rise = tail - usize::from(self.gaps.most_skips.is_some());
        let moves = self.script.length_after(free_to_rise);
        self.planned = 0..left.min(moves as u128) as usize;
        self.script_start = self.length as u32;
    }

    #[inline]
    pub(crate) fn has_plan(&self) -> bool {
        self.planned.start < self.planned.end
    }

    #[inline]
    pub(crate) fn planned(&self) -> usize {
        self.planned.end - self.planned.start
    }

    /// Drops the planned moves, and says how many there were.
    pub(crate) fn unplan(&mut self) -> usize {
        core::mem::take(&mut self.planned).len()
    }

    /// Makes the next planned move, which must exist, and returns the game.
    #[inline]
    pub(crate) fn follow_plan(&mut self) -> &[u64] {
        let next = self.script.get(self.planned.start);
        self.planned.start += 1;
        self.length = next.index(self.script_start) + usize::from(next.tail);
        apply(next, &mut self.buffer, self.n, self.script_start)
    }

    /// Makes all the planned moves, with the cursor's state in registers.
    #[inline]
    pub(super) fn fold_planned<T>(
        &mut self,
        mut folded: T,
        fold: &mut impl FnMut(T, &[u64]) -> ControlFlow<T, T>,
    ) -> ControlFlow<T, T> {
        if matches!(self.script, AnyScript::Classic(_)) && self.planned.start == 0 {
            folded = self.fold_classic_bursts(folded, fold)?;
        }
        let (script, n, start) = (&*self.script, self.n, self.script_start);
        let (buffer, mut length) = (&mut self.buffer[..], self.length);
        for at in core::mem::take(&mut self.planned) {
            let game = apply(script.get(at), buffer, n, start);
            length = game.len();
            folded = fold(folded, game)?;
        }
        self.length = length;
        ControlFlow::Continue(folded)
    }

    /// Makes all but the last few planned moves of the classic script, from its start.
    ///
    /// A long tail is always followed by the first moves of the script, and the first seven make up
    /// most of all moves. So they are written out here as a *burst*, in which each move writes only
    /// the calls that are not in place already. For n = 9, after the calls 1 2 3:
    ///
    /// ```text
    /// 4 5 6 7 8 9  →  4 5 6 9  →  4 5 8 9  →  4 7 8 9  →  4 9      after a tail of 5 calls or more
    ///              →  6 7 8 9  →  6 9      →  8 9                  and these too after 6 or more
    /// ```
    ///
    /// The move after a burst is looked up, and leaves a tail of 5 or more again.
    #[inline]
    fn fold_classic_bursts<T>(
        &mut self,
        mut folded: T,
        fold: &mut impl FnMut(T, &[u64]) -> ControlFlow<T, T>,
    ) -> ControlFlow<T, T> {
        let (script, n, start) = (&*self.script, self.n, self.script_start);
        let (buffer, moves) = (&mut self.buffer[..], self.planned.end);
        // A plan of more than seven moves starts after a tail of more than 6 calls.
        let (mut at, mut end, mut tail) = (0, self.length, 6);
        while at + 7 < moves && end >= 6 {
            let game = &mut buffer[..end];
            game[end - 3] = n;
            folded = fold(folded, &game[..end - 2])?;
            game[end - 4] = n - 1;
            folded = fold(folded, &game[..end - 2])?;
            game[end - 5] = n - 2;
            folded = fold(folded, &game[..end - 2])?;
            game[end - 5] = n;
            folded = fold(folded, &game[..end - 4])?;
            at += 4;
            if tail >= 6 {
                (game[end - 6], game[end - 5]) = (n - 3, n - 2);
                folded = fold(folded, &game[..end - 2])?;
                game[end - 5] = n;
                folded = fold(folded, &game[..end - 4])?;
                game[end - 6] = n - 1;
                folded = fold(folded, &game[..end - 4])?;
                at += 3;
            }
            let next = script.get(at);
            let index = next.index(start);
            (at, tail) = (at + 1, usize::from(next.tail));
            end = index + tail;
            // A classic tail has at most 16 calls, so two writes of a fixed length cover it.
            write_calls::<OVERRUN>(buffer, index, n + 1 - tail as u64);
            if tail > OVERRUN {
                write_calls::<OVERRUN>(buffer, end - OVERRUN, n + 1 - OVERRUN as u64);
            }
            folded = fold(folded, &buffer[..end])?;
        }
        (self.planned.start, self.length) = (at, end);
        ControlFlow::Continue(folded)
    }

    /// Lowers the last call that can fall, and then ends as soon as possible.
    pub(super) fn previous_of_any_length(&mut self) {
        let game = self.game();
        let follows_a_skip = |&index: &usize| game[index] - call_before(game, index) > 1;
        let index = (0..game.len()).rfind(follows_a_skip);
        let index = index.expect("a game is left");
        self.buffer[index] -= self.gaps.players;
        self.end_with_greatest_calls(index + 1);
    }

    /// Keeps the first `kept` calls, and then makes the greatest legal call each time.
    pub(super) fn end_with_greatest_calls(&mut self, kept: usize) {
        let mut call = call_before(&self.buffer, kept);
        self.buffer.truncate(kept);
        while call < self.n {
            let skipped = (self.n - call - 1) / self.gaps.players * self.gaps.players;
            call += self.gaps.longest().min(skipped + 1);
            self.buffer.push(call);
        }
        self.length = self.buffer.len();
    }
}

/// Makes one move of a script that began at a game of `start` calls, and returns the new game.
#[inline]
fn apply(next: Move, buffer: &mut [u64], n: u64, start: u32) -> &[u64] {
    let index = next.index(start);
    let (tail, raised) = (usize::from(next.tail), n + 1 - u64::from(next.tail));
    // Writing a fixed number of calls, needed or not, spares a loop.
    if tail <= 2 {
        &write_calls::<2>(buffer, index, raised)[..index + tail]
    } else if tail <= OVERRUN / 2 {
        &write_calls::<{ OVERRUN / 2 }>(buffer, index, raised)[..index + tail]
    } else if tail <= OVERRUN {
        &write_calls::<OVERRUN>(buffer, index, raised)[..index + tail]
    } else {
        count_up(&mut buffer[index..index + tail], raised);
        &buffer[..index + tail]
    }
}

/// Writes `CALLS` numbers from `first` up at `index`, and returns `buffer` as far as their end.
#[inline]
fn write_calls<const CALLS: usize>(buffer: &mut [u64], index: usize, first: u64) -> &[u64] {
    let buffer = &mut buffer[..index + CALLS];
    count_up(&mut buffer[index..], first);
    buffer
}
