//! A table of the next thousand or so moves from game to game, among the games of any length.
//!
//! To move to the next game, raise the last call that can rise, and then call every number up to
//! n. Say that a game ends with r gaps of 1. The moves that follow run through all the ways to
//! play those r numbers, and they are the same whatever came before and whatever n is. For r = 4
//! in the classic puzzle:
//!
//! ```text
//! … n−3 n−2 n−1 n
//! … n−3 n             raise the call that stood 3rd from the end; the new tail has 1 call
//! … n−1 n             raise the call that stood 4th from the end; the new tail has 2 calls
//! ```
//!
//! The moves for r are also the first moves for r + 1, so one list, the *script*, serves every r.
//! Following it takes no decisions and never reads the game, which makes it the iterator's hot
//! path.

use alloc::boxed::Box;
use core::ops::Deref;

use crate::puzzle::rules::Gaps;

/// Space for moves. It is a power of two, so that a mask can stand in for a bounds check.
const CAPACITY: usize = 1024;

/// The most numbers that a script rearranges.
const MAX_REACH: usize = 63;

/// One move to the next game.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// How far the call that is raised stands from the end of the game that the script starts at.
    pub(super) raised: u8,
    /// How many calls the new game has from that one to n.
    pub(super) tail: u8,
}

impl Move {
    /// The index of the call that is raised, if the script started at a game of `start` calls.
    #[inline]
    pub(super) fn index(self, start: u32) -> usize {
        // The compiler can see that sums of these narrow numbers do not overflow, and drops checks.
        start.wrapping_sub(self.raised.into()) as usize
    }
}

#[derive(Clone)]
pub(super) struct Script {
    moves: [Move; CAPACITY],
    /// For each r, how many moves to follow after a game that ends with r gaps of 1.
    lengths: [u16; MAX_REACH + 1],
}

static CLASSIC: Script = Script::new(Gaps::CLASSIC, u64::MAX);

/// The script that a cursor follows. Both kinds hold a pointer, so reading one takes no branch.
#[derive(Clone)]
pub(super) enum AnyScript {
    Classic(&'static Script),
    Variant(Box<Script>),
}

impl Default for AnyScript {
    fn default() -> AnyScript {
        AnyScript::Classic(&CLASSIC)
    }
}

impl Deref for AnyScript {
    type Target = Script;

    #[inline]
    fn deref(&self) -> &Script {
        match self {
            AnyScript::Classic(script) => script,
            AnyScript::Variant(script) => script,
        }
    }
}

impl Script {
    /// Plays out the first games of a variant, and notes the moves between them.
    pub(super) const fn new(gaps: Gaps, n: u64) -> Script {
        let mut script = Script {
            moves: [Move { raised: 0, tail: 0 }; CAPACITY],
            lengths: [0; MAX_REACH + 1],
        };
        let reach = if n < MAX_REACH as u64 {
            n as usize
        } else {
            MAX_REACH
        };
        // `calls[0]` is the 0 that comes before the first call.
        let (mut calls, mut last, mut moves) = ([0; MAX_REACH + 1], 0, 0);
        loop {
            while calls[last] < reach as u64 {
                calls[last + 1] = calls[last] + 1;
                last += 1;
            }
            while last > 0 && !gaps.can_raise(reach as u64, calls[last - 1], calls[last]) {
                last -= 1;
            }
            if last == 0 || moves == CAPACITY {
                break;
            }
            calls[last] += gaps.players;
            let raised = reach + 1 - last;
            script.moves[moves] = Move {
                raised: raised as u8,
                tail: (reach as u64 + 1 - calls[last]) as u8,
            };
            moves += 1;
        }
        // The moves for r end just before the first one that reaches further back than r.
        let (mut r, mut length) = (0, 0);
        while r <= MAX_REACH {
            while length < moves && script.moves[length].raised as usize <= r {
                length += 1;
            }
            // A script that was cut short stops at the greatest r for which it is whole.
            script.lengths[r] = match length {
                CAPACITY => script.lengths[r - 1],
                _ => length as u16,
            };
            r += 1;
        }
        script
    }

    /// How many moves to follow after a game that ends with this many gaps of 1.
    #[inline]
    pub(super) fn length_after(&self, gaps_of_one: usize) -> usize {
        self.lengths[gaps_of_one.min(MAX_REACH)].into()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Move {
        self.moves[index % CAPACITY]
    }
}
