//! The iterator over the counts by length.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use num_bigint::BigUint;

use super::bounded::Counter;
use super::{Shape, most_bits};
use crate::Error;
use crate::arith::{Factors, div, mul};
use crate::limits::{check_bits, or_panic};
use crate::puzzle::rules::Gaps;
use crate::sequences::binomial;

/// Each possible length k of a game up to `n`, in ascending order, with its number of games.
///
/// The iterator is lazy. At either end each count comes from its neighbour in time linear in its
/// size, and `nth`, `nth_back` and `last` jump.
///
/// # Panics
///
/// When the iterator reaches a count of more than 2<sup>32</sup> bits, which takes an n of over
/// six billion. [`try_games_of_length`](crate::try_games_of_length) returns an error instead.
/// `count` panics if the number of lengths does not fit a `usize`; it is ⌈n/2⌉.
///
/// # Examples
///
/// ```
/// use odds_and_evens::{BigUint, games, length_counts};
///
/// let table: Vec<_> = length_counts(8).map(|(k, count)| format!("{k}: {count}")).collect();
/// assert_eq!(table, ["2: 4", "4: 10", "6: 6", "8: 1"]);
/// assert_eq!(length_counts(1000).rev().nth(1), Some((998, 998u32.into())));
///
/// assert_eq!(length_counts(1000).map(|(_, count)| count).sum::<BigUint>(), games(1000));
/// ```
pub fn length_counts(
    n: u64,
) -> impl DoubleEndedIterator<Item = (u64, BigUint)> + FusedIterator + Clone + fmt::Debug {
    LengthCounts::new(Gaps::CLASSIC, n, None)
}

#[derive(Clone)]
pub(crate) struct LengthCounts {
    players: u64,
    n: u64,
    /// The numbers of skips in the games of the lengths that are left. More skips make a shorter
    /// game, so the iterator's front is the end of this range.
    skips: Range<u64>,
    front: End,
    back: End,
    /// All the items, if they were found ahead. Then `skips` numbers them from the last.
    found: Vec<(u64, BigUint)>,
}

/// What one end of the iterator remembers.
#[derive(Clone)]
enum End {
    /// With no bound: the shape that this end gave last, and its count.
    Unbounded(Option<(Shape, BigUint)>),
    Bounded(Counter),
}

impl LengthCounts {
    /// The iterator over items that were found ahead.
    pub(crate) fn found(items: impl IntoIterator<Item = (u64, BigUint)>) -> LengthCounts {
        let found = Vec::from_iter(items);
        LengthCounts {
            skips: 0..found.len() as u64,
            found,
            ..LengthCounts::new(Gaps::CLASSIC, 0, None)
        }
    }

    /// The iterator for all the games of a variant, unless one of its items is past the limits.
    pub(crate) fn checked(gaps: Gaps, n: u64) -> Result<LengthCounts, Error> {
        if gaps.allow_one_game(n) {
            return Ok(LengthCounts::new(gaps, n, None));
        }
        let bits = most_bits(gaps.run(n).as_slice(), n);
        check_bits(bits)?;
        let counter = |most| Counter::for_all_lengths(gaps.players, most, n, bits);
        let counter = gaps.most_skips.map(counter).transpose()?;
        Ok(LengthCounts::new(gaps, n, counter))
    }

    fn new(gaps: Gaps, n: u64, counter: Option<Counter>) -> LengthCounts {
        let shortest = n.div_ceil(gaps.longest());
        let lengths = if n == 0 {
            0
        } else {
            (n - shortest) / gaps.players + 1
        };
        let end = counter.map_or(End::Unbounded(None), End::Bounded);
        LengthCounts {
            players: gaps.players,
            n,
            skips: 0..lengths,
            front: end.clone(),
            back: end,
            found: Vec::new(),
        }
    }

    fn take_found(&mut self, from_last: u64) -> Option<(u64, BigUint)> {
        let item = self.found.iter_mut().nth_back(from_last as usize);
        item.map(core::mem::take)
    }

    fn shape(&self, skips: u64) -> Shape {
        Shape::with_skips(self.players, self.n, skips)
    }
}

impl End {
    fn item(&mut self, shape: Shape) -> (u64, BigUint) {
        let k = shape.calls + 1;
        let count = match self {
            End::Bounded(counter) => counter.count(k, shape.skips),
            End::Unbounded(latest) => {
                let count = latest.take().and_then(|near| from_neighbour(near, shape));
                let count =
                    count.unwrap_or_else(|| or_panic(binomial(shape.symbols(), shape.calls)));
                or_panic(check_bits(count.bits().into()));
                latest.insert((shape, count)).1.clone()
            }
        };
        (k, count)
    }
}

/// The count of `shape` from that of `near`, if they are neighbours and that is the quicker way.
fn from_neighbour((near, count): (Shape, BigUint), shape: Shape) -> Option<BigUint> {
    // The ratio of the counts has m factors, and the binomial has one for each marked symbol.
    if near.skips.abs_diff(shape.skips) != 1 || shape.players > shape.marked() {
        return None;
    }
    let is_longer = shape.skips < near.skips;
    let factors = if is_longer { near } else { shape }.ratio_to_longer();
    let factors = factors.map(|(a, b)| if is_longer { (a, b) } else { (b, a) });
    if shape.players <= 2 {
        let times =
            |(above, below): (u128, u128), (a, b)| (above * u128::from(a), below * u128::from(b));
        let (above, below) = factors.fold((1, 1), times);
        return Some(count * above / below);
    }
    let (mut above, mut below) = (Factors::new(), Factors::new());
    for (a, b) in factors {
        above.push(a);
        below.push(b);
    }
    Some(div(mul(&count, &above.product()), below.product()))
}

impl Iterator for LengthCounts {
    type Item = (u64, BigUint);

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let skips = self.skips.nth_back(skipped)?;
        (self.take_found(skips)).or_else(|| Some(self.front.item(self.shape(skips))))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.skips.size_hint()
    }

    fn last(mut self) -> Option<Self::Item> {
        self.next_back()
    }

    fn count(self) -> usize {
        let (_, count) = self.size_hint();
        count.expect("the number of lengths does not fit a usize")
    }
}

impl DoubleEndedIterator for LengthCounts {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, skipped: usize) -> Option<Self::Item> {
        let skips = self.skips.nth(skipped)?;
        (self.take_found(skips)).or_else(|| Some(self.back.item(self.shape(skips))))
    }
}

impl FusedIterator for LengthCounts {}

impl fmt::Debug for LengthCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LengthCounts")
            .field("lengths_left", &(self.skips.end - self.skips.start))
            .finish_non_exhaustive()
    }
}
