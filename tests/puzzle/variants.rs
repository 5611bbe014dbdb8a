//! Counts and ranks of variants too large to list, against tables filled in from the rules.

use std::num::NonZeroU64;

use odds_and_evens::error::CallError;
use odds_and_evens::{BigUint, Error, GameSet, Variant};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::common::check_that;
use crate::oracle::{
    choose, endings, endings_by_length, legal_calls, passed_over, play_out, variant, variants,
};

/// A game in which each player takes the least call with the given chance, or else any.
fn play(variant: Variant, n: u64, least: f64, rng: &mut StdRng) -> Vec<u64> {
    let mut game = Vec::new();
    while game.last() != Some(&n) {
        let last = game.last().copied().unwrap_or(0);
        let calls = legal_calls(variant, n.min(last + 300), game.len(), last);
        let any = rng.random_range(0..calls.len());
        game.push(calls[if rng.random_bool(least) { 0 } else { any }]);
    }
    game
}

#[track_caller]
fn has_rank(set: &GameSet, game: Vec<u64>, rank: BigUint) {
    assert_eq!(set.rank(&game).as_ref(), Ok(&rank), "{set:?}");
    assert_eq!(set.unrank(&rank), Some(game), "{set:?}");
}

#[test]
fn totals_and_ranks_among_all_games_agree_with_a_table() {
    let mut rng = StdRng::seed_from_u64(1);
    let long = [(1000, None), (30, Some(200)), (2, Some(700))].map(|(m, d)| variant(m, d));
    let large = variants().filter(|variant| variant.step_limit().is_some());
    let sized = variants()
        .map(|variant| (variant, 700))
        .chain(large.map(|variant| (variant, 6000)));
    for (variant, size) in sized.chain(long.map(|variant| (variant, 2500))) {
        let table = endings(variant, size);
        for n in [1, 128, 129, size - 1, size] {
            let (set, count) = (variant.all(n).unwrap(), &table[n as usize]);
            assert_eq!(variant.games(n).as_ref(), Ok(count), "{set:?}");
            for modulus in [1, 10, 1_000_000_007, u64::MAX] {
                let remainder = variant.games_mod(n, NonZeroU64::new(modulus).unwrap());
                assert_eq!(count % modulus, remainder.unwrap().into(), "{set:?}");
            }
            let game = play(variant, n, 0.6, &mut rng);
            let passed = passed_over(variant, &game);
            let rank = passed.map(|(call, _)| &table[(n - call) as usize]).sum();
            has_rank(&set, game, rank);
        }
    }
}

/// The count passes from 128 bits to rows of words, and then to a series.
#[test]
fn every_small_total_agrees_with_a_table() {
    let long = [(40, None), (30, Some(200)), (100, Some(4001))].map(|(m, d)| variant(m, d));
    let short = variants().map(|variant| (variant, 1400));
    for (variant, size) in short.chain(long.map(|variant| (variant, 4200))) {
        for (n, count) in (0..).zip(endings(variant, size)).skip(1) {
            assert_eq!(variant.games(n), Ok(count), "{variant:?}, n = {n}");
        }
    }
}

#[test]
fn counts_and_ranks_of_one_length_agree_with_a_table() {
    let mut rng = StdRng::seed_from_u64(2);
    // Long steps make short games, for which inclusion–exclusion is the cheaper method.
    let long_steps = [(1, 70), (2, 101), (1, 25)].map(|(m, d)| variant(m, Some(d)));
    for variant in variants().chain(long_steps) {
        let (n, left) = (161, |call: u64| 161 - call as usize);
        let table = endings_by_length(variant, n);
        for (k, count) in (0..).zip(&table[left(0)]) {
            assert_eq!(
                variant.games_of_length(n, k).as_ref(),
                Ok(count),
                "{variant:?} {k}"
            );
            let remainder = variant.games_of_length_mod(n, k, NonZeroU64::new(360).unwrap());
            assert_eq!(count % 360u32, remainder.unwrap().into());
        }
        for least in [0.0, 0.0, 0.0, 0.2, 0.5, 0.8, 0.95] {
            let game = play(variant, n, least, &mut rng);
            let passed = passed_over(variant, &game);
            let rank = passed
                .map(|(call, made)| &table[left(call)][game.len() - made])
                .sum();
            has_rank(
                &variant.of_length(n, game.len() as u64).unwrap(),
                game,
                rank,
            );
        }
    }
}

#[test]
fn huge_steps_agree_with_counting_lattice_points() {
    // Three parts of at most d that sum to 2d: the first part x leaves x + 1 ways, or d − 1 for x = d.
    check_that!(50, |d: u64, first: u64| {
        let d = d / 4 + 10;
        let set = variant(1, Some(d)).of_length(2 * d, 3).unwrap();
        let before = |x: u64| choose(x + 1, 2) - 1u32;
        assert_eq!(set.count(), before(d) + (d - 1));
        let first = 1 + first % (d - 1);
        has_rank(&set, vec![first, d + 1, 2 * d], before(first) + 1u32);
    });
}

