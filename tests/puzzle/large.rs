//! Large restricted sets, against independent values, and on both sides of each stated limit.

use odds_and_evens::{BigUint, Error, GameSet, Variant, games};

use crate::oracle::{choose, variant};

const PRIME: u64 = 1_000_000_007;

fn one_player(n: u64) -> GameSet {
    variant(1, None).all(n).unwrap()
}

#[test]
fn sets_whose_whole_table_is_too_large_are_counted() -> Result<(), Error> {
    for (set, residue) in [
        (
            one_player(100_000)
                .with_steps(1..=3)?
                .without_calls(&[7, 50_000])?,
            820_449_088,
        ),
        (
            one_player(120_000)
                .with_steps([1, 2])?
                .without_calls(&[11])?,
            731_159_587,
        ),
        (one_player(6000).with_lengths(3000..)?, 31_877_211),
    ] {
        assert_eq!(set.count() % PRIME, BigUint::from(residue));
        assert_eq!(set.count_mod(PRIME.try_into()?), residue);
    }
    let long_steps = Variant::new(1)?.of_length(100_000, 50)?.with_steps(100..)?;
    assert_eq!(long_steps.count(), choose(95_049, 49));
    Ok(())
}

/// The games through a call are pairs of classic games, whose ranks need no table.
#[test]
fn ranks_between_checkpoints_agree_with_numerals() -> Result<(), Error> {
    let (opening, ending) = (GameSet::all(50_001)?, GameSet::all(70_000)?);
    let (first, second) = (opening.count() * 5u32 / 7u32, ending.count() * 3u32 / 11u32);
    let mut game = opening.unrank(&first).unwrap();
    game.extend(
        ending
            .unrank(&second)
            .unwrap()
            .iter()
            .map(|call| call + 50_001),
    );
    let (set, rank) = (
        GameSet::all(120_001)?.with_calls(&[50_001])?,
        first * ending.count() + second,
    );
    assert!(set.unrank(&rank).as_ref() == Some(&game));
    assert!(set.rank(&game) == Ok(rank));
    Ok(())
}

#[test]
fn few_games_are_counted_by_length_however_large_n_is() -> Result<(), Error> {
    let set = GameSet::all(100_000)?.without_calls(&Vec::from_iter(20..100_000))?;
    assert_eq!(set.count(), games(20));
    assert!(set.length_counts()?.eq(odds_and_evens::length_counts(20)));
    assert_eq!(set.iter().count(), 6765);
    assert_eq!(set.iter().rev().filter(|game| game.len() == 2).count(), 10);
    Ok(())
}

/// Only one game is left, though far more could follow the calls that skip the required one.
#[test]
fn calls_out_of_order_cannot_pass_a_required_call() -> Result<(), Error> {
    let set = one_player(500)
        .with_steps([1, 2, 3, 499])?
        .with_calls(&[1])?;
    let set = set.with_rule(
        0,
        |&made: &u64, step| match (made, step) {
            (0, _) => Some(step.min(2)),
            (1, _) => (step == 499).then_some(2),
            _ => Some(2),
        },
        |_| true,
    )?;
    assert_eq!(set.rank(&[1, 500])?, BigUint::ZERO);
    assert!(set.rank(&[3, 1, 500]).is_err());
    Ok(())
}

/// The long step can come after any number of the short ones that are left.
#[test]
fn two_steps_far_apart_are_counted_at_the_greatest_n() -> Result<(), Error> {
    let (n, long) = (1 << 26, 67_000_001);
    let set = one_player(n).with_steps([1, long])?;
    assert_eq!(set.count_mod(PRIME.try_into()?), 1 + (n - long + 1));
    Ok(())
}

/// A game is an order of so many ones, twos and long steps.
#[test]
fn one_long_step_does_not_stop_the_counts_by_length() -> Result<(), Error> {
    let (n, long) = (5000, 2000);
    let set = one_player(n).with_steps([1, 2, long])?;
    let of_short_steps = |n: u64, k: u64| match n.checked_sub(k) {
        Some(twos) if twos <= k => choose(k, twos),
        _ => BigUint::ZERO,
    };
    let counts = Vec::from_iter(set.length_counts()?);
    assert!(counts.iter().map(|row| &row.1).sum::<BigUint>() == set.count());
    for (k, count) in counts.into_iter().step_by(250) {
        let with_long_steps = |j| choose(k, j) * of_short_steps(n - j * long, k - j);
        assert!(count == (0..=2).map(with_long_steps).sum(), "{k}");
    }
    Ok(())
}

