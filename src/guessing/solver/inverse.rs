//! The inverse of the basis matrix, in floats.
//!
//! A pivot changes the inverse by a matrix of rank one: a column vector times a row vector.
//! Subtracting that at once would stream the whole inverse through the cache for two operations an
//! entry. So updates wait in a list, which every product with the inverse takes into account, and
//! a whole batch of them is applied in one pass.

use super::vectors::{add_columns, add_multiple, dots, nonzero};
use crate::Error;
use crate::arith::{Buffer, vectorised};
use crate::solve::Meter;

/// The number of updates that are applied together.
const BATCH: usize = 24;

/// A tile is the rectangle of entries that is held in registers while a batch is applied.
const TILE_ROWS: usize = 8;
const TILE_COLUMNS: usize = 4;

/// A pivot smaller than this is taken for zero.
pub(super) const LEAST_PIVOT: f64 = 1e-7;

/// The matrix `base − Σ left × rightᵀ`, summed over the pending updates.
#[derive(Default)]
pub(super) struct Inverse {
    size: usize,
    /// The distance between columns. It is an odd number of cache lines, so that the entries of a
    /// row do not compete for the same few places in the cache.
    stride: usize,
    /// Column by column, padded with zeros to whole tiles.
    base: Buffer<f64>,
    /// The two vectors of each pending update, `stride` apart.
    lefts: Buffer<f64>,
    rights: Buffer<f64>,
    pending: usize,
}

impl Inverse {
    /// Inverts the square matrix with these columns. `None` if it looks singular.
    ///
    /// It starts from the identity matrix, and brings in the columns by one pivot each.
    pub(super) fn new(columns: &[Vec<i32>], meter: &mut Meter) -> Result<Option<Inverse>, Error> {
        let size = columns.len();
        let stride = (size.div_ceil(TILE_ROWS) | 1) * TILE_ROWS;
        let mut inverse = Inverse {
            size,
            stride,
            base: Buffer::zeroed(stride * size.next_multiple_of(TILE_COLUMNS)),
            lefts: Buffer::zeroed(stride * BATCH),
            rights: Buffer::zeroed(stride * BATCH),
            pending: 0,
        };
        (0..size).for_each(|i| inverse.base[i * stride + i] = 1.0);

        // Sparse columns go first, which keeps rounding errors small.
        let mut order: Vec<usize> = (0..size).collect();
        order.sort_by_cached_key(|&j| columns[j].iter().filter(|&&x| x != 0).count() as u64);
        let mut free: Vec<usize> = (0..size).collect();
        let mut row_of_column = vec![0; size];
        for j in order {
            meter.spend((size * size) as u64 / 8)?;
            let image = inverse.times(&nonzero(&columns[j]));
            let magnitude = |i: usize| image[free[i]].abs();
            let largest = (0..free.len()).max_by(|&a, &b| magnitude(a).total_cmp(&magnitude(b)));
            let Some(largest) = largest.filter(|&i| magnitude(i) >= LEAST_PIVOT) else {
                return Ok(None);
            };
            let row = free.swap_remove(largest);
            let mut new_row = inverse.combine_rows(&[(row, 1.0)]);
            new_row.iter_mut().for_each(|x| *x /= image[row]);
            inverse.pivot(&image, &new_row, Some(row));
            row_of_column[j] = row;
        }

        // Each column took whichever row gave the largest pivot, so the rows are out of order.
        inverse.apply_pending();
        let mut unsorted = vec![0.0; stride];
        for column in inverse.base.chunks_exact_mut(stride) {
            unsorted.copy_from_slice(column);
            for (entry, &row) in column.iter_mut().zip(&row_of_column) {
                *entry = unsorted[row];
            }
        }
        Ok(Some(inverse))
    }

