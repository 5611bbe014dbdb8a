//! A *plain* set is all the games of a variant up to n, or all those of one length. Formulas count
//! such a set, and the iterator lists it with no table.

use core::ops::RangeInclusive;

use super::{Gaps, Run};
use crate::error::CallError;

#[derive(Clone, Copy)]
pub(crate) struct Plain {
    pub(crate) gaps: Gaps,
    pub(crate) n: u64,
    pub(crate) length: Option<u64>,
}

impl Plain {
    /// The games of every length.
    pub(crate) const fn all(gaps: Gaps, n: u64) -> Plain {
        Plain {
            gaps,
            n,
            length: None,
        }
    }

    /// The games with the same gaps, but another n and length.
    pub(crate) fn with(self, n: u64, length: Option<u64>) -> Plain {
        let gaps = Gaps::new(self.gaps.players, self.gaps.longest(), n);
        Plain { gaps, n, length }
    }

    /// No game is longer than this.
    pub(crate) fn longest(self) -> u64 {
        self.length.unwrap_or(self.n)
    }

    /// The least and the greatest length that a game might have.
    pub(crate) fn lengths(self) -> (u64, u64) {
        (self.length.unwrap_or(1), self.longest())
    }

    /// The ways to go on after `made` calls that end with `call`, as games on the numbers above it.
    /// A game must have that many calls.
    pub(crate) fn after(self, call: u64, made: u64) -> Plain {
        self.with(self.n - call, self.length.map(|length| length - made))
    }

    /// Checks that each call is legal in its turn. The game need not be over. An error names the
    /// `max_step` that the user gave, which may be above the longest gap.
    #[inline]
    pub(crate) fn check_opening(self, max_step: u64, calls: &[u64]) -> Result<(), CallError> {
        let (n, players, mut previous) = (self.n, self.gaps.players, 0);
        for (index, &call) in calls.iter().enumerate() {
            if call > n {
                return Err(CallError::PastLimit { index, call, n });
            }
            // A first call of 0 has the wrong residue, unless there is only one player.
            if call <= previous && (index > 0 || players == 1) {
                return Err(CallError::NotIncreasing {
                    index,
                    call,
                    previous,
                });
            }
            let gap = call - previous;
            if players == 2 && gap.is_multiple_of(2) {
                return Err(CallError::WrongParity { index, call });
            }
            if players > 2 && gap != 1 && gap % players != 1 {
                return Err(CallError::WrongResidue {
                    index,
                    call,
                    player: (index as u64 % players) as u32 + 1,
                    players: players as u32,
                });
            }
            if gap > max_step {
                return Err(CallError::StepTooLong {
                    index,
                    call,
                    previous,
                    max_step,
                });
            }
            previous = call;
        }
        Ok(())
    }

    /// Whether each call is legal in its turn, and they are not too many.
    #[inline]
    pub(crate) fn allows(self, calls: &[u64]) -> bool {
        calls.len() as u64 <= self.longest()
            && self.check_opening(self.gaps.longest(), calls).is_ok()
    }

    #[inline]
    pub(crate) fn contains(self, calls: &[u64]) -> bool {
        calls.last() == Some(&self.n)
            && self.length.is_none_or(|k| k == calls.len() as u64)
            && self.allows(calls)
    }

    /// The calls that lead to a game after `made` legal calls that end with `last`. The set must not
    /// be empty.
    pub(crate) fn calls_after(self, last: u64, made: u64) -> Option<Run> {
        let (least, greatest) = match self.length {
            _ if last == self.n => return None,
            None => (last + 1, self.n),
            Some(length) => {
                let after = length.checked_sub(made + 1)?;
                (self.gaps.least_call(self.n, last, after), self.n - after)
            }
        };
        let greatest = greatest.min(last.saturating_add(self.gaps.longest()));
        Run::new(least, greatest, self.gaps.players)
    }

    /// For a set of one length that is not empty, and 0 < call < n: the numbers of skips that can
    /// come before `call`. Each skip takes the place of m calls.
    pub(crate) fn skips_before(self, call: u64) -> RangeInclusive<u64> {
        let (gaps, n, length) = (self.gaps, self.n, self.longest());
        let calls_to_cover = |numbers: u64| numbers.div_ceil(gaps.longest());
        // Even with the longest gaps, it takes some calls to reach this one and some more to reach
        // n. That bounds how many calls lead up to this one, and so how many skips.
        let most_calls = length.saturating_sub(calls_to_cover(n - call));
        let least = call.saturating_sub(most_calls).div_ceil(gaps.players);
        least..=(call - calls_to_cover(call)).min(n - length) / gaps.players
    }
}
