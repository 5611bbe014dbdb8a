//! The cycle that the terms fall into modulo a word.
//!
//! Each prime power p^e in the modulus has a cycle of its own, and the whole one is as long as
//! their least common multiple. Call T a *period* if a(n + T) = a(n) for all large n. The periods
//! are the multiples of the least one, so we start from one that is sure, and drop every prime
//! factor that is not needed.
//!
//! Modulo p, each root of a recurrence of order d lies in a field of p^k elements for some k ≤ d,
//! so its powers repeat after p^k − 1 steps. Repeated roots, and the exponent e, bring in only
//! factors p. For Fibonacci's numbers modulo 7, the sure period is (7 − 1)(7 + 1)·7, and the least
//! is 16. The terms before the cycle come from roots that are 0 modulo p, and are at most d·e.
//!
//! The numbers p^k − 1 are products of the *cyclotomic values* p − 1, p + 1, p² + p + 1, p² + 1, ….
//! Those that do not fit a word are too hard to factor, and are left out. If the rest are not
//! enough to make a period, the last resort is to look for a repeat among the first terms.

use alloc::{vec, vec::Vec};
use core::num::NonZeroU64;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{Pow, ToPrimitive};

use super::definition::Series;
use super::modular::divided;
use crate::Error;
use crate::arith::modular::Modulus;
use crate::arith::primes::{PrimePower, prime_powers};
use crate::limits::check_work;

/// The greatest order at which a period is factored.
const MAX_FACTORED_ORDER: u64 = 128;

/// How many of the first terms are searched for a repeat.
const SEARCHED_TERMS: usize = 100_000;

/// The number of terms before a cycle, and its least length.
type Cycle = (u64, BigUint);

/// Primes with their exponents.
type Factorization = Vec<(u64, u32)>;

impl Series {
    /// The cycle of the residues, or [`Error::TooMuchWork`].
    pub(in crate::sequences) fn period_mod(&self, modulus: NonZeroU64) -> Result<Cycle, Error> {
        let mut whole = (0, BigUint::ONE);
        for power in prime_powers(modulus.get()) {
            let searched = |refusal| self.search(Modulus::new(power.value())).ok_or(refusal);
            let (before, length) = self.factor_period(power).or_else(searched)?;
            whole = (whole.0.max(before), whole.1.lcm(&length));
        }
        Ok(whole)
    }

    fn factor_period(&self, power: PrimePower) -> Result<Cycle, Error> {
        // A polynomial x needs two coefficients, and an extra root 0 changes no term.
        let order = self.order().max(2);
        check_work(
            "coefficients for a long cycle",
            order as u128,
            MAX_FACTORED_ORDER,
        )?;
        let jumps = Jumps::new(self, order, power);
        let (factors, most_bits) = sure_period(order, power);
        let mut one_step = vec![0; order];
        one_step[order - 2] = 1;

        let whole_period = jumps.repeated(&one_step, &product(&factors));
        if !jumps.is_period(&whole_period) {
            return Err(Error::TooMuchWork {
                unit: "bits in a number to factor",
                needed: most_bits.into(),
                limit: u64::BITS.into(),
            });
        }
        let last_before = (0..jumps.in_cycle).rfind(|&n| !jumps.returns(&whole_period, n));
        let before = last_before.map_or(0, |n| n as u64 + 1);
        Ok((before, jumps.least_repeats(one_step, &factors)))
    }

    /// The cycle, if it closes within the first terms. Any `order` terms in a row fix all the later
    /// ones, so the cycle's length is the distance from the last such run back to an equal one.
    fn search(&self, modulus: Modulus) -> Option<Cycle> {
        let last = SEARCHED_TERMS.checked_sub(self.order())?;
        let terms = self.first_terms_mod(SEARCHED_TERMS, modulus);
        let (latest, earlier) = (&terms[last..], &terms[..SEARCHED_TERMS - 1]);
        let length = last
            - earlier
                .windows(latest.len())
                .rposition(|run| run == latest)?;
        let last_before = (0..last - length).rfind(|&n| terms[n] != terms[n + length]);
        Some((last_before.map_or(0, |n| n as u64 + 1), length.into()))
    }
}

