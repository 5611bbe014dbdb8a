//! Moves between neighbours among the games of one length.
//!
//! The last call is always n. Any other call has a *ceiling*, at which the calls after it run up
//! to n one by one: for n = 8 and 4 calls, the ceilings are 5 6 7 8.

use core::ops::ControlFlow;

use super::{Cursor, call_before, count_up};
use crate::puzzle::rules::Gaps;

impl Cursor {
    fn ceiling(&self, index: usize) -> u64 {
        self.n - (self.length - 1 - index) as u64
    }

    /// Sets `stuck` for a game that the cursor has jumped to.
    pub(super) fn find_stuck(&mut self) {
        let below_ceiling =
            (0..self.length).rfind(|&index| self.buffer[index] < self.ceiling(index));
        self.stuck = below_ceiling.map_or(0, |index| index + 1);
    }

    #[inline]
    pub(super) fn next_of_same_length(&mut self) -> &[u64] {
        if self.gaps.most_skips.is_some() {
            return self.next_within_bound();
        }
        let game = &mut self.buffer[..self.length];
        self.stuck = next_unbounded(game, self.stuck, self.n, self.gaps.players);
        game
    }

    /// Keeping this apart keeps `next_slice` short enough to be inlined in the caller's loop.
    #[inline(never)]
    fn next_within_bound(&mut self) -> &[u64] {
        self.stuck = next_bounded(
            &mut self.buffer[..self.length],
            self.stuck,
            self.n,
            self.gaps,
        );
        self.game()
    }

    /// Makes this many moves forwards, with the cursor's state in registers.
    #[inline]
    pub(super) fn fold_same_length<T>(
        &mut self,
        moves: u64,
        mut folded: T,
        fold: &mut impl FnMut(T, &[u64]) -> ControlFlow<T, T>,
    ) -> ControlFlow<T, T> {
        let (game, n, gaps) = (&mut self.buffer[..self.length], self.n, self.gaps);
        let mut stuck = self.stuck;
        for _ in 0..moves {
            stuck = match gaps.most_skips {
                None => next_unbounded(game, stuck, n, gaps.players),
                Some(_) => next_bounded(game, stuck, n, gaps),
            };
            folded = fold(folded, game)?;
        }
        self.stuck = stuck;
        ControlFlow::Continue(folded)
    }

    /// Lowers the last call that can fall, and makes those after it as great as they can be.
    pub(super) fn previous_of_same_length(&mut self) {
        let (game, last) = (self.game(), self.length - 1);
        let can_fall = |&index: &usize| {
            let (previous, calls_after) = (call_before(game, index), (last - index) as u64);
            game[index] > self.gaps.least_call(self.n, previous, calls_after)
        };
        // Calls at their ceilings run up one by one, so only the first of them might fall.
        let index = (0..last.min(self.stuck + 1)).rfind(can_fall);
        let index = index.expect("a game is left");
        self.buffer[index] -= self.gaps.players;
        if index == self.stuck && self.gaps.most_skips.is_none() {
            self.stuck += 1;
        } else {
            self.fill_with_greatest_calls(index + 1);
            self.find_stuck();
        }
    }

    /// Keeps the first `kept` calls, and makes each later one as great as it can be.
    pub(super) fn fill_with_greatest_calls(&mut self, kept: usize) {
        let mut call = call_before(&self.buffer, kept);
        for index in kept..self.length {
            call = (self.ceiling(index)).min(call.saturating_add(self.gaps.longest()));
            self.buffer[index] = call;
        }
    }
}

/// Raises the last call that is below its ceiling, and brings those after it, but for n, down next
/// to it. Takes and returns the cursor's `stuck`.
#[inline]
fn next_unbounded(game: &mut [u64], stuck: usize, n: u64, players: u64) -> usize {
    let (index, last) = (stuck - 1, game.len() - 1);
    let raised = game[index] + players;
    game[index] = raised;
    if n - raised == (last - index) as u64 {
        return index;
    }
    count_up(&mut game[stuck..last], raised + 1);
    last
}

/// As [`next_unbounded`], but a call with the longest gap before it cannot rise, and the calls
/// after the raised one come down only so far that n stays in reach.
#[inline]
fn next_bounded(game: &mut [u64], stuck: usize, n: u64, gaps: Gaps) -> usize {
    let (mut index, last) = (stuck - 1, game.len() - 1);
    while game[index] - call_before(game, index) == gaps.longest() {
        index -= 1;
    }
    let mut call = game[index] + gaps.players;
    game[index] = call;
    if n - call == (last - index) as u64 {
        return index;
    }
    for (later, slot) in (index + 1..).zip(&mut game[index + 1..last]) {
        let least = gaps.least_call(n, call, (last - later) as u64);
        if least > call + 1 && least == *slot {
            // Every gap from here on is the longest, as it was before.
            return later + 1;
        }
        call = least;
        *slot = call;
    }
    last
}
