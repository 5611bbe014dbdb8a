//! All the games of the classic puzzle.
//!
//! Whenever a player could have called c and went higher, the F(n − c) games that do call c there
//! come earlier. For n = 8, the game 1 4 7 8 passes over 2 and 5, so its rank is F(6) + F(3) = 10.
//! That sum is the Zeckendorf numeral of 10, and so ranks are read and written as such numerals.
//!
//! For the moments, weigh a game of k calls by y^k. The games up to n then sum to y times the
//! Fibonacci polynomial Fₙ(y), whose derivatives at y = 1 can be written in the Fibonacci and Lucas
//! numbers F and L at n:
//!
//! ```text
//! mean     = (nL + 4F) / (5F)                       92/21 for n = 8, where F = 21 and L = 47
//! variance = 4·(nLF − 2F² − (−1)ⁿ·n²) / (25F²)      1112/441
//! ```
//!
//! Neither needs a large gcd. F and L have no common factor but 2, so a common factor of the mean's
//! parts divides 10n. The variance's numerator is ±4n² modulo F, so a common factor of its parts
//! divides 25·(4n²)².

use alloc::{vec, vec::Vec};
use core::num::NonZeroU64;
use core::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{GiveUp, LengthCounts, Method, Statistic, split};
use crate::arith::{mul, square};
use crate::puzzle::rules::{Gaps, Plain};
use crate::sequences::numeral::{self, SMALL_WORDS};
use crate::sequences::{SMALL_FIBONACCI, fibonacci, fibonacci_mod, lucas};
use crate::{Error, Rational};

/// Here n is above 2.
#[derive(Clone, Copy)]
pub(crate) struct Fibonacci {
    pub(crate) n: u64,
}

impl Fibonacci {
    pub(super) fn plain(self) -> Plain {
        Plain::all(Gaps::CLASSIC, self.n)
    }
}

impl Method for Fibonacci {
    fn count(&self) -> BigUint {
        fibonacci(self.n).expect(IS_SMALL)
    }

    fn small_count(&self) -> Option<u128> {
        SMALL_FIBONACCI.get(self.n as usize).copied()
    }

    /// F(n) ≥ φ^(n − 2), and log₂ φ is above 0.6942.
    fn least_count_log2(&self) -> u64 {
        (self.n - 2) * 6942 / 10_000
    }

    fn count_mod(&self, modulus: NonZeroU64) -> u64 {
        fibonacci_mod(self.n, modulus)
    }

    fn count_containing(&self, call: u64) -> BigUint {
        split::count_containing(self.plain(), call)
    }

    fn rank(&self, calls: &[u64]) -> Option<BigUint> {
        (self.plain().contains(calls)).then(|| first_rank(self.n, calls))
    }

    fn ranks_from(&self, opening: &[u64]) -> Option<Range<BigUint>> {
        split::ranks_from(self.plain(), opening, &|| first_rank(self.n, opening))
    }

    fn unrank(&self, rank: &BigUint, _: GiveUp) -> Option<Vec<u64>> {
        self.has_rank(rank).then(|| match rank.to_u128() {
            Some(rank) => calls(self.n, &numeral::small_digits(rank)),
            None => calls(self.n, &numeral::digits(rank)),
        })
    }

    fn statistic(&self, statistic: Statistic) -> Rational {
        let n = self.n;
        let (f, l) = (self.count(), lucas(n).expect(IS_SMALL));
        if statistic == Statistic::Mean {
            return lowest_terms(l * n + &f * 4u32, f * 5u32, 10 * u128::from(n));
        }
        let (scaled, squared) = (mul(&l, &f) * n, square(&f));
        let signed = match n % 2 {
            0 => scaled - n * n,
            _ => scaled + n * n,
        };
        // A set has n ≤ 2^26, so this fits.
        let multiple = 400 * u128::from(n).pow(4);
        lowest_terms((signed - &squared * 2u32) * 4u32, squared * 25u32, multiple)
    }

    fn length_counts(&self) -> Result<LengthCounts, Error> {
        LengthCounts::checked(Gaps::CLASSIC, self.n)
    }
}

const IS_SMALL: &str = "a set's n is far below the limit on results";

/// The fraction in lowest terms, given a multiple of the greatest common divisor of its parts.
fn lowest_terms(above: BigUint, below: BigUint, multiple: u128) -> Rational {
    let remainder = |x: &BigUint| u128::try_from(x % multiple).expect("a remainder is smaller");
    let common = multiple.gcd(&remainder(&above)).gcd(&remainder(&below));
    Rational::from_reduced(BigInt::from(above / common), BigInt::from(below / common))
}

/// The rank of the first game that starts with these legal calls. The digits are packed in words,
/// which stay on the stack for a small n.
fn first_rank(n: u64, opening: &[u64]) -> BigUint {
    let with_digits = |digits: &mut [u64]| {
        let mut next = 1;
        for &call in opening {
            while next < call {
                numeral::set_digit(digits, n - 2 - next);
                next += 2;
            }
            next += 1;
        }
        numeral::value(digits)
    };
    match n.div_ceil(64) as usize {
        ..=SMALL_WORDS => with_digits(&mut [0; SMALL_WORDS]),
        words => with_digits(&mut vec![0; words]),
    }
}

/// The game whose rank has these packed Zeckendorf digits.
fn calls(n: u64, digits: &[u64]) -> Vec<u64> {
    let mut calls = Vec::with_capacity((n - 2 * numeral::count_ones(digits)) as usize);
    // The number n − 1 − p is called unless there is a one at place p or p − 1.
    let word = |index: u64| digits.get(index as usize).copied().unwrap_or(0);
    for index in (0..(n - 1).div_ceil(64)).rev() {
        let carried = index.checked_sub(1).map_or(0, |lower| word(lower) >> 63);
        let greatest = n - 1 - 64 * index;
        let positive = u64::MAX >> 64u64.saturating_sub(greatest);
        let called = !(word(index) | word(index) << 1 | carried) & positive;
        calls.extend(numeral::ones_in(called).map(|place| greatest - place));
    }
    calls.push(n);
    calls
}