#[test]
fn a_long_sum_by_inclusion_exclusion_agrees_with_the_window_and_the_total() {
    let (variant, n) = (variant(2, Some(5)), 3000);
    let table: Vec<_> = variant.length_counts(n).unwrap().collect();
    let total: BigUint = table.iter().map(|(_, count)| count).sum();
    assert_eq!(Some(total), endings(variant, n).pop());
    for (k, count) in table.into_iter().step_by(97) {
        assert_eq!(variant.games_of_length(n, k), Ok(count));
    }
}

#[test]
fn ranks_of_long_games_invert_and_agree_with_stepping() {
    let short_steps = variant(2, Some(5));
    for set in [
        variant(3, None).all(100_000),
        short_steps.all(10_000),
        short_steps.of_length(10_000, 4000),
        variant(1, Some(1_000_000)).of_length(10_000_000, 21),
    ] {
        let set = set.unwrap();
        let rank = set.count() * 1_000_003u32 / 2_718_281u32;
        let stepped = set.range(&rank..).nth(20).unwrap();
        has_rank(&set, stepped, rank + 20u32);
    }
}

#[test]
fn the_winner_makes_the_last_call_of_every_game() {
    for variant in variants() {
        assert_eq!(variant.winner(0), None);
        for n in 1..10 {
            let last_caller = |game: &Vec<u64>| (game.len() as u32 - 1) % variant.players() + 1;
            let played = play_out(variant, n);
            assert!(
                played
                    .iter()
                    .all(|game| variant.winner(n) == Some(last_caller(game)))
            );
        }
    }
}

#[test]
fn a_set_contains_exactly_the_sequences_that_were_played() {
    check_that!(3000, |which: u8, gaps: Vec<u8>| {
        let variant = variants().cycle().nth(which.into()).unwrap();
        let mut call = 0;
        let calls = gaps.iter().take(gaps.len() % 4).map(|gap| {
            call += u64::from(gap % 5);
            call
        });
        let calls: Vec<u64> = calls.collect();
        variant.all(call).unwrap().contains(&calls) == play_out(variant, call).contains(&calls)
    });
}

#[test]
fn errors_name_the_rule_that_is_broken() {
    let fault = |variant: Variant, calls: &[u64]| match variant.all(12).unwrap().rank(calls) {
        Err(Error::Call(fault)) => fault,
        other => panic!("{calls:?} gave {other:?}"),
    };
    let three = variant(3, Some(5));
    assert_eq!(
        fault(three, &[1, 2, 3, 5]).to_string(),
        "the call 5 at index 3 has the wrong residue: player 1 calls numbers congruent to 1 modulo 3"
    );
    assert!(matches!(
        fault(three, &[1, 2, 4]),
        CallError::WrongResidue {
            index: 2,
            player: 3,
            ..
        }
    ));
    assert!(matches!(
        fault(three, &[7]),
        CallError::StepTooLong {
            index: 0,
            call: 7,
            previous: 0,
            max_step: 5,
            ..
        }
    ));
    assert!(matches!(
        fault(variant(2, Some(3)), &[2]),
        CallError::WrongParity { .. }
    ));
    assert_eq!(
        fault(variant(1, None), &[0, 12]).to_string(),
        "the call 0 at index 0 is too low: calls start from 1"
    );
}

#[test]
fn bad_rules_and_too_much_work_are_refused() {
    let text = |refused: Result<Variant, Error>| refused.unwrap_err().to_string();
    assert_eq!(
        text(Variant::new(0)),
        "the number of players is 0, but must be at least 1"
    );
    assert_eq!(
        text(Variant::classic().max_step(0)),
        "the greatest step is 0, but must be at least 1"
    );
    assert!(Variant::new(65_536).is_ok() && Variant::new(65_537).is_err());

    let short_steps = variant(2, Some(5));
    for refused in [
        short_steps.of_length(10_000_000, 4_000_000).map(drop),
        short_steps
            .games_of_length(1_000_000_000, 400_000_000)
            .map(drop),
        short_steps.random_play_lengths(1_000_000).map(drop),
        variant(2, Some(1 << 24)).all(1 << 26).map(drop),
        variant(2, Some(1 << 24)).games(1 << 26).map(drop),
        variant(2, Some(1 << 24))
            .games_mod(1 << 26, NonZeroU64::MAX)
            .map(drop),
    ] {
        assert!(
            matches!(refused, Err(Error::TooMuchWork { .. })),
            "{refused:?}"
        );
    }
    assert!(matches!(
        short_steps.games(u64::MAX),
        Err(Error::ResultTooLarge { .. })
    ));
    assert!(matches!(
        short_steps.all(u64::MAX),
        Err(Error::GameTooLong { .. })
    ));
}

#[test]
fn limits_bound_the_work_and_not_the_argument() {
    const N: u64 = u64::MAX;
    assert_eq!(variant(3, Some(3)).games(N), Ok(BigUint::ONE));
    assert_eq!(
        variant(2, Some(N)).games_of_length(N, 3),
        Ok(choose(1 << 63, 2))
    );
    // Four skips among N − 8 gaps, but not all in one or three in one.
    let k = N - 8;
    let expected = choose(k + 3, 4) - BigUint::from(k) * k;
    assert_eq!(variant(2, Some(5)).games_of_length(N, k), Ok(expected));
    assert!(variant(2, Some(5)).of_length(N, 3).unwrap().is_empty());
}
