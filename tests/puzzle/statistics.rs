use std::collections::BTreeMap;

use odds_and_evens::num_traits::One;
use odds_and_evens::{BigInt, BigUint, Error, Game, GameSet, Rational, Variant};

use crate::common::check_that;
use crate::oracle::{
    choose, endings_by_length, games_in, legal_calls, mean_and_variance, sets_of, variant, variants,
};

/// Text compares the parts of two fractions, and so also shows that they are in lowest terms.
fn as_text(mean: Option<Rational>, variance: Option<Rational>) -> Option<(String, String)> {
    assert_eq!(mean.is_some(), variance.is_some());
    Some((mean?.to_string(), variance?.to_string()))
}

pub fn of_set(set: &GameSet) -> Option<(String, String)> {
    as_text(set.mean_length(), set.length_variance())
}

pub fn of_list(games: &[Vec<u64>]) -> Option<(String, String)> {
    mean_and_variance(games.iter().map(|game| (game.len(), BigUint::ONE)))
}

pub fn containing(games: &[Vec<u64>], call: u64) -> BigUint {
    games
        .iter()
        .filter(|game| game.contains(&call))
        .count()
        .into()
}

pub fn agrees_with_list(part: &Game, games: &[Vec<u64>], calls: impl IntoIterator<Item = u64>) {
    let statistics = as_text(part.mean_length().unwrap(), part.length_variance().unwrap());
    assert_eq!(statistics, of_list(games), "{part:?}");
    for call in calls {
        assert_eq!(
            part.count_containing(call),
            Ok(containing(games, call)),
            "{part:?} {call}"
        );
    }
}

#[test]
fn five_worked_examples_hold() {
    let examples = [
        (
            8,
            2,
            None,
            "21; 92/21; 1112/441; 9; [1, 2, 7, 8]",
            "25/48 241/576 17/288 1/576",
        ),
        (
            10,
            3,
            None,
            "19; 100/19; 1476/361; 8; [1, 2, 6, 10]",
            "1/4 575/864 1/12 1/864",
        ),
        (
            8,
            2,
            Some(3),
            "13; 68/13; 264/169; 9; [1, 4, 5, 8]",
            "11/16 19/64 1/64",
        ),
        (
            12,
            3,
            Some(4),
            "26; 93/13; 594/169; 14; [1, 2, 3, 7, 8, 9, 10, 11, 12]",
            "1/8 49/64 55/512 1/512",
        ),
        (
            5,
            1,
            None,
            "16; 3; 1; 8; [1, 5]",
            "1/5 5/12 7/24 1/12 1/120",
        ),
    ];
    for (n, players, step, facts, chances) in examples {
        let set = variant(players, step).all(n).unwrap();
        let ((mean, variance), with_four) = (of_set(&set).unwrap(), set.count_containing(4));
        let seventh = set.unrank(&7u32.into()).unwrap();
        assert_eq!(
            format!(
                "{}; {mean}; {variance}; {with_four}; {seventh:?}",
                set.count()
            ),
            facts
        );
        let found = set.variant().random_play_lengths(n).unwrap();
        let found: Vec<_> = found.iter().map(|(_, chance)| chance.to_string()).collect();
        assert_eq!(found.join(" "), chances);
    }
}

#[test]
fn statistics_of_small_sets_agree_with_the_listing() {
    for variant in variants() {
        let greatest = 6 + 4 * u64::from(variant.players().min(3));
        for set in (0..=greatest).flat_map(|n| sets_of(variant, n)) {
            let played = games_in(&set);
            assert_eq!(of_set(&set), of_list(&played), "{set:?}");
            for call in 0..=set.n() + 1 {
                assert_eq!(
                    set.count_containing(call),
                    containing(&played, call),
                    "{set:?} {call}"
                );
            }
        }
    }
}

#[test]
fn statistics_of_ranges_agree_with_the_listing() {
    check_that!(300, |which: u8, n: u8, picks: (u16, u16, u16)| {
        let variant = variants().cycle().nth(which.into()).unwrap();
        let n = u64::from(n % 8) + 4 * u64::from(variant.players());
        let all = variant.all(n).unwrap();
        let game = all.unrank(&(picks.0 % all.count())).unwrap();
        for set in [all, variant.of_length(n, game.len() as u64).unwrap()] {
            let played = games_in(&set);
            let [a, b] = [picks.1, picks.2].map(|pick| usize::from(pick) % (played.len() + 1));
            let (start, end) = (a.min(b), a.max(b));
            let part = set.range(BigUint::from(start)..end.into());
            agrees_with_list(&part, &played[start..end], 0..=n + 1);

            let mut used = set.iter();
            agrees_with_list(&used, &played, [n / 2]);
            used.nth(start);
            used.next_back();
            let left = played.get(start + 1..played.len() - 1).unwrap_or_default();
            agrees_with_list(&used, left, [n / 2]);
        }
    });
}

