//! Numerals whose value fits one word, in bases where the greedy rule needs no caps.
//!
//! In such a base a numeral is legal just if, at each place, the digits so far from the bottom are
//! worth less than the next weight. With the weights 1, 3, 7, 17, the numeral 21 is not: 2·3 + 1 = 7.

use alloc::vec::Vec;
use core::array::from_fn;
use core::hint::select_unpredictable;

use super::Base;
use super::writer::SPARSE_BITS;

/// The greatest digit that the table has room for.
const MAX_DIGIT: usize = 3;

/// One digit at one place.
#[derive(Clone, Copy)]
struct Entry {
    value: u64,
    /// The digits below must be worth less than this. For the 2 at the weight 3 above, it is 1. It is
    /// never more than the weight, so a sum that keeps to it also has its places in order.
    room: u64,
}

/// The places whose weights fit a word. It is empty, and converts nothing, if the base does not suit.
#[derive(Clone, Default)]
pub(crate) struct WordTable {
    entries: Vec<[Entry; MAX_DIGIT + 1]>,
    /// For each number of bits, how many weights have at most so many.
    places: Vec<u16>,
    greatest_coefficient: u32,
}

impl WordTable {
    pub(crate) fn new(base: &Base) -> WordTable {
        let weights = &base.short.weights;
        let within = |bits: u32| weights.partition_point(|&weight| weight >> bits == 0);
        let count = within(u64::BITS);
        // This is Parry's condition: no tail of the coefficients sorts after the whole list.
        let used = &base.coefficients[..base.order().min(count + 1)];
        let needs_caps = (1..used.len()).any(|start| used[start..] > *used);
        let greatest_coefficient = base.greatest_coefficient;
        if needs_caps
            || greatest_coefficient as usize > MAX_DIGIT
            || base.bits_per_place < SPARSE_BITS
        {
            return WordTable::default();
        }
        let row = |two: &[u128]| {
            from_fn(|digit| {
                let value = two[0] * digit as u128;
                // A 0 gets no room, as it would hide a place that is out of order.
                let most_room = if digit > 0 { two[0] } else { 0 };
                Entry {
                    value: value as u64,
                    room: two[1].min(1 << 64).saturating_sub(value).min(most_room) as u64,
                }
            })
        };
        WordTable {
            entries: weights[..=count].windows(2).map(row).collect(),
            places: (0..=u64::BITS).map(|bits| within(bits) as u16).collect(),
            greatest_coefficient,
        }
    }

    /// The (place, digit) of `x` for each digit but 0, the highest place first.
    #[inline]
    pub(crate) fn digits(&self, x: u64) -> Option<Vec<(u64, u32)>> {
        match self.greatest_coefficient {
            1 => self.digits_up_to::<1>(x),
            2 => self.digits_up_to::<2>(x),
            _ => self.digits_up_to::<MAX_DIGIT>(x),
        }
    }

    /// Digits are hard to predict, so this has no branch on them.
    #[inline]
    fn digits_up_to<const MOST: usize>(&self, mut x: u64) -> Option<Vec<(u64, u32)>> {
        let places = *self.places.get((u64::BITS - x.leading_zeros()) as usize)?;
        let (mut digits, mut end) = (Vec::with_capacity(places.into()), 0);
        digits.resize(places.into(), (0, 0));
        for (place, row) in self.entries[..places.into()].iter().enumerate().rev() {
            let mut digit = 0;
            for _ in 0..MOST {
                let (less, too_heavy) = x.overflowing_sub(row[1].value);
                x = select_unpredictable(too_heavy, x, less);
                digit += u32::from(!too_heavy);
            }
            // A zero is written over by the next digit.
            digits[end] = (place as u64, digit);
            end += usize::from(digit > 0);
        }
        digits.truncate(end);
        Some(digits)
    }

    /// The value of these (place, digit), if they are legal. `None` does not mean that they are not.
    #[inline]
    pub(crate) fn value(&self, digits: &[(u64, u32)]) -> Option<u64> {
        digits.iter().rev().try_fold(0, |sum, &(place, digit)| {
            let row = self.entries.get(usize::try_from(place).ok()?)?;
            let Entry { value, room } = *row.get(digit as usize)?;
            (sum < room).then(|| sum + value)
        })
    }
}
