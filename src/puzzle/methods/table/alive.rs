//! A set of cells, at one bit each, that finds the next member along a run of steps in constant time.

use alloc::{vec, vec::Vec};

use num_integer::Integer;

use super::graph::{Band, Cell, Graph};

#[derive(Clone)]
pub(super) struct Alive {
    rows: Vec<Row>,
    bits: Vec<u64>,
    /// For each word of `bits`, the next later one that is not zero.
    next_words: Vec<u32>,
}

/// The bits of one state. A run of steps meets only every so many calls of a band, so those come
/// together in a *lane*. In the classic puzzle the even calls come first, and then the odd ones.
#[derive(Clone)]
struct Row {
    band: Band,
    start: usize,
    lanes: u32,
    lane_length: u32,
}

impl Row {
    #[inline]
    fn place(&self, call: u32) -> usize {
        let index = self.band.index(call) as u32;
        self.start + (index % self.lanes * self.lane_length + index / self.lanes) as usize
    }
}

impl Alive {
    pub(super) fn new(graph: &Graph) -> Alive {
        let spacing = graph.spacing;
        let mut cells = 0;
        let rows = graph.bands.iter().map(|&band| {
            let lanes = (spacing / spacing.gcd(&band.difference)).min(band.len() as u32);
            let (start, lane_length) = (cells, (band.len() as u32).div_ceil(lanes));
            cells += (lanes * lane_length) as usize;
            Row {
                band,
                start,
                lanes,
                lane_length,
            }
        });
        let rows = rows.collect();
        // One more word, which is not zero, ends every search.
        let mut bits = vec![0; cells.div_ceil(64) + 1];
        bits[cells.div_ceil(64)] = 1;
        Alive {
            rows,
            bits,
            next_words: Vec::new(),
        }
    }

    pub(super) fn insert(&mut self, cell: Cell) {
        let place = self.rows[cell.state as usize].place(cell.call);
        self.bits[place / 64] |= 1 << (place % 64);
    }

    /// The set, ready for searches.
    pub(super) fn finished(mut self) -> Alive {
        self.next_words = vec![0; self.bits.len()];
        for word in (1..self.bits.len()).rev() {
            self.next_words[word - 1] = match self.bits[word] {
                0 => self.next_words[word],
                _ => word as u32,
            };
        }
        self
    }

    /// The least call of a member in the lane of `cell`, from its own on, or else a call past its band.
    #[inline]
    pub(super) fn next_call(&self, cell: Cell) -> u32 {
        let row = &self.rows[cell.state as usize];
        let place = row.place(cell.call);
        let distance = match self.bits[place / 64] >> (place % 64) {
            0 => {
                let word = self.next_words[place / 64] as usize;
                64 * word + self.bits[word].trailing_zeros() as usize - place
            }
            later => later.trailing_zeros() as usize,
        };
        cell.call + distance.min(row.lane_length as usize) as u32 * row.lanes * row.band.difference
    }
}
