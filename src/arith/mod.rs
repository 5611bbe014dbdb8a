//! Big-number arithmetic that knows no game.

mod buffer;
mod decimal;
pub(crate) mod division;
pub(crate) mod estimate;
pub(crate) mod gcd;
pub(crate) mod kept;
pub(crate) mod modular;
mod ntt;
mod pair;
pub(crate) mod polynomial;
pub(crate) mod primes;
mod product;
mod product_tree;
pub(crate) mod ratio;
mod schoolbook;
#[cfg(test)]
pub(crate) mod testing;
mod vector;
mod wide;
pub(crate) mod words;

pub(crate) use buffer::Buffer;
pub use decimal::{from_decimal, to_decimal};
pub(crate) use division::{Divisor, div};
pub(crate) use pair::Pair;
pub(crate) use product::{Scratch, mul, mul_signed, power, square};
pub(crate) use product_tree::{Factors, MAX_FEW, few_words};
#[cfg(feature = "solvers")]
pub(crate) use vector::vectorised;
pub(crate) use wide::Wide;

use num_bigint::BigUint;

/// Converts with at most one allocation, which `BigUint::from` does not promise.
pub(crate) fn from_u128(x: u128) -> BigUint {
    match u64::try_from(x) {
        Ok(word) => word.into(),
        Err(_) => from_words(&mut [x as u64, (x >> 64) as u64]),
    }
}

/// The number with these words, the lowest first. It may change them.
pub(crate) fn from_words(words: &mut [u64]) -> BigUint {
    // num-bigint reads only half words.
    if cfg!(target_endian = "big") {
        words
            .iter_mut()
            .for_each(|word| *word = word.rotate_left(32));
    }
    BigUint::from_slice(bytemuck::cast_slice(words))
}
