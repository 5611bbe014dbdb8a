//! Ranks by divide and conquer, in time near linear in n.
//!
//! Name a call by the numbers that are left after it, so that a game runs from n down to 0. Cut
//! those numbers into *stretches*. With d the longest step, a path down a stretch *lands* on one of
//! the d numbers just below it. Those are its *landing*. The ways to finish from inside the
//! stretch follow by the recurrence from the ways in the landing, which we call its *values*.
//!
//! The paths that come before a given one add to its rank the value of where they land. So it is
//! enough to know how many land on each number, which we call a *tally*. For steps of 1 and 2, the
//! stretch 4, 3 has the landing 1, 2. The paths from 4 are 3 2, then 3 1, then 2. The last one has
//! the tally 1, 1, and so adds a(1) + a(2) to the rank.
//!
//! Read a tally as a polynomial. To carry it h numbers further down is to multiply it by x^h, and to
//! reduce it by the rule x^d = Σ x^(d − s). That joins the tallies of a stretch's two halves.
//!
//! To unrank, the path down a short stretch needs only the top bits of the rank and the values. We
//! round the rank down and the values up, which finds the right path or one a little before it.
//! Its tally gives the exact rest of the rank, and the path moves on while that rest is too large.

use alloc::{vec, vec::Vec};

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use crate::arith::mul_signed;
use crate::arith::polynomial::add_packed_product;
use crate::puzzle::methods::growth::bits_per_number;
use crate::puzzle::methods::{Cell, Guide};
use crate::puzzle::rules::Run;

/// The ways gain about this many bits over a stretch that is not halved again.
pub(super) const LEAF_BITS: u32 = 1024;

/// One number for each place in a landing, the lowest first.
type Landing = Vec<BigInt>;

/// A stretch of level l has `leaf`·2^l numbers. Its *base* is the top of its landing.
struct Halves {
    steps: Vec<u64>,
    order: usize,
    bits_per_number: f64,
    leaf: u64,
    /// For each level but the top one, x to the length of a stretch, reduced.
    powers: Vec<Landing>,
}

/// The rank of the first game that starts with `opening`, whose steps are among these.
pub(super) fn rank(steps: &[Run], n: u64, opening: &[u64]) -> BigUint {
    let (halves, mut passed, mut previous) = (Halves::new(steps, n), Vec::new(), 0);
    for &call in opening {
        let shorter = (halves.steps.iter()).take_while(|&&step| previous + step < call);
        passed.extend(shorter.map(|step| n - previous - step));
        previous = call;
    }
    // In the lowest landing, only the top number, 0, has a way to finish.
    let tally = halves.tally(halves.powers.len(), 0, &passed).pop();
    tally.unwrap_or_default().into_parts().1
}

/// The game with this rank, which is below the count.
pub(super) fn unrank(steps: &[Run], n: u64, rank: &BigUint, guide: &Guide) -> Vec<u64> {
    let halves = Halves::new(steps, n);
    let mut values = vec![BigInt::ZERO; halves.order];
    values[halves.order - 1] = BigInt::ONE;
    let mut path = Path {
        calls: Vec::new(),
        n,
        guide,
    };
    let (level, mut rank) = (halves.powers.len(), rank.clone().into());
    halves.descend(level, 0, &values, &mut rank, &mut path);
    path.calls
}

impl Halves {
    fn new(runs: &[Run], n: u64) -> Halves {
        let steps: Vec<u64> = runs.iter().flat_map(|run| run.steps()).collect();
        let (order, bits_per_number) = (steps[steps.len() - 1] as usize, bits_per_number(runs, 30));
        let longest_leaf = ((f64::from(LEAF_BITS) / bits_per_number) as u64).min(1 << 14);
        let leaves = (n.div_ceil(longest_leaf.max(4 * order as u64))).next_power_of_two();
        let mut halves = Halves {
            steps,
            order,
            bits_per_number,
            leaf: n.div_ceil(leaves),
            powers: Vec::new(),
        };
        for _ in 0..leaves.ilog2() {
            let power = match halves.powers.last() {
                Some(half) => halves.carried(half, half),
                None => {
                    let mut power = vec![BigInt::ZERO; halves.leaf as usize + order];
                    power[halves.leaf as usize] = BigInt::ONE;
                    halves.reduced(power)
                }
            };
            halves.powers.push(power);
        }
        halves
    }

    /// Sends the paths on each number above the landing along every step, until all have landed.
    fn reduced(&self, mut paths: Vec<BigInt>) -> Landing {
        while paths.len() > self.order {
            let here = paths.pop().unwrap_or_default();
            let top = paths.len();
            for &step in &self.steps {
                paths[top - step as usize] += &here;
            }
        }
        paths.shrink_to_fit();
        paths
    }

    fn carried(&self, tally: &[BigInt], power: &[BigInt]) -> Landing {
        self.reduced(product(tally, power, 0, 2 * self.order - 1))
    }

    /// The tally of a stretch of this level, from those of its halves.
    fn joined(&self, level: usize, upper: &[BigInt], lower: Landing) -> Landing {
        let carried = self.carried(upper, &self.powers[level - 1]);
        carried.into_iter().zip(lower).map(|(a, b)| a + b).collect()
    }

