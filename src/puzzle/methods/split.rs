//! Answers for a plain set that come from cutting its games at one call.
//!
//! The *opening* is a game up to that call, and the *ending* is a game on the numbers above it. For
//! the call 4, the game 1 4 5 8 has the opening 1 4 and the ending 5 8, which is the game 1 4 moved
//! up by 4. Both are games of smaller plain sets.

use alloc::vec::Vec;
use core::ops::Range;

use num_bigint::BigUint;
use num_traits::Zero;

use super::Formula;
use super::work::check_operations;
use crate::Error;
use crate::arith::mul;
use crate::puzzle::rules::Plain;

fn count(games: Plain) -> BigUint {
    Formula::of(games).method().count()
}

/// The ways to finish after `made` calls that end with `call`. A game must have that many.
fn endings(games: Plain, call: u64, made: u64) -> BigUint {
    match call == games.n {
        true => u8::from(games.length.is_none_or(|length| length == made)).into(),
        false => count(games.after(call, made)),
    }
}

/// The ranks of the games that start with `opening`, if there are any. `first_rank` must give the
/// rank of the first.
pub(super) fn ranks_from(
    games: Plain,
    opening: &[u64],
    first_rank: &dyn Fn() -> BigUint,
) -> Option<Range<BigUint>> {
    let last = *opening.last().filter(|_| games.allows(opening))?;
    let number = Some(endings(games, last, opening.len() as u64)).filter(|ways| !ways.is_zero())?;
    let start = first_rank();
    Some(start.clone()..start + number)
}

/// The first game of one length that starts with `opening`. There must be one.
pub(super) fn first_game(games: Plain, opening: &[u64]) -> Vec<u64> {
    let mut call = opening.last().copied().unwrap_or(0);
    let calls_after = (0..games.longest() - opening.len() as u64).rev();
    let ending = calls_after.map(|after| {
        call = games.gaps.least_call(games.n, call, after);
        call
    });
    opening.iter().copied().chain(ending).collect()
}

/// How many games of every length have `call`, where 0 < call < n.
pub(super) fn count_containing(games: Plain, call: u64) -> BigUint {
    mul(&count(games.with(call, None)), &endings(games, call, 0))
}

/// How many of the games before `game` have `call`, where 0 < call < n, unless that is too slow.
pub(crate) fn containing_before(games: Plain, game: &[u64], call: u64) -> Result<BigUint, Error> {
    let rank_work = Formula::of(games).work().rank?;
    // In a set of one length, the number of endings depends on the length of the opening, so we
    // take each such length in turn. Otherwise one set holds all the openings.
    let opening_lengths: Vec<Option<u64>> = match games.length {
        None => [None].into(),
        Some(_) => {
            let skips = games.skips_before(call);
            let lengths = (u128::from(*skips.end()) + 1).saturating_sub((*skips.start()).into());
            check_operations(lengths.saturating_mul(rank_work))?;
            (skips.map(|skips| Some(call - games.gaps.players * skips))).collect()
        }
    };
    // A game with the call is earlier if its opening is, whatever follows.
    let mut earlier = BigUint::ZERO;
    for length in opening_lengths {
        let openings = count_before(games.with(call, length), game);
        earlier += mul(&openings, &endings(games, call, length.unwrap_or(0)));
    }
    // It is also earlier if it has the same opening and an earlier ending.
    if let Ok(index) = game.binary_search(&call) {
        let ending: Vec<u64> = game[index + 1..].iter().map(|later| later - call).collect();
        let endings = Formula::of(games.after(call, index as u64 + 1));
        earlier += endings.method().rank(&ending).expect("an ending is a game");
    }
    Ok(earlier)
}

/// How many of these games have a lower call than `calls` where the two first differ. There must be
/// some games, and `calls` must be a legal game that goes on past their n.
fn count_before(games: Plain, calls: &[u64]) -> BigUint {
    let (formula, n, mut previous) = (Formula::of(games), games.n, 0);
    let ranks_from = |opening: &[u64]| match opening {
        [] => BigUint::ZERO..count(games),
        _ => (formula.method().ranks_from(opening)).expect("a game starts so"),
    };
    for (index, &call) in calls.iter().enumerate() {
        // The least and the greatest call that one of the games can make here.
        let (least, greatest) = match games.length.map(|length| length - 1 - index as u64) {
            Some(after) => (games.gaps.least_call(n, previous, after), n - after),
            None => (previous + 1, n),
        };
        if call == n && call == greatest {
            return ranks_from(&calls[..=index]).start;
        }
        if call < least || call > greatest {
            let ranks = ranks_from(&calls[..index]);
            return if call < least { ranks.start } else { ranks.end };
        }
        previous = call;
    }
    unreachable!("the calls go on past n")
}
