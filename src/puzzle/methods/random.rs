//! Ranks and subsets, drawn with exactly even chances.

use alloc::vec::Vec;

use num_bigint::{BigRng010, BigUint};
use num_traits::Zero;
use rand::Rng;
use rand::distr::{Distribution, Uniform};

/// A rank, unless the count is 0.
pub(crate) fn rank_below(count: &BigUint, rng: &mut dyn Rng) -> Option<BigUint> {
    (!count.is_zero()).then(|| rng.random_biguint_below(count))
}

/// `size` ≤ bound/2 different numbers below `bound`, in descending order.
///
/// Repeats are drawn again. That favours no number over another, so all subsets are equally likely.
pub(super) fn descending_subset(bound: u64, size: u64, rng: &mut dyn Rng) -> Vec<u64> {
    let size = size as usize;
    let mut subset = Vec::with_capacity(size + 1);
    // `Uniform` rejects where `random_range` would accept a slight bias.
    if let Ok(numbers) = Uniform::new(0, bound) {
        while subset.len() < size {
            subset.resize_with(size, || numbers.sample(rng));
            // The stable sort merges the new draws into those that are already in order.
            subset.sort_by(|a, b| b.cmp(a));
            subset.dedup();
        }
    }
    subset
}
