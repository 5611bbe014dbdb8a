//! Values of [T](super), from a window or by inclusion–exclusion, and their use to rank or unrank
//! one gap of a game.

use num_bigint::BigUint;

use super::inclusion_exclusion;
use super::window::Window;
use crate::Error;
use crate::puzzle::methods::work::check_operations;

/// A source of values of T for one J.
#[derive(Clone)]
pub(crate) struct Counter {
    most: u64,
    /// Without a window, each value is found afresh by inclusion–exclusion.
    window: Option<Window>,
}

impl Counter {
    pub(super) fn new(most: u64, use_window: bool) -> Counter {
        let window = use_window.then(|| Window::new(most));
        Counter { most, window }
    }

    /// The cheaper way to count the games of each length up to n, unless both are too slow.
    /// The counts have up to `bits` bits.
    pub(crate) fn for_all_lengths(
        players: u64,
        most: u64,
        n: u64,
        bits: u128,
    ) -> Result<Counter, Error> {
        let lengths = n / players;
        let window_work = Window::work(n, lengths, most, bits);
        let work_for_each = inclusion_exclusion::work(n, lengths / 2, most, bits);
        let use_window = check_operations(window_work).is_ok()
            && window_work < work_for_each.saturating_mul(lengths.into());
        if !use_window {
            check_operations(work_for_each)?;
        }
        Ok(Counter::new(most, use_window))
    }

    /// T(gaps, skips).
    pub(crate) fn count(&mut self, gaps: u64, skips: u64) -> BigUint {
        let most_in_all = u128::from(gaps) * u128::from(self.most);
        let Some(mirrored) = most_in_all.checked_sub(skips.into()) else {
            return BigUint::ZERO;
        };
        match &mut self.window {
            Some(window) => window.value(gaps, skips).clone(),
            None => {
                inclusion_exclusion::exactly(gaps, mirrored.min(skips.into()) as u64, self.most)
            }
        }
    }

    /// With `skips_left` to share among one gap and the `gaps_after` it, how many ways give that
    /// gap fewer than `skips`.
    pub(super) fn games_passed(&mut self, gaps_after: u64, skips_left: u64, skips: u64) -> BigUint {
        if self.window.is_some() || skips == 0 {
            return (0..skips)
                .map(|fewer| self.count(gaps_after, skips_left - fewer))
                .sum();
        }
        let at_most = |skips| inclusion_exclusion::at_most(gaps_after, skips, self.most);
        at_most(skips_left) - at_most(skips_left - skips)
    }

    /// The skips in the next gap of the game with this `rank`. The games that have fewer skips
    /// there are subtracted from `rank`, which leaves the rank among those that have as many.
    pub(super) fn take_skips(
        &mut self,
        gaps_after: u64,
        skips_left: u64,
        rank: &mut BigUint,
    ) -> u64 {
        let (mut least, mut greatest) = (0, self.most.min(skips_left));
        if self.window.is_some() {
            while least < greatest
                && let passed = self.count(gaps_after, skips_left - least)
                && passed <= *rank
            {
                *rank -= passed;
                least += 1;
            }
            return least;
        }
        // Giving this gap j skips or more leaves at_most(skips_left − j) ways. The game is among
        // those last ways if they are at least as many as its distance from the end.
        let at_most = |skips| inclusion_exclusion::at_most(gaps_after, skips, self.most);
        let mut ways_from_least = at_most(skips_left);
        let from_end = &ways_from_least - &*rank;
        while least < greatest {
            let middle = least.midpoint(greatest) + 1;
            match at_most(skips_left - middle) {
                ways if ways >= from_end => (least, ways_from_least) = (middle, ways),
                _ => greatest = middle - 1,
            }
        }
        *rank = ways_from_least - from_end;
        least
    }
}
