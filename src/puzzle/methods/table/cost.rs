//! What a table takes in time and in memory.

use super::checkpoints::Intervals;
use super::graph::Graph;
use crate::Error;
use crate::arith::estimate::binomial_bits;
use crate::limits::{MAX_RESULT_BITS, check_work};
use crate::puzzle::methods::growth::most_bits;
use crate::puzzle::methods::work::{check_operations, product, words};
use crate::puzzle::rules::Description;

/// Unranking makes more sweeps rather than hold more than this: 384 MiB on a 64-bit target.
const CHECKPOINT_BITS: u64 = MAX_RESULT_BITS / 4 * 3;
const MOST_LEVELS: u32 = 4;

/// Counts of up to this many bits are below the cap of every table.
pub(super) const SHORT_BITS: u128 = 99;

/// Upper estimates of the bits in the count, and of the mean bits in the ways from cells that are
/// spread evenly over the calls.
#[derive(Clone, Copy, Default)]
pub(super) struct Bits {
    most: u128,
    pub(super) mean: u128,
}

impl Bits {
    /// For the games of `least` to `most` calls, up to any n that is not above the set's.
    pub(super) fn new(set: &Description, least: u64, most: u64) -> Bits {
        let (n, restrictions) = (set.base.n, &set.restrictions);
        // A game is fixed by which numbers it calls, of those that are neither required nor banned.
        // It is also fixed by its length and the order of its calls and skips. Each gives a bound.
        let named = restrictions.required.len() + restrictions.banned.len();
        let mut by_choices = u128::from(n.saturating_sub(named as u64)) + 1;
        if by_choices > SHORT_BITS && (least > 2 || most < n) {
            let skips = (n - least) / set.base.gaps.players;
            let of_length = u128::from((most - least + 1).ilog2()) + 1;
            by_choices = by_choices.min(of_length + binomial_bits(most - 1, skips));
        }
        let by_growth = most_bits(set.steps(), n);
        Bits {
            most: by_growth.min(by_choices),
            mean: (by_growth / 2).min(by_choices),
        }
    }
}

/// A long number also has its place in a list, and the allocator's header.
pub(super) fn stored(bits: u128) -> u128 {
    320 + bits
}

#[derive(Clone, Copy)]
pub(crate) struct Cost {
    /// The word operations of one sweep.
    pub(crate) sweep: u128,
    /// The word operations of one rank, if the whole table is kept.
    pub(crate) lookup: u128,
    /// The bits of the whole table, and of the windows of a sweep.
    pub(crate) whole_bits: u128,
    window_bits: u128,
    cells: u128,
    pub(super) bits: Bits,
    states: u32,
    calls: u32,
}

impl Cost {
    pub(super) fn new(graph: &Graph, mut bits: Bits) -> Cost {
        let (mut cells, mut twice_left) = (0, 0);
        for band in &graph.bands {
            cells += band.len() as u128;
            twice_left += band.len() as u128 * u128::from(2 * graph.n - band.first - band.last);
        }
        // If the cells crowd at the low calls, more numbers are left and so the ways are longer.
        let mean = bits.mean * twice_left / (cells * u128::from(graph.n));
        bits.mean = mean.clamp(bits.mean, bits.most);
        let windows = graph.sums.windows.iter();
        let held: u128 = windows.map(|window| u128::from(window.size)).sum();
        Cost {
            window_bits: (held * stored(bits.most)).min(held.max(cells) * stored(bits.mean)),
            states: graph.bands.len() as u32,
            ..Cost::of_cells(graph.n.into(), cells, graph.sums.additions(), bits)
        }
    }

    /// The cost of a table, but for the memory of a sweep.
    pub(super) fn of_cells(n: u64, cells: u128, additions: u128, bits: Bits) -> Cost {
        let is_short = bits.most <= SHORT_BITS;
        Cost {
            sweep: product(&[additions, words(bits.mean)]),
            lookup: u128::from(n) * if is_short { 4 } else { words(bits.mean) } / 2,
            whole_bits: product(&[cells, if is_short { 128 } else { stored(bits.mean) }]),
            window_bits: 0,
            cells,
            bits,
            states: 0,
            calls: n as u32 + 1,
        }
    }

    /// Whether the whole table takes at most 64 MiB.
    pub(crate) fn is_small(self) -> bool {
        self.whole_bits <= 1 << 29
    }

    /// Whether a sweep and a `BigUint` for every cell fit the limit on memory together.
    pub(super) fn holds_every_number(self) -> bool {
        self.cells * stored(self.bits.mean) + self.window_bits <= MAX_RESULT_BITS.into()
    }

    /// Whether to unrank with no table in hand holds less than the table would.
    pub(crate) fn gains_by_checkpoints(self) -> bool {
        self.checkpoints().1 < self.whole_bits
    }

    /// Whether to fill the table takes no longer than two sweeps. Fresh memory is several times as
    /// slow as an addition, which tells once the numbers are long and take more than 16 MiB.
    fn is_quick_to_fill(self) -> bool {
        self.whole_bits <= 1 << 27 || (self.is_small() && self.bits.mean <= 1024)
    }

    /// Refuses a table whose sweeps would take too long or hold too much.
    pub(crate) fn check_sweep(self) -> Result<(), Error> {
        check_operations(self.sweep)?;
        check_work("bits of tables", self.window_bits, MAX_RESULT_BITS)
    }

    /// Refuses also one that would hold too much to unrank.
    pub(crate) fn check(self) -> Result<(), Error> {
        self.check_sweep()?;
        check_work("bits of tables", self.checkpoints().1, MAX_RESULT_BITS)
    }

    /// The intervals between checkpoints, and the bits that those and a block hold.
    ///
    /// With L levels of p parts each, a block has n/p^L calls. The memory is least when it is as
    /// large as the checkpoints of one level. Each level costs one more sweep.
    pub(super) fn checkpoints(self) -> (Intervals, u128) {
        let intervals = |parts, block_calls| Intervals {
            parts,
            block_calls,
            bits: if block_calls < self.calls {
                self.bits.most
            } else {
                self.bits.mean
            },
        };
        let mut best = (intervals(2, self.calls), self.whole_bits);
        let call_bits = u128::from(self.states) * stored(self.bits.most);
        let ratio = f64::from(self.calls) * call_bits as f64 / self.window_bits.max(1) as f64;
        for levels in 1..=MOST_LEVELS {
            if self.is_quick_to_fill() || (levels > 1 && best.1 <= CHECKPOINT_BITS.into()) {
                break;
            }
            let parts = (libm::pow(ratio, 1.0 / f64::from(levels + 1)) as u32).max(2);
            let block_calls = self.calls.div_ceil(parts.saturating_pow(levels));
            let bits = product(&[levels.into(), parts.into(), self.window_bits])
                .saturating_add(product(&[block_calls.into(), call_bits]));
            if bits < best.1 {
                best = (intervals(parts, block_calls), bits);
            }
        }
        best
    }
}
