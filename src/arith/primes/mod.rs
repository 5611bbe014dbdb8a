//! Testing, listing and factoring the primes that fit a word.

mod sieve;

use alloc::vec::Vec;

use num_integer::Integer;

use super::modular::Modulus;

pub(crate) use sieve::for_each_prime;

/// The trial divisors, and the bases of the Miller–Rabin test.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// A prime, and how often it divides some number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PrimePower {
    pub(crate) prime: u64,
    pub(crate) exponent: u32,
}

impl PrimePower {
    pub(crate) fn value(self) -> u64 {
        self.prime.pow(self.exponent)
    }
}

/// The prime powers whose product is `n` ≥ 1, the least prime first.
///
/// The hardest n take about a millisecond.
pub(crate) fn prime_powers(mut n: u64) -> Vec<PrimePower> {
    let mut powers = Vec::new();
    while n > 1 {
        let (prime, mut exponent) = (some_prime_factor(n), 0);
        while n.is_multiple_of(prime) {
            (n, exponent) = (n / prime, exponent + 1);
        }
        let place = powers.partition_point(|power: &PrimePower| power.prime < prime);
        powers.insert(place, PrimePower { prime, exponent });
    }
    powers
}

fn small_factor(n: u64) -> Option<u64> {
    SMALL_PRIMES.into_iter().find(|&p| n.is_multiple_of(p))
}

fn some_prime_factor(mut n: u64) -> u64 {
    if let Some(prime) = small_factor(n) {
        return prime;
    }
    while !is_prime(n) {
        let mut tries = (1..).filter_map(|constant| rho(n, constant));
        n = tries.next().expect("the constants never end");
    }
    n
}

/// Whether `n` is prime, by the Miller–Rabin test.
pub(crate) fn is_prime(n: u64) -> bool {
    if let Some(prime) = small_factor(n) {
        return prime == n;
    }
    // No composite number in a range passes the test to that many bases. Below 41², none is left.
    let bases = match n {
        ..1681 => return n > 1,
        1681..1_373_653 => 2,
        1_373_653..3_215_031_751 => 4,
        3_215_031_751..341_550_071_728_321 => 7,
        _ => 12,
    };
    // Modulo a prime, base^(n − 1) is 1, and the only square roots of 1 are 1 and −1. So the
    // squarings that lead from base^odd to that power either start at 1 or pass through −1.
    let (modulus, twos) = (Modulus::new(n), (n - 1).trailing_zeros());
    SMALL_PRIMES[..bases].iter().all(|&base| {
        let first = modulus.pow(base, (n - 1) >> twos);
        let squares = core::iter::successors(Some(first), |&x| Some(modulus.mul(x, x)));
        first == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}

/// A proper factor of the composite `n` by Pollard's rho method, unless the constant is unlucky.
///
/// The walk x → x² + constant repeats modulo a prime factor p after about √p steps. Then p divides
/// the difference of two of its points. As in Brent's form of the method, each point is compared
/// with the one at the last power of two, and a batch of differences shares one gcd.
fn rho(n: u64, constant: u64) -> Option<u64> {
    let modulus = Modulus::new(n);
    let constant = modulus.reduce(constant);
    let mut point = 2;
    let mut stretch = 1u64;
    loop {
        // Short batches at first keep two small factors from being found in the same one.
        let (anchor, batch) = (point, (stretch / 16).clamp(1, 128));
        for _ in 0..stretch / batch {
            let mut differences = 1;
            for _ in 0..batch {
                point = modulus.add(modulus.mul(point, point), constant);
                differences = modulus.mul(differences, point.abs_diff(anchor));
            }
            let factor = differences.gcd(&n);
            if factor > 1 {
                return (factor < n).then_some(factor);
            }
        }
        stretch *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn factors_are_prime_and_multiply_back() {
        let by_trial = |n: u64| (2..=n.isqrt()).all(|d| !n.is_multiple_of(d));
        // The first four are composite, but pass the Miller–Rabin test to the first several bases.
        let hard = [
            1_373_653,
            3_215_031_751,
            341_550_071_728_321,
            3_825_123_056_546_413_051,
            4_294_967_291 * 4_294_967_291,
            4_294_967_291 * 4_294_967_279,
            2_642_239u64.pow(3),
            41u64.pow(11),
            u64::MAX,
        ];
        for n in (1..5000).chain(hard) {
            let powers = prime_powers(n);
            assert!(powers.iter().all(|power| by_trial(power.prime)), "{n}");
            assert_eq!(is_prime(n), powers.len() == 1 && powers[0].exponent == 1);
            assert_eq!(powers.iter().map(|power| power.value()).product::<u64>(), n);
        }
        assert!(is_prime(u64::MAX - 58) && is_prime((1 << 61) - 1));
    }
}
