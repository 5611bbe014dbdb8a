//! The mean length and its variance.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::arith::{mul, square};
use crate::{Rational, rational};

/// The binomial moments of the lengths k of some games: the sums of 1, of k and of k(k − 1)/2. So
/// they count the games, their calls, and the pairs of calls within a game.
pub(crate) type Moments = [BigUint; 3];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Statistic {
    Mean,
    Variance,
}

impl Statistic {
    /// Its value for at least one game. The mean does not need the pairs.
    pub(crate) fn of(self, [games, calls, pairs]: Moments) -> Rational {
        if self == Statistic::Mean {
            return rational::reduced(calls.into(), games.into());
        }
        let spread = mul(&games, &(pairs * 2u32 + &calls)) - square(&calls);
        rational::reduced(spread.into(), square(&games).into())
    }

    /// Its value for games that all have this length.
    pub(crate) fn of_length(self, length: u64) -> Rational {
        match self {
            Statistic::Mean => Rational::from_integer(length.into()),
            Statistic::Variance => Rational::zero(),
        }
    }
}
