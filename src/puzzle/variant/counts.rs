//! The counts of a variant in turn, by a(n) = a(n − 1) + a(n − m) − a(n − f), where f is the first
//! forbidden gap. A sliding window holds the counts that this reads.

use alloc::collections::VecDeque;

use num_bigint::BigUint;

use crate::puzzle::rules::Gaps;

/// The counts as far as a(`latest`).
#[derive(Clone, Debug)]
pub(super) struct Counts {
    players: u64,
    forbidden: Option<u64>,
    pub(super) latest: u64,
    /// The last m counts at first, and the last f from n = f on.
    window: VecDeque<BigUint>,
}

impl Counts {
    pub(super) fn new(gaps: Gaps) -> Counts {
        Counts {
            players: gaps.players,
            forbidden: gaps.first_forbidden(),
            latest: 0,
            window: VecDeque::new(),
        }
    }

    /// How many counts are held when the latest is a(n).
    pub(super) fn window_size(&self, n: u64) -> u64 {
        (self.forbidden.filter(|&gap| gap <= n)).unwrap_or(self.players.min(n))
    }

    /// Goes on from a(n), which `count` must give with the counts just before it.
    pub(super) fn jump_to(&mut self, n: u64, count: impl Fn(u64) -> BigUint) {
        (self.window, self.latest) = ((n + 1 - self.window_size(n)..=n).map(count).collect(), n);
    }

    /// The number of games up to an n that is not below the latest.
    pub(super) fn step_to(&mut self, n: u64) -> BigUint {
        while self.latest < n {
            self.step();
        }
        self.window.back().cloned().unwrap_or_default()
    }

    fn step(&mut self) {
        self.latest += 1;
        let (n, players) = (self.latest, self.players as usize);
        if n <= self.players {
            return self.window.push_back(BigUint::ONE);
        }
        if self.forbidden == Some(n) {
            // The counts so far are found again, so that a bound that is never met costs no memory.
            let mut unbounded = Counts::new(Gaps::new(self.players, n, n));
            self.window = (0..n).map(|n| unbounded.step_to(n.max(1))).collect();
        }
        // The oldest count is a(n − m) or a(n − f), and turns into a(n) in place.
        let mut oldest = self.window.pop_front().expect("the window is full");
        match self.window.back() {
            None => oldest <<= 1,
            Some(before) if self.window.len() < players => oldest += before,
            Some(before) => oldest = before - oldest + &self.window[self.window.len() - players],
        }
        self.window.push_back(oldest);
    }
}
