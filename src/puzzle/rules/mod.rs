//! What a legal game is, and who wins.

mod automaton;
mod description;
mod gaps;
mod plain;
mod restrictions;
mod rule;
mod run;
mod steps;

#[cfg(feature = "serde")]
pub(crate) use automaton::MAX_MOVES;
pub(crate) use automaton::{Automaton, Explorer, MAX_STATES, Move, STATES, State};
pub(crate) use description::{Description, Lengths};
pub(crate) use gaps::Gaps;
pub(crate) use plain::Plain;
pub(crate) use restrictions::Restrictions;
pub(crate) use run::Run;
pub use steps::Steps;
pub(crate) use steps::ends;

use crate::Player;

/// The player who calls last, or `None` for n = 0, where there is no game.
///
/// How they play does not matter. After any call below n the next number is free for the other
/// player, so every game ends at n, and the first player calls it just when it is odd.
///
/// # Examples
///
/// ```
/// use odds_and_evens::{Player, winner};
///
/// assert_eq!(winner(7), Some(Player::First));
/// assert_eq!(winner(8), Some(Player::Second));
/// assert_eq!(winner(0), None);
/// ```
#[must_use]
pub const fn winner(n: u64) -> Option<Player> {
    match n {
        0 => None,
        _ if n % 2 == 1 => Some(Player::First),
        _ => Some(Player::Second),
    }
}
