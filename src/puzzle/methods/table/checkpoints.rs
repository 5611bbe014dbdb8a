//! The ways of each cell by ascending call, although a sweep finds them by descending call.
//!
//! A first sweep saves its sliding windows at intervals, as *checkpoints*. From each of those a second
//! sweep can fill the block of cells below it. For n = 10⁶, a thousand checkpoints and one block of a
//! thousand calls do for the whole table. If that is still too large, each interval gets checkpoints
//! of its own in turn.

use alloc::vec::Vec;
use core::mem::take;

use super::arithmetic::Exact;
use super::sweep::Descent;
use super::ways::Ways;

/// How to cut up the calls.
#[derive(Clone, Copy)]
pub(super) struct Intervals {
    /// How many parts an interval is cut into, and the most calls in one that is filled as a block.
    pub(super) parts: u32,
    pub(super) block_calls: u32,
    /// Roughly the bits in each number of the largest block.
    pub(super) bits: u128,
}

impl Intervals {
    /// Shows `visit` each block of the calls that are left to a sweep, until it gives `None`. The
    /// blocks use the same `memory` in turn, since fresh memory is slower than a sweep.
    pub(super) fn replay(
        self,
        mut rest: Descent<Exact<1>>,
        memory: &mut Vec<u64>,
        visit: &mut dyn FnMut(&Ways) -> Option<()>,
    ) -> Option<()> {
        let calls = rest.calls.len() as u32;
        if calls <= self.block_calls {
            let mut ways = Ways::new(rest.sweep.graph, rest.calls.clone(), take(memory));
            rest.finish(Some(&mut |cell, [x]| ways.set(cell, x, self.bits)));
            return visit(&ways).map(|()| *memory = ways.words);
        }
        let (part, mut later) = (calls.div_ceil(self.parts).max(self.block_calls), Vec::new());
        while rest.calls.len() as u32 > part {
            let (mut checkpoint, start) = (rest.clone(), rest.calls.end - part);
            checkpoint.calls.start = start;
            later.push(checkpoint);
            rest.descend_to(start, None);
        }
        later.push(rest);
        (later.into_iter().rev()).try_for_each(|checkpoint| self.replay(checkpoint, memory, visit))
    }
}
