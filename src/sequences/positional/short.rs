//! Numerals whose value fits a `u128`, from a table of weights.

use alloc::vec::Vec;

/// The most weights in the table. Only a long recurrence that grows slowly has more that would fit.
const MAX_WEIGHTS: usize = 4096;

/// The weights from G(0) on that fit a `u128`.
#[derive(Clone, Debug)]
pub(super) struct ShortWeights {
    pub(super) weights: Vec<u128>,
    /// Numbers up to this one need no other weights.
    greatest_number: u128,
}

impl ShortWeights {
    /// `nonzero` has each (i, cᵢ) with cᵢ above 0.
    pub(super) fn new(coefficients: &[u32], nonzero: &[(usize, u32)]) -> ShortWeights {
        let mut weights: Vec<u128> = Vec::with_capacity(192);
        let greatest_number = loop {
            let place = weights.len();
            let mut terms = nonzero.iter().take_while(|&&(lag, _)| lag <= place);
            let next = terms.try_fold(u128::from(place < coefficients.len()), |sum, &(lag, c)| {
                sum.checked_add(weights[place - lag].checked_mul(c.into())?)
            });
            match next {
                None => break u128::MAX,
                Some(next) if place == MAX_WEIGHTS => break next - 1,
                Some(next) => weights.push(next),
            }
        };
        ShortWeights {
            weights,
            greatest_number,
        }
    }

    /// The weights up to `x`, if the table has them all.
    #[inline]
    pub(super) fn up_to(&self, x: u128) -> Option<&[u128]> {
        let places = self.weights.partition_point(|&weight| weight <= x);
        (x <= self.greatest_number).then(|| &self.weights[..places])
    }

    /// The value of these (place, digit), if the table has their weights and the sum fits.
    pub(super) fn value(&self, digits: &[(u64, u32)], lowest: u64) -> Option<u128> {
        digits.iter().try_fold(0u128, |sum, &(place, digit)| {
            let weight = self.weights.get(usize::try_from(place - lowest).ok()?)?;
            sum.checked_add(weight.checked_mul(digit.into())?)
        })
    }
}
