//! A value for each cell at some consecutive calls.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::graph::{Band, Cell, Graph};

#[derive(Clone)]
pub(super) struct Block<V> {
    pub(super) calls: Range<u32>,
    /// For each state, its band among those calls, and where the values of that band start. A band
    /// with no such call stands as the call 0 alone, which is no cell's child.
    pub(super) rows: Vec<(Band, usize)>,
    pub(super) values: Vec<V>,
}

impl<V: Clone + Default> Block<V> {
    pub(super) fn new(graph: &Graph, calls: Range<u32>) -> Block<V> {
        let mut cells = 0;
        let rows = Vec::from_iter(graph.bands.iter().map(|band| {
            let (band, start) = (band.within(&calls), cells);
            cells += band.map_or(0, |band| band.len());
            (band.unwrap_or(Band::new(0, 0, 1)), start)
        }));
        Block {
            calls,
            rows,
            values: vec![V::default(); cells],
        }
    }

    /// Where the value of `cell` stands.
    #[inline]
    pub(super) fn place(&self, cell: Cell) -> usize {
        let (band, start) = &self.rows[cell.state as usize];
        start + band.index(cell.call)
    }

    pub(super) fn set(&mut self, cell: Cell, value: V) {
        let place = self.place(cell);
        self.values[place] = value;
    }
}
