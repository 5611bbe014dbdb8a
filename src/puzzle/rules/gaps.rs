//! The rules of a variant, in the form that the algorithms use.
//!
//! The *gap* before a call is its distance from the call before it, or from 0. The user's docs call
//! it a step. With m players a gap is one of 1, 1 + m, 1 + 2m, …. We read the gap 1 + jm as j
//! *skips*, each of which passes over m numbers, and then a call. With 3 players, the game 1 8 9 has
//! the gaps 1, 7, 1, and so makes 0, 2 and 0 skips.

use super::Run;

/// The gaps that the games up to one n may have.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Gaps {
    pub(crate) players: u64,
    /// The most skips before one call, or `None` if no game up to n could break the bound.
    pub(crate) most_skips: Option<u64>,
}

impl Gaps {
    pub(crate) const CLASSIC: Gaps = Gaps {
        players: 2,
        most_skips: None,
    };

    /// The gaps of at most `longest`. A bound that no gap up to n breaks is dropped.
    #[inline]
    pub(crate) fn new(players: u64, longest: u64, n: u64) -> Gaps {
        let is_bound = n.saturating_sub(longest) > 0;
        let most_skips = is_bound.then(|| (longest - 1) / players);
        Gaps {
            players,
            most_skips: most_skips.filter(|&most| most < (n - 1) / players),
        }
    }

    /// The longest gap that is allowed, or `u64::MAX` if there is no bound.
    pub(crate) const fn longest(self) -> u64 {
        match self.most_skips {
            Some(skips) => 1 + self.players * skips,
            None => u64::MAX,
        }
    }

    /// The gaps up to n, of which there are none for n = 0.
    pub(crate) fn run(self, n: u64) -> Option<Run> {
        Run::new(1, self.longest().min(n), self.players)
    }

    /// The order of the recurrence that the counts obey.
    pub(crate) fn order(self) -> u64 {
        self.most_skips.map_or(self.players, |_| self.longest())
    }

    /// The shortest gap that the bound forbids.
    pub(crate) fn first_forbidden(self) -> Option<u64> {
        self.most_skips.map(|_| self.longest() + self.players)
    }

    /// Whether no skip is possible, so that 1, 2, …, n is the only game.
    pub(crate) fn allow_one_game(self, n: u64) -> bool {
        n <= self.players || self.most_skips == Some(0)
    }

    /// Whether `call`, which follows `previous`, could have been made with one more skip.
    #[inline]
    pub(crate) const fn can_raise(self, n: u64, previous: u64, call: u64) -> bool {
        n - call >= self.players && call - previous < self.longest()
    }

    /// The least call after `previous` from which `calls_after` more calls can still reach n.
    #[inline]
    pub(crate) fn least_call(self, n: u64, previous: u64, calls_after: u64) -> u64 {
        let reach = calls_after.saturating_mul(self.longest());
        (previous + 1).max(n.saturating_sub(reach))
    }
}
