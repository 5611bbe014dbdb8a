//! The number of games up to a small n, by one addition for each number.
//!
//! With m players and f for the shortest forbidden gap, a(n) = a(n − 1) + a(n − m) − a(n − f), from
//! a(0) = … = a(m) = 1 on. With 3 players and no bound that gives 1, 1, 1, 1, 2, 3, 4, 6, 9. The
//! sums are made in plain words, since a `BigUint` this short spends most of its time on overhead.

use alloc::vec;

use num_bigint::BigUint;

use crate::arith::{from_u128, from_words};
use crate::puzzle::gaps::Gaps;

/// Beyond this n few counts fit 128 bits.
const MOST_FOR_U128: usize = 256;

/// Up to this n the rows of [`in_words`] take at most 2 MiB.
const MOST_FOR_WORDS: u64 = 4096;

/// The count, if n is so small that this is quicker than a series. The set has several games.
pub(super) fn count(gaps: Gaps, n: u64) -> Option<BigUint> {
    // The work here grows with n², and that of a series with the order of the recurrence. The
    // `variants` rows of the `puzzle` benchmark cross this threshold.
    if n > MOST_FOR_WORDS || n * n > 300_000 * gaps.order() {
        return None;
    }
    let (n, players) = (n as usize, gaps.players as usize);
    let forbidden = gaps.first_forbidden().map(|gap| gap as usize);
    Some(match in_u128(n, players, forbidden) {
        Some(count) => from_u128(count),
        None => in_words(n, players, forbidden),
    })
}

fn in_u128(n: usize, players: usize, forbidden: Option<usize>) -> Option<u128> {
    if n > MOST_FOR_U128 {
        return None;
    }
    let forbidden = forbidden.unwrap_or(usize::MAX);
    let (mut counts, mut count) = (vec![1u128; n + 1], 1u128);
    for left in players + 1..=n {
        count = count.checked_add(counts[left - players])?;
        if left >= forbidden {
            count -= counts[left - forbidden];
        }
        counts[left] = count;
    }
    Some(count)
}

fn in_words(n: usize, players: usize, forbidden: Option<usize>) -> BigUint {
    // A count is at most twice the one before, so it fits a row of this many words. The rows form
    // a ring, in which each count takes the place of the oldest.
    let (width, rows) = (n / 64 + 1, forbidden.unwrap_or(players));
    let mut ring = vec![0u64; width * rows];
    ring.iter_mut().step_by(width).for_each(|word| *word = 1);
    let (mut count, mut used) = (ring[..width].to_vec(), 1);
    let (mut added, mut oldest) = (0, players % rows * width);
    for left in players + 1..=n {
        let subtracts = forbidden.is_some_and(|gap| left >= gap);
        let mask = if subtracts { u64::MAX } else { 0 };
        let mut carry = 0i64;
        for (k, word) in count[..used].iter_mut().enumerate() {
            let change = i128::from(ring[added + k]) - i128::from(ring[oldest + k] & mask);
            let sum = i128::from(*word) + change + i128::from(carry);
            (*word, carry) = (sum as u64, (sum >> 64) as i64);
            ring[oldest + k] = *word;
        }
        if carry > 0 {
            (count[used], ring[oldest + used]) = (1, 1);
            used += 1;
        }
        for row in [&mut added, &mut oldest] {
            *row = if *row + width < ring.len() {
                *row + width
            } else {
                0
            };
        }
    }
    from_words(&mut count[..used])
}
