//! What a sweep adds up. A *value* is a sum over the ways to finish from a cell.

use core::array;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::arith::modular::Modulus;

pub(super) trait Arithmetic: Copy {
    type Value: Clone + 'static;
    /// The value of no ways.
    const ZERO: Self::Value;
    /// Whether values own memory, which is then worth using again.
    const IS_LONG: bool = core::mem::needs_drop::<Self::Value>();

    /// The value of the one way that makes no more calls.
    fn finished(self) -> Self::Value;
    fn add(self, sum: &mut Self::Value, other: &Self::Value);
    fn subtract(self, sum: &mut Self::Value, other: &Self::Value);

    fn clear(self, sum: &mut Self::Value) {
        *sum = Self::ZERO;
    }

    /// Turns the sum over a cell's children into its own value. Returns whether the sweep should
    /// stop once it is done with that call.
    fn settle(self, _sum: &mut Self::Value) -> bool {
        false
    }
}

/// Counts in machine integers, where the *cap* stands for itself and every greater count.
///
/// A cell has at most n children, and the cap is so low that their sum is below 2¹²⁷. A sum may
/// wrap on its way, but not at its end.
#[derive(Clone, Copy)]
pub(super) struct Capped {
    pub(super) cap: u128,
    /// Whether to stop at a count past the cap, and leave it exact, for long numbers to go on from.
    pub(super) stops: bool,
}

impl Capped {
    pub(super) fn new(n: u32) -> Capped {
        let cap = u128::MAX >> (n.ilog2() + 2);
        Capped { cap, stops: false }
    }
}

impl Arithmetic for Capped {
    type Value = u128;
    const ZERO: u128 = 0;

    fn finished(self) -> u128 {
        1
    }

    fn add(self, sum: &mut u128, other: &u128) {
        *sum = sum.wrapping_add(*other);
    }

    fn subtract(self, sum: &mut u128, other: &u128) {
        *sum = sum.wrapping_sub(*other);
    }

    fn settle(self, sum: &mut u128) -> bool {
        // The low word of the cap is all ones, so the high words decide.
        if (*sum >> 64) as u64 <= (self.cap >> 64) as u64 {
            return false;
        }
        if !self.stops {
            *sum = self.cap;
        }
        self.stops
    }
}

impl Arithmetic for Modulus {
    type Value = u64;
    const ZERO: u64 = 0;

    fn finished(self) -> u64 {
        self.one()
    }

    fn add(self, sum: &mut u64, other: &u64) {
        *sum = Modulus::add(self, *sum, *other);
    }

    fn subtract(self, sum: &mut u64, other: &u64) {
        *sum = self.sub(*sum, *other);
    }
}

/// The first N of the [`Moments`](crate::puzzle::methods::Moments) of the calls that are left, in
/// long numbers. The very first is the number of ways.
#[derive(Clone, Copy)]
pub(super) struct Exact<const N: usize>;

impl<const N: usize> Arithmetic for Exact<N> {
    type Value = [BigUint; N];
    const ZERO: [BigUint; N] = [BigUint::ZERO; N];

    fn finished(self) -> [BigUint; N] {
        array::from_fn(|i| u8::from(i == 0).into())
    }

    #[inline]
    fn add(self, sum: &mut [BigUint; N], other: &[BigUint; N]) {
        (0..N).for_each(|i| sum[i] += &other[i]);
    }

    fn subtract(self, sum: &mut [BigUint; N], other: &[BigUint; N]) {
        (0..N).for_each(|i| sum[i] -= &other[i]);
    }

    fn clear(self, sum: &mut [BigUint; N]) {
        sum.iter_mut().for_each(BigUint::set_zero);
    }

    /// Every way is one call longer, and C(k + 1, i) = C(k, i) + C(k, i − 1).
    fn settle(self, sum: &mut [BigUint; N]) -> bool {
        for i in (1..N).rev() {
            let (lower, higher) = sum.split_at_mut(i);
            higher[0] += &lower[i - 1];
        }
        false
    }
}
