//! The count of a variant for a small n, from the counts before it.
//!
//! With m players, a(n) = 1 up to n = m. After that a game opens with the call 1 or with a
//! [skip](Gaps), so a(n) = a(n − 1) + a(n − m). With a bound, that also counts the games that open with
//! the first forbidden gap f, so a(n − f) is taken off.

use alloc::vec;

use num_bigint::BigUint;

use crate::arith::from_words;
use crate::puzzle::rules::Gaps;

/// The greatest n, for which the passes hold 16 MiB, and the longest count in words.
const GREATEST_N: u64 = 1 << 20;
const MOST_WORDS: usize = 128;

/// Whether this, whose work grows with n², is quicker than a series, whose work grows with the order.
/// The `cliffs` rows of the `puzzle` benchmark cross the border.
pub(super) fn is_quick(gaps: Gaps, n: u64) -> bool {
    // With m players the count gains at most (⌊log₂ m⌋ + 1)/m bits for each number.
    let words = n / 64 * u64::from(gaps.players.ilog2() + 1) / gaps.players + 2;
    n <= GREATEST_N && words <= MOST_WORDS as u64 && n * words / 3000 < gaps.order()
}

/// The count for an n above m. The first pass finds the lowest word of every count and what its
/// sum carries, the second pass finds the next word from those carries, and so on.
pub(super) fn count(gaps: Gaps, n: u64) -> BigUint {
    let (players, n) = (gaps.players as usize, n as usize);
    let forbidden = gaps.first_forbidden().map_or(n + 1, |gap| gap as usize);
    let (mut column, mut first) = (vec![(1u64, 0i64); n + 1], players + 1);
    let (mut words, mut length) = ([0; MOST_WORDS], 0);
    loop {
        let mut word = column[first - 1].0;
        for i in first..column.len() {
            let taken = column.get(i.wrapping_sub(forbidden)).map_or(0, |it| it.0);
            let change = i128::from(column[i - players].0) - i128::from(taken);
            let sum = change + i128::from(column[i].1) + i128::from(word);
            word = sum as u64;
            column[i] = (word, (sum >> 64) as i64);
        }
        (words[length], length) = (word, length + 1);
        let Some(short) = column[first..].iter().position(|it| it.1 != 0) else {
            return from_words(&mut words[..length]);
        };
        first += short;
        column[first.saturating_sub(forbidden.max(players))..first].fill((0, 0));
    }
}