    /// The tally of the paths from the numbers in `passed`, which descend.
    fn tally(&self, level: usize, base: u64, passed: &[u64]) -> Landing {
        if passed.is_empty() {
            return vec![BigInt::ZERO; self.order];
        }
        if level == 0 {
            let mut paths = vec![BigInt::ZERO; self.leaf as usize + self.order];
            for &number in passed {
                paths[self.place(base, number)] = BigInt::ONE;
            }
            return self.reduced(paths);
        }
        let middle = base + (self.leaf << (level - 1));
        let (upper, lower) = passed.split_at(passed.partition_point(|&number| number > middle));
        let upper = self.tally(level - 1, middle, upper);
        self.joined(level, &upper, self.tally(level - 1, base, lower))
    }

    /// Where `number` stands, counted from the bottom of the landing under `base`.
    fn place(&self, base: u64, number: u64) -> usize {
        (number + self.order as u64 - 1 - base) as usize
    }

    /// The values, and then the ways from each of the `more` numbers above them.
    fn extended(&self, values: &[BigInt], more: usize) -> Vec<BigInt> {
        let mut ways = values.to_vec();
        for top in values.len()..values.len() + more {
            let children = (self.steps.iter()).map(|&step| &ways[top - step as usize]);
            ways.push(children.sum());
        }
        ways
    }

    /// Takes `path` down a stretch until it lands, and returns its tally. The `rank` is below the
    /// ways from the end of the path, both on entry and on return.
    fn descend(
        &self,
        level: usize,
        base: u64,
        values: &[BigInt],
        rank: &mut BigInt,
        path: &mut Path,
    ) -> Landing {
        if path.left() <= base {
            return vec![BigInt::ZERO; self.order];
        }
        // Rounding errs by up to 2^dropped for each path, and there are under 2^path_bits of them.
        // So the error stays below the least value. A poor estimate would only cost more moves.
        let numbers = (self.leaf << level) + self.order as u64;
        let path_bits = (numbers as f64 * self.bits_per_number) as u64 + 2;
        let value_bits = values.iter().map(BigInt::bits).filter(|&bits| bits > 0);
        let dropped = value_bits.min().unwrap_or(0).saturating_sub(path_bits + 8);
        if dropped < 64 {
            return self.descend_exactly(level, base, values, rank, path);
        }
        let rounded_up: Landing = values.iter().map(|value| -(-value >> dropped)).collect();
        let mut top_of_rank = &*rank >> dropped;
        let mut tally = self.descend_exactly(level, base, &rounded_up, &mut top_of_rank, path);
        for (paths, value) in tally.iter().zip(values) {
            *rank -= mul_signed(paths, value);
        }
        loop {
            let place = self.place(base, path.left());
            if *rank < values[place] {
                return tally;
            }
            *rank -= &values[place];
            tally[place] += 1u32;
            path.move_on(base);
        }
    }

    /// As [`descend`](Self::descend), with all the bits of the values.
    fn descend_exactly(
        &self,
        level: usize,
        base: u64,
        values: &[BigInt],
        rank: &mut BigInt,
        path: &mut Path,
    ) -> Landing {
        if level == 0 {
            return self.descend_leaf(base, values, rank, path);
        }
        // Each value of the upper half is the power's dot product with d neighbouring ways.
        let reversed: Landing = self.powers[level - 1].iter().rev().cloned().collect();
        let ways = self.extended(values, self.order - 1);
        let upper_values = product(&reversed, &ways, self.order - 1, self.order);
        let middle = base + (self.leaf << (level - 1));
        let upper = self.descend(level - 1, middle, &upper_values, rank, path);
        let lower = self.descend(level - 1, base, values, rank, path);
        // No rounding is checked at the very end of the game, so no tally is needed there.
        match base {
            0 => lower,
            _ => self.joined(level, &upper, lower),
        }
    }

    fn descend_leaf(
        &self,
        base: u64,
        values: &[BigInt],
        rank: &mut BigInt,
        path: &mut Path,
    ) -> Landing {
        let ways = self.extended(values, (path.left() - base) as usize);
        let mut passed = Vec::new();
        while path.left() > base {
            let (left, here) = (path.left(), self.place(base, path.left()));
            for &step in &self.steps {
                let ways = &ways[here - step as usize];
                if *rank < *ways {
                    path.calls.push(path.n - (left - step));
                    break;
                }
                if !ways.is_zero() {
                    *rank -= ways;
                    passed.push(left - step);
                }
            }
        }
        self.tally(0, base, &passed)
    }
}

/// The coefficients of a·b, from that of x^first on.
fn product(a: &[BigInt], b: &[BigInt], first: usize, length: usize) -> Vec<BigInt> {
    let mut product = vec![BigInt::ZERO; length];
    add_packed_product(&mut product, first, a, b);
    product
}

/// The calls of a game so far.
struct Path<'a> {
    calls: Vec<u64>,
    n: u64,
    guide: &'a Guide,
}

impl Path<'_> {
    /// The automaton of steps alone has one state.
    fn last(&self) -> Cell {
        let call = self.calls.last().map_or(0, |&call| call as u32);
        Cell { state: 0, call }
    }

    fn left(&self) -> u64 {
        self.n - u64::from(self.last().call)
    }

    /// Moves to the next path in order that lands under `base` and leads to a game.
    fn move_on(&mut self, base: u64) {
        let mut next = None;
        while next.is_none() {
            let call = self.calls.pop().expect("the rank is below the count");
            next = self.guide.next_child(self.last(), call as u32 + 1);
        }
        while let Some(cell) = next {
            self.calls.push(cell.call.into());
            next = self.guide.first_child(cell).filter(|_| self.left() > base);
        }
    }
}
