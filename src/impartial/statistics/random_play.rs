//! The exact win chance and mean length when every move is picked uniformly.
//!
//! At an end of the game, the mover's chance and the mean length are both 0. Elsewhere the chance
//! is 1 minus the average of the successors' chances, and the length is 1 plus the average of
//! their lengths.
//!
//! The chance of one play is 1 over the product of the numbers of moves on offer along it. Let Q,
//! the *common denominator*, be the least common multiple of those products. Then Q times any of
//! the values above is an integer, and each average is an exact division.
//!
//! Q can have thousands of digits, too many to keep for each position. But long division yields
//! its digits from the top, carrying only a remainder. So all positions divide together, one digit
//! in each pass, and each keeps just its latest digit and its remainder. In a pass, a position adds
//! up its successors' new digits, puts its old remainder in front, and divides by its number of
//! moves. Nothing is carried back to an earlier digit, so a digit may be negative or above the
//! base. Only the digits of the start are ever added up into a number.

use num_bigint::{BigInt, BigUint};

use super::graph::{PlayGraph, count_visit};
use super::lengths::digit;
use crate::arith::primes::is_prime;
use crate::arith::{mul, square};
use crate::solve::{Ledger, Meter, filled};
use crate::{Error, Rational, rational};

/// One position's state in the two long divisions, for the chance and for the length.
#[derive(Clone, Copy, Default)]
struct Division {
    digits: [i64; 2],
    remainders: [i32; 2],
}

/// The sign with which the successors' average enters the chance and the length.
const SIGNS: [i64; 2] = [-1, 1];

/// The plan for the passes.
pub(super) struct RandomPlay<'a> {
    graph: &'a PlayGraph,
    /// Q, as its primes and their exponents.
    factors: Vec<(u32, u64)>,
    digit_bits: u64,
}

impl<'a> RandomPlay<'a> {
    /// The memory for each position.
    pub(super) const POSITION_BYTES: u64 = size_of::<Division>() as u64;

    pub(super) fn new(
        graph: &'a PlayGraph,
        ledger: &Ledger,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut factors = Vec::new();
        for prime in primes_of_move_counts(graph, meter)? {
            // The most times that the prime divides the product along one play.
            let exponent = graph.evaluate(ledger, meter, |theirs: &[u64]| {
                let most = theirs.iter().max();
                most.map_or(0, |most| most + multiplicity(prime, theirs.len() as u32))
            })?;
            factors.push((prime, exponent));
        }
        // In magnitude, a digit exceeds the largest of its successors' by less than twice the base.
        // So a sum, with its remainder, is below 2 · moves · (longest + 1) · base, and the base is
        // chosen to keep that within 2^63.
        let longest = u64::from(graph.distance(graph.start()).longest);
        let headroom = (longest + 1).ilog2() + graph.most_moves().max(1).ilog2() + 3;
        Ok(RandomPlay {
            graph,
            factors,
            digit_bits: 63 - u64::from(headroom),
        })
    }

    /// The memory for Q, two fractions, and the temporaries that reduce them.
    pub(super) fn result_bytes(&self) -> u128 {
        let bits = |&(prime, exponent): &(u32, u64)| u64::from(prime.ilog2() + 1) * exponent;
        8 * u128::from(self.factors.iter().map(bits).sum::<u64>() / 8 + 8)
    }

    /// A lower bound on the bits of Q.
    pub(super) fn least_bits(&self) -> u64 {
        let bits = |&(prime, exponent): &(u32, u64)| u64::from(prime.ilog2()) * exponent;
        self.factors.iter().map(bits).sum()
    }

    /// Q, the common denominator.
    pub(super) fn denominator(&self, meter: &Meter) -> Result<BigUint, Error> {
        let mut product = BigUint::ONE;
        for &(prime, exponent) in &self.factors {
            let mut power = BigUint::ONE;
            for bit in (0..=exponent.max(1).ilog2()).rev() {
                power = square(&power) * prime.pow((exponent >> bit & 1) as u32);
                meter.report()?;
            }
            product = mul(&product, &power);
        }
        Ok(product)
    }

    /// The visits to positions that [`evaluate`](Self::evaluate) makes.
    pub(super) fn visits(&self, denominator: &BigUint) -> u64 {
        let passes = denominator.bits().div_ceil(self.digit_bits);
        passes.saturating_mul(self.graph.len() as u64)
    }

    /// The first player's chance and the mean length.
    pub(super) fn evaluate(
        &self,
        denominator: &BigUint,
        ledger: &Ledger,
        meter: &mut Meter,
    ) -> Result<[Rational; 2], Error> {
        let (graph, bits, ledger) = (self.graph, self.digit_bits, &mut ledger.clone());
        let mut divisions = filled(graph.len() as u64, Division::default(), ledger, meter)?;
        let mut numerators = [BigInt::ZERO, BigInt::ZERO];
        for place in (0..denominator.bits().div_ceil(bits)).rev() {
            // All values are scaled by Q, so this is the present digit of the number 1.
            let one = digit(denominator, place, bits) as i64;
            for position in 0..graph.len() {
                let successors = graph.successors(position);
                let moves = successors.len() as i64;
                count_visit(meter, 2 * moves as u64)?;
                if moves == 0 {
                    continue;
                }
                let mut sums = divisions[position].remainders.map(|r| i64::from(r) << bits);
                for theirs in successors.map(|next| divisions[next].digits) {
                    sums = [sums[0] + theirs[0], sums[1] + theirs[1]];
                }
                divisions[position] = Division {
                    digits: [0, 1].map(|i| one + SIGNS[i] * (sums[i] / moves)),
                    remainders: sums.map(|sum| (sum % moves) as i32),
                };
            }
            for (numerator, digit) in numerators.iter_mut().zip(divisions[graph.start()].digits) {
                *numerator <<= bits;
                *numerator += digit;
            }
        }
        debug_assert!(divisions.iter().all(|d| d.remainders == [0, 0]));
        drop(divisions);
        let [chance, length] = numerators.map(|numerator| {
            meter.report()?;
            Ok::<_, Error>(rational::reduced(numerator, denominator.clone().into()))
        });
        Ok([chance?, length?])
    }
}

/// The primes that divide the number of moves of some position.
fn primes_of_move_counts(graph: &PlayGraph, meter: &mut Meter) -> Result<Vec<u32>, Error> {
    let mut occurs = vec![false; graph.most_moves() as usize + 1];
    for position in 0..graph.len() {
        occurs[graph.successors(position).len()] = true;
        meter.spend(4)?;
    }
    let divides_one = |&prime: &u32| occurs.iter().step_by(prime as usize).skip(1).any(|&x| x);
    let primes = (2..=graph.most_moves()).filter(|&number| is_prime(number.into()));
    Ok(primes.filter(divides_one).collect())
}

/// The times that `prime` divides `value`, which is not zero.
fn multiplicity(prime: u32, mut value: u32) -> u64 {
    let mut times = 0;
    while value.is_multiple_of(prime) {
        (value, times) = (value / prime, times + 1);
    }
    times
}