#[test]
fn statistics_of_a_few_games_deep_in_a_large_set_agree_with_listing_them() {
    let (three, short_steps) = (variant(3, None), variant(2, Some(5)));
    for set in [
        GameSet::all(3000),
        GameSet::of_length(300, 120),
        three.all(1000),
        short_steps.all(1000),
        short_steps.of_length(100, 40),
    ] {
        let set = set.unwrap();
        let (n, start) = (set.n(), set.count() * 5u32 / 13u32);
        let part = set.range(&start..&(&start + 700u32));
        let games: Vec<_> = part.clone().collect();
        agrees_with_list(&part, &games, [1, 2, n / 2, n / 2 + 1, n - 9, n - 4, n - 1]);
    }
}

#[test]
fn statistics_of_large_sets_agree_with_a_table() {
    for variant in variants().chain([variant(1, Some(60)), variant(50, None)]) {
        let table = endings_by_length(variant, 160);
        for n in [127, 129, 150, 160] {
            let set = variant.all(n as u64).unwrap();
            let expected = mean_and_variance(table[n].iter().cloned().enumerate());
            assert_eq!(of_set(&set), expected, "{set:?}");
        }
        for (k, call) in [
            (4, 70),
            (10, 52),
            (40, 80),
            (70, 3),
            (70, 101),
            (100, 61),
            (130, 159),
        ] {
            let through = |made: usize| &table[call][made] * &table[160 - call][k - made];
            let set = variant.of_length(160, k as u64).unwrap();
            assert_eq!(
                set.count_containing(call as u64),
                (0..=k).map(through).sum(),
                "{set:?}"
            );
        }
    }
}

/// A series takes over from the sweep at some hundreds of numbers, and later for longer rules.
#[test]
fn statistics_on_both_sides_of_the_series_agree_with_sums_over_the_first_call() {
    for variant in variants().chain([variant(2, Some(13)), variant(14, None)]) {
        // For each n: the games, the sum of their lengths, and that of their squared lengths.
        let mut sums = vec![[1, 0, 0].map(BigInt::from)];
        for n in 1..=750 {
            let mut rest = [0, 0, 0].map(BigInt::from);
            for call in legal_calls(variant, n, 0, 0) {
                let after = &sums[(n - call) as usize];
                (0..3).for_each(|power| rest[power] += &after[power]);
            }
            let [games, lengths, squares] = rest;
            let squares = squares + 2 * &lengths + &games;
            sums.push([games.clone(), lengths + games, squares]);
        }
        for n in (280..=750).step_by(47) {
            let (set, [games, lengths, squares]) = (variant.all(n).unwrap(), &sums[n as usize]);
            let mean = Rational::new(lengths.clone(), games.clone());
            let variance = Rational::new(squares * games - lengths * lengths, games * games);
            assert_eq!(of_set(&set), as_text(Some(mean), Some(variance)), "{set:?}");
        }
    }
}

/// The closed forms reduce by a small gcd, and which primes cancel depends on n.
#[test]
fn the_classic_closed_forms_are_in_lowest_terms() {
    let table = endings_by_length(Variant::classic(), 150);
    for (n, row) in (0..).zip(table).skip(1) {
        let expected = mean_and_variance(row.into_iter().enumerate());
        assert_eq!(of_set(&GameSet::all(n).unwrap()), expected, "n = {n}");
    }
}

#[test]
fn a_long_sum_of_binomials_agrees_with_the_plain_sum() {
    let of_length = |n: u64, k: u64| choose((n - k) / 2 + k - 1, k - 1);
    for (n, k, call) in [(1500, 600, 800), (1 << 60, 100, 1 << 58)] {
        let possible = (2..k)
            .step_by(2)
            .filter(|&made| made <= call && k - made <= n - call);
        let terms = possible.map(|made| of_length(call, made) * of_length(n - call, k - made));
        assert_eq!(
            GameSet::of_length(n, k).unwrap().count_containing(call),
            terms.sum()
        );
    }
}

#[test]
fn statistics_of_a_range_past_the_limit_are_refused() {
    let part = GameSet::all(2_000_000).unwrap().range(BigUint::ONE..);
    assert!(matches!(part.mean_length(), Err(Error::TooMuchWork { .. })));
    let part = GameSet::of_length(100_000, 50_000)
        .unwrap()
        .range(BigUint::ONE..);
    assert!(matches!(
        part.count_containing(50_000),
        Err(Error::TooMuchWork { .. })
    ));
}

#[test]
fn random_play_agrees_with_passing_chances_along_the_legal_calls() {
    for variant in variants().chain([variant(12, Some(13))]) {
        for n in (0..12).chain([19, 31]) {
            // The chance of each last call and number of turns. The least call is taken out first.
            let mut states = BTreeMap::from([((0, 0), Rational::one())]);
            let mut expected = Vec::new();
            while let Some(((last, turns), chance)) = states.pop_first() {
                let calls = legal_calls(variant, n, turns, last);
                if calls.is_empty() && turns > 0 {
                    expected.push((turns as u64, chance.to_string()));
                }
                for &call in &calls {
                    let share = &chance / Rational::from_integer(calls.len().into());
                    *states.entry((call, turns + 1)).or_default() += share;
                }
            }
            let found = variant.random_play_lengths(n).unwrap();
            let found = found.iter().map(|(k, chance)| (*k, chance.to_string()));
            assert_eq!(found.collect::<Vec<_>>(), expected, "{variant:?} {n}");
        }
    }
}