    /// The product with the column vector that has these [`nonzero`] entries.
    pub(super) fn times(&self, terms: &[(usize, f64)]) -> Vec<f64> {
        let mut product = Buffer::zeroed(self.stride);
        add_columns(&mut product, &self.base, terms);
        add_columns(
            &mut product,
            &self.lefts,
            &self.corrections(terms, &self.rights),
        );
        product[..self.size].to_vec()
    }

    /// The sum of the given multiples of rows.
    pub(super) fn combine_rows(&self, terms: &[(usize, f64)]) -> Vec<f64> {
        let mut sum = Buffer::zeroed(self.stride);
        dots(terms, &self.base, self.stride, &mut sum[..self.size]);
        add_columns(
            &mut sum,
            &self.rights,
            &self.corrections(terms, &self.lefts),
        );
        sum[..self.size].to_vec()
    }

    /// For each pending update, its index and minus the dot product of `terms` with its vector.
    fn corrections(&self, terms: &[(usize, f64)], vectors: &[f64]) -> Vec<(usize, f64)> {
        let mut products = [0.0; BATCH];
        let products = &mut products[..self.pending];
        dots(terms, vectors, self.stride, products);
        products.iter().map(|x| -x).enumerate().collect()
    }

    /// Subtracts `left × rightᵀ`, except that the row `replaced` becomes `right`.
    pub(super) fn pivot(&mut self, left: &[f64], right: &[f64], replaced: Option<usize>) {
        let start = self.pending * self.stride;
        self.lefts[start..][..self.size].copy_from_slice(left);
        self.rights[start..][..self.size].copy_from_slice(right);
        if let Some(row) = replaced {
            for matrix in [&mut self.base, &mut self.lefts] {
                let columns = matrix.chunks_exact_mut(self.stride);
                columns.for_each(|column| column[row] = 0.0);
            }
            self.lefts[start + row] = -1.0;
        }
        self.pending += 1;
        if self.pending == BATCH {
            self.apply_pending();
        }
    }

    fn apply_pending(&mut self) {
        let (stride, count) = (self.stride, std::mem::take(&mut self.pending));
        if count == 0 {
            return;
        }
        // The factors are copied into the order in which the tiles read them.
        let mut lefts = Buffer::zeroed(stride * count);
        let lefts = lefts.as_chunks_mut::<TILE_ROWS>().0;
        for (update, left) in self.lefts.chunks_exact(stride).take(count).enumerate() {
            for (tile, part) in left.as_chunks().0.iter().enumerate() {
                lefts[tile * count + update] = *part;
            }
        }
        let mut rights: Vec<[f64; TILE_COLUMNS]> = Vec::with_capacity(count);
        let strips = self.base.chunks_exact_mut(stride * TILE_COLUMNS);
        for (strip, columns) in strips.enumerate() {
            let pending = self.rights.chunks_exact(stride).take(count);
            rights.clear();
            rights.extend(pending.map(|right| right.as_chunks().0[strip]));
            vectorised(
                #[inline(always)]
                || {
                    for (tile, lefts) in lefts.chunks_exact(count).enumerate() {
                        subtract_tile(&mut columns[tile * TILE_ROWS..], stride, lefts, &rights);
                    }
                },
            );
        }
    }
}

/// Subtracts `Σ left × rightᵀ` from the tile at the start of `entries`. The sums stay in registers.
#[inline(always)]
fn subtract_tile(
    entries: &mut [f64],
    stride: usize,
    lefts: &[[f64; TILE_ROWS]],
    rights: &[[f64; TILE_COLUMNS]],
) {
    let mut sums = [[0.0; TILE_ROWS]; TILE_COLUMNS];
    for (left, right) in lefts.iter().zip(rights) {
        for (sum, &factor) in sums.iter_mut().zip(right) {
            add_multiple(sum, factor, left);
        }
    }
    for (column, sum) in sums.iter().enumerate() {
        add_multiple(&mut entries[column * stride..][..TILE_ROWS], -1.0, sum);
    }
}