#[test]
fn games_that_call_nearly_every_number_need_few_states() -> Result<(), Error> {
    let n = 3_000_000;
    // One skip can start at any of n − 2 numbers, and the two that pass over 7 are left.
    let set = GameSet::all(n)?
        .with_lengths(n - 2..)?
        .without_calls(&[7])?;
    assert_eq!(set.count(), 2u32.into());
    Ok(())
}

#[test]
fn totals_jump_and_then_step_on() {
    for rules in [
        variant(3, None),
        variant(2, Some(5)),
        variant(1, Some(40)),
        variant(1, None),
    ] {
        let mut totals = rules.totals();
        let mut n = 0;
        for skipped in [0, 5, 30_000, 0, 0, 700, 1, 20_000, 300, 0] {
            assert!(totals.nth(skipped) == rules.games(n + skipped as u64).ok());
            n += skipped as u64 + 1;
        }
    }
}

#[test]
#[should_panic(expected = "past the limit")]
fn totals_panic_rather_than_step_for_ever() {
    variant(1, Some(1000)).totals().nth(400_000_000);
}

/// The figures are those in the docs of `GameSet`.
#[test]
#[cfg(target_pointer_width = "64")]
fn each_stated_limit_holds_from_both_sides() {
    type Family = fn(u64) -> Result<GameSet, Error>;
    let families: [(Family, u64); 7] = [
        (|n| GameSet::all(n)?.without_calls(&[7]), 1_200_000),
        (
            |n| {
                Variant::new(1)?
                    .all(n)?
                    .with_steps(odds_and_evens::Steps::except(&[2]))
            },
            800_000,
        ),
        (|n| Variant::new(1)?.all(n)?.with_lengths(n / 2..), 10_000),
        (
            |n| Variant::new(1)?.all(n)?.with_steps([1, 2, 2000]),
            500_000,
        ),
        (|n| Variant::new(1)?.all(n)?.with_steps([2, 3]), 1 << 26),
        (|n| crate::rules::carlitz(Variant::new(1)?.all(n)?), 2000),
        (|n| GameSet::of_length(n, 4)?.without_calls(&[7]), 1 << 26),
    ];
    for (family, limit) in families {
        assert!(family(limit).is_ok(), "{limit}");
        let refused = family(limit + limit / 4);
        assert!(
            matches!(
                refused,
                Err(Error::TooMuchWork { .. } | Error::GameTooLong { .. })
            ),
            "{limit}"
        );
    }
    let banned = |n| GameSet::all(n).unwrap().without_calls(&[7]).unwrap();
    assert!(banned(25_000).length_counts().is_err() && banned(125_000).totals().is_err());
}

#[test]
#[ignore = "takes half a minute"]
fn lists_are_made_up_to_their_stated_limits() -> Result<(), Error> {
    let banned = |n| GameSet::all(n)?.without_calls(&[7]);
    let lengths = banned(20_000)?.length_counts()?;
    assert!(lengths.map(|row| row.1).sum::<BigUint>() == games(20_000) - games(7) * games(19_993));
    assert_eq!(banned(100_000)?.totals()?.len(), 100_001);
    Ok(())
}

#[test]
fn long_steps_and_lengths_near_n_are_no_trap() -> Result<(), Error> {
    // Ten of the twenty steps are the longer one.
    let set = one_player(6_000_010).with_steps([300_000, 300_001])?;
    assert_eq!(set.count(), choose(20, 10));
    assert_eq!(set.unrank(&BigUint::ZERO), set.iter().next());
    assert!(
        one_player(60_000_000)
            .with_steps([24_000_000, 36_000_000])
            .is_err()
    );

    let all_but_one = GameSet::all(100_000)?.with_lengths(..100_000)?;
    assert!(all_but_one.count() == games(100_000) - 1u32);
    let n = 2_000_000;
    let nearly_all = GameSet::all(n)?.with_lengths(n - 2..)?.length_counts()?;
    assert!(nearly_all.eq([(n - 2, (n - 2).into()), (n, BigUint::ONE)]));
    assert!(GameSet::all(n)?.with_lengths(n - 40..).is_ok());

    // A formula ranks this set, so it needs no room for checkpoints.
    #[cfg(target_pointer_width = "64")]
    assert!(variant(1, Some(2842)).all(377_024).is_ok());
    Ok(())
}
