//! The number of games, in closed form.

use core::num::NonZeroU64;

use num_bigint::BigUint;

use super::Variant;
use super::methods::Shape;
use crate::Error;
use crate::limits::or_panic;
use crate::sequences::{binomial, fibonacci, fibonacci_mod};

/// The number of games up to `n`: the Fibonacci number F(n).
///
/// A game either opens with 1, and what follows is a game up to n − 1 with the roles swapped, or it
/// passes over 1 and 2 and is a game up to n − 2. So each count is the sum of the two before, and
/// n = 1 and n = 2 have one game each. A game has at least one call, so n = 0 has none.
///
/// This takes O(n log n) time and O(n) memory, and at most one allocation for n ≤ 186. To print a
/// large count, use [`to_decimal`](crate::to_decimal): `to_string` takes far longer than counting.
///
/// # Panics
///
/// If the count has more than 2<sup>32</sup> bits, which it does for n > 6 186 557 182.
/// [`try_games`] returns an error instead.
///
/// # Examples
///
/// ```
/// use odds_and_evens::{Game, games};
///
/// assert_eq!(games(8), Game::new(8).count().into());
/// assert_eq!(games(71), 308_061_521_170_129u64.into());
/// assert_eq!(games(1_000_000).bits(), 694_241);
/// ```
#[must_use]
#[track_caller]
pub fn games(n: u64) -> BigUint {
    or_panic(try_games(n))
}

/// The number of games up to `n` that have exactly `k` calls.
///
/// Each of the k gaps between 0 and the calls is odd, and they sum to n. Take 1 from each, and
/// (n − k)/2 pairs are left to share among the k gaps, which can be done in
/// C((n + k)/2 − 1, k − 1) ways. The count is 0 unless 1 ≤ k ≤ n and k has the parity of n.
///
/// The cost follows the size of the count and not of n: O(b log² b) time for b bits.
///
/// # Panics
///
/// If the count has more than 2<sup>32</sup> bits. [`try_games_of_length`] returns an error
/// instead.
///
/// # Examples
///
/// ```
/// use odds_and_evens::{BigUint, games_of_length};
///
/// assert_eq!(games_of_length(8, 4), 10u32.into());
/// assert_eq!(games_of_length(8, 3), BigUint::ZERO);
/// assert_eq!(games_of_length(u64::MAX, 3).bits(), 125);
/// ```
#[must_use]
#[track_caller]
pub fn games_of_length(n: u64, k: u64) -> BigUint {
    or_panic(try_games_of_length(n, k))
}

/// [`games`], with an error in place of the panic.
///
/// # Errors
///
/// Returns [`Error::ResultTooLarge`], at once, if the count has more than 2<sup>32</sup> bits.
///
/// # Examples
///
/// ```
/// use odds_and_evens::{Error, try_games};
///
/// assert_eq!(try_games(8), Ok(21u32.into()));
/// assert!(matches!(try_games(u64::MAX), Err(Error::ResultTooLarge { .. })));
/// ```
pub fn try_games(n: u64) -> Result<BigUint, Error> {
    fibonacci(n)
}

/// [`games_of_length`], with an error in place of the panic.
///
/// # Errors
///
/// Returns [`Error::ResultTooLarge`], at once, if the count has more than 2<sup>32</sup> bits.
///
/// # Examples
///
/// ```
/// use odds_and_evens::try_games_of_length;
///
/// assert_eq!(try_games_of_length(8, 6), Ok(6u32.into()));
/// assert!(try_games_of_length(1 << 60, 1 << 59).is_err());
/// ```
pub fn try_games_of_length(n: u64, k: u64) -> Result<BigUint, Error> {
    match Shape::new(2, n, k) {
        Some(shape) => binomial(shape.symbols(), shape.calls),
        None => Ok(BigUint::ZERO),
    }
}

/// The number of games up to `n`, modulo `modulus`, in O(log n) time for any n.
///
/// # Examples
///
/// ```
/// use odds_and_evens::games_mod;
/// use std::num::NonZeroU64;
///
/// let thousand = NonZeroU64::new(1000).unwrap();
/// assert_eq!(games_mod(20, thousand), 765); // of 6765
///
/// // The last three digits repeat every 1500 terms.
/// assert_eq!(games_mod(1500 * 10u64.pow(16) + 20, thousand), 765);
/// ```
#[must_use]
pub fn games_mod(n: u64, modulus: NonZeroU64) -> u64 {
    fibonacci_mod(n, modulus)
}

/// The number of games up to `n` that have exactly `k` calls, modulo `modulus`.
///
/// The full count is never formed, and the modulus need not be prime. This is
/// [`binomial_mod`](crate::sequences::binomial_mod) of C((n + k)/2 − 1, k − 1), and has its cost.
///
/// # Errors
///
/// Returns [`Error::TooMuchWork`] where `binomial_mod` does. That takes a prime above
/// 2<sup>33</sup> in the modulus, and k − 1 and (n − k)/2 both of at least 2<sup>32</sup>.
///
/// # Examples
///
/// ```
/// use odds_and_evens::games_of_length_mod;
///
/// let prime = 1_000_000_007.try_into()?;
/// assert_eq!(games_of_length_mod(8, 4, prime)?, 10);
/// assert_eq!(games_of_length_mod(10u64.pow(18), 1_000_000, prime)?, 330_073_532);
/// # Ok::<(), odds_and_evens::Error>(())
/// ```
///
/// For many counts with one modulus, a [`BinomialTable`](crate::sequences::BinomialTable) is far
/// quicker:
///
/// ```
/// use odds_and_evens::{games_mod, sequences::BinomialTable};
///
/// let (n, prime) = (100_000, 1_000_000_007.try_into()?);
/// let table = BinomialTable::new(n, prime)?;
/// let counts = (2..=n).step_by(2).map(|k| table.get((n + k) / 2 - 1, k - 1));
/// assert_eq!(counts.sum::<Result<u64, _>>()? % prime, games_mod(n, prime));
/// # Ok::<(), odds_and_evens::Error>(())
/// ```
pub fn games_of_length_mod(n: u64, k: u64, modulus: NonZeroU64) -> Result<u64, Error> {
    Variant::classic().games_of_length_mod(n, k, modulus)
}