/// The factors of a period of every recurrence of this order, but for the cyclotomic values that do
/// not fit a word. With them come the bits in the greatest of all the values.
fn sure_period(order: usize, PrimePower { prime, exponent }: PrimePower) -> (Factorization, u64) {
    // A root that is repeated up to d times needs a power of p that is at least d.
    let for_repeats = (order as u64 - 1).ilog(prime) + 1;
    let mut factors = vec![(prime, for_repeats + exponent - 1)];
    let mut values: Vec<BigUint> = Vec::new();
    for k in 1..=order {
        // p^k − 1 is the product of the values for all the divisors of k.
        let divisors = (1..k).filter(|&i| k.is_multiple_of(i));
        let known: BigUint = divisors.map(|i| &values[i - 1]).product();
        let value = (BigUint::from(prime).pow(k) - 1u8) / known;
        for power in value.to_u64().map(prime_powers).unwrap_or_default() {
            match factors.binary_search_by_key(&power.prime, |factor| factor.0) {
                Ok(index) => factors[index].1 += power.exponent,
                Err(index) => factors.insert(index, (power.prime, power.exponent)),
            }
        }
        values.push(value);
    }
    let most_bits = values.iter().map(BigUint::bits).max().unwrap_or(0);
    (factors, most_bits)
}

fn product(factors: &[(u64, u32)]) -> BigUint {
    let power = |&(prime, exponent): &(u64, u32)| BigUint::from(prime).pow(exponent);
    factors.iter().map(power).product()
}

/// Arithmetic on jumps along the sequence, modulo one prime power.
///
/// A *jump* of T steps is the list of weights for the distance T, stored as
/// [`doubling`](super::doubling) stores them. The product of two jumps adds their distances.
struct Jumps {
    modulus: Modulus,
    order: usize,
    denominator: Vec<u64>,
    /// The first `order` coefficients of 1/Q.
    reciprocal: Vec<u64>,
    /// An index that is surely in the cycle.
    in_cycle: usize,
    /// The terms, up to twice the order past that index.
    terms: Vec<u64>,
}

impl Jumps {
    fn new(series: &Series, order: usize, power: PrimePower) -> Jumps {
        let (modulus, in_cycle) = (Modulus::new(power.value()), order * power.exponent as usize);
        let [numerator, denominator] = series.fraction_up_to(order + 1, modulus);
        Jumps {
            modulus,
            order,
            reciprocal: divided(&[1], &denominator, order, modulus),
            terms: divided(&numerator, &denominator, in_cycle + 2 * order, modulus),
            denominator,
            in_cycle,
        }
    }

    /// One jump and then the other: the remainder of their product.
    fn joined(&self, first: &[u64], second: &[u64]) -> Vec<u64> {
        let (modulus, split, end) = (self.modulus, self.order - 1, 2 * self.order - 1);
        let whole = modulus.product(first, second, 0..end);
        let quotient = modulus.product(&whole, &self.reciprocal, 0..split);
        let taken = modulus.product(&quotient, &self.denominator, split..end);
        let pairs = whole[split..].iter().zip(taken);
        pairs.map(|(&x, taken)| modulus.sub(x, taken)).collect()
    }

    /// The jump made `times` ≥ 1 times.
    fn repeated(&self, jump: &[u64], times: &BigUint) -> Vec<u64> {
        (0..times.bits() - 1).rfold(jump.to_vec(), |so_far, bit| {
            let doubled = self.joined(&so_far, &so_far);
            match times.bit(bit) {
                true => self.joined(&doubled, jump),
                false => doubled,
            }
        })
    }

    /// Whether the jump from a(n) lands on an equal term.
    fn returns(&self, jump: &[u64], n: usize) -> bool {
        self.modulus
            .coefficient(jump, &self.terms, n + self.order - 1)
            == self.terms[n]
    }

    fn is_period(&self, jump: &[u64]) -> bool {
        (self.in_cycle..self.in_cycle + self.order).all(|n| self.returns(jump, n))
    }

    /// The least number of repeats that make `jump` a period, given the factors of one that does.
    ///
    /// Repeating it by the product of half the factors leaves only the other half to be found.
    fn least_repeats(&self, jump: Vec<u64>, factors: &[(u64, u32)]) -> BigUint {
        if self.is_period(&jump) {
            return BigUint::ONE;
        }
        if let [(prime, _)] = *factors {
            let mut repeats = BigUint::ONE;
            let mut jump = jump;
            while !self.is_period(&jump) {
                (jump, repeats) = (self.repeated(&jump, &prime.into()), repeats * prime);
            }
            return repeats;
        }
        let (low, high) = factors.split_at(factors.len() / 2);
        let part = |own, other| self.least_repeats(self.repeated(&jump, &product(other)), own);
        part(low, high) * part(high, low)
    }
}
