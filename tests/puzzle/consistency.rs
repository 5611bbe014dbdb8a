//! One suite for every kind of set: count, order, contains, rank, unrank, range, shards, reverse.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included, Unbounded};

use odds_and_evens::{BigUint, GameSet};

use crate::oracle::{all_games, games_in, play_out, sets_of, sets_up_to, variant, variants};

/// Checks the set on a window of `width` ranks from `start`, and returns the games there.
fn check_window(set: &GameSet, start: &BigUint, width: u32) -> Vec<Vec<u64>> {
    let end = start + width;
    let listed: Vec<_> = set.range(start..&end).collect();
    assert_eq!(
        BigUint::from(listed.len()),
        end.clone().min(set.count()) - start,
        "{set:?}"
    );
    assert!(listed.is_sorted_by(|a, b| a < b), "{set:?}");
    assert!(
        set.range(start..&end)
            .rev()
            .eq(listed.iter().rev().cloned()),
        "{set:?}"
    );
    assert!(
        set.range(start..)
            .take(width as usize)
            .eq(listed.iter().cloned()),
        "{set:?}"
    );
    for (offset, game) in listed.iter().enumerate() {
        let rank = start + offset;
        assert!(set.contains(game));
        assert_eq!(set.unrank(&rank).as_ref(), Some(game), "{set:?}");
        assert_eq!(set.rank(game).as_ref(), Ok(&rank), "{set:?}");
        for calls in [0, 1, game.len() / 2, game.len()] {
            check_prefix(set, &game[..calls], &rank);
        }
    }
    listed
}

/// The prefix's range holds `rank`, and its games but not their neighbours start with it.
fn check_prefix(set: &GameSet, opening: &[u64], rank: &BigUint) {
    let ranks = set.prefix_ranks(opening).unwrap();
    let continues = |game: Option<Vec<u64>>| game.is_some_and(|game| game.starts_with(opening));
    assert!(ranks.contains(rank), "{set:?} {opening:?}");
    assert!(
        continues(set.range(ranks.clone()).next()) && continues(set.range(ranks.clone()).last())
    );
    assert!(!continues(set.range(..ranks.start).last()) && !continues(set.unrank(&ranks.end)));
}

fn check_shards(set: &GameSet, of: u64) {
    let (mut covered, least) = (BigUint::ZERO, set.count() / of);
    for i in 0..of {
        let mut shard = set.shard(i, of).unwrap();
        let size = shard.remaining();
        assert!(size == least || size == &least + 1u32, "{set:?}");
        if let Some(first) = shard.next() {
            assert_eq!(set.rank(&first).as_ref(), Ok(&covered));
        }
        covered += size;
    }
    assert_eq!(covered, set.count());
}

pub fn check_set(set: &GameSet) {
    let count = set.count();
    assert_eq!(set.is_empty(), count == BigUint::ZERO);
    assert_eq!(set.iter().remaining(), count);
    assert_eq!(set.unrank(&count), None);
    assert_eq!(set.unrank(&((&count + 1u32) << 200)), None);
    assert_eq!(set.range(&count..).next(), None);
    assert_eq!(set.range(..=&count).remaining(), count);

    let first = check_window(set, &BigUint::ZERO, 6);
    assert!(set.iter().take(6).eq(first));
    check_window(set, &(&count * 5u32 / 13u32), 6);
    let last = check_window(set, &(count.max(4u32.into()) - 4u32), 6);
    assert!(set.iter().rev().take(4).eq(last.into_iter().rev()));
    for of in [1, 2, 7] {
        check_shards(set, of);
    }
}

fn check_against_the_rules(set: &GameSet) {
    check_against(set, &games_in(set));
}

/// Checks that the set holds just the games that were `played`, which are under 1000.
pub fn check_against(set: &GameSet, played: &[Vec<u64>]) {
    check_set(set);
    assert_eq!(check_window(set, &BigUint::ZERO, 1000), played, "{set:?}");
    let mut lengths = BTreeMap::<u64, BigUint>::new();
    for game in played {
        *lengths.entry(game.len() as u64).or_default() += 1u32;
    }
    assert!(set.length_counts().unwrap().eq(lengths.clone()), "{set:?}");
    let backwards = set.length_counts().unwrap().rev();
    assert!(backwards.eq(lengths.into_iter().rev()), "{set:?}");
    for game in play_out(set.variant(), set.n()) {
        assert_eq!(set.contains(&game), played.contains(&game));
        assert_eq!(set.rank(&game).is_ok(), played.contains(&game));
        for opening in (0..=game.len()).map(|calls| &game[..calls]) {
            let continued = played.iter().filter(|game| game.starts_with(opening));
            let next = continued.clone().filter_map(|game| game.get(opening.len()));
            let mut next: Vec<u64> = next.copied().collect();
            next.dedup();
            assert_eq!(set.next_calls(opening), Ok(next), "{set:?} {opening:?}");
            assert!(
                set.range(set.prefix_ranks(opening).unwrap())
                    .eq(continued.cloned())
            );
        }
    }
}

#[test]
fn small_sets_are_consistent_and_follow_the_rules() {
    (0..=14)
        .flat_map(sets_up_to)
        .for_each(|set| check_against_the_rules(&set));
}

#[test]
fn small_sets_of_variants_are_consistent_and_follow_the_rules() {
    for variant in variants().skip(1) {
        let greatest = 3 + 4 * u64::from(variant.players().min(3));
        let sets = (0..=greatest).flat_map(|n| sets_of(variant, n));
        sets.for_each(|set| check_against_the_rules(&set));
    }
}

#[test]
fn large_sets_of_variants_are_consistent() {
    for variant in variants().skip(1) {
        for n in [129, 600] {
            check_set(&variant.all(n).unwrap());
        }
        check_set(&variant.of_length(130, 40).unwrap());
    }
    for set in [
        variant(1000, None).all(5000),
        variant(40, Some(900)).all(3000),
        variant(7, None).of_length(u64::MAX, 8),
        variant(3, None).of_length(4000, 1000),
        variant(1, None).of_length(u64::MAX, 4),
        variant(1, Some(u64::MAX / 3)).of_length(u64::MAX, 5),
        variant(1, Some(u64::MAX - 1)).of_length(u64::MAX, 2),
        variant(2, Some(u64::MAX / 4)).of_length(u64::MAX, 5),
        variant(2, Some(5)).of_length(4996, 1000),
    ] {
        let set = set.unwrap();
        assert!(!set.is_empty());
        check_set(&set);
    }
}

#[test]
fn large_sets_of_all_games_are_consistent() {
    for n in [
        63, 64, 65, 66, 93, 94, 129, 130, 185, 186, 187, 188, 192, 193, 194, 258, 1000, 20_001,
    ] {
        check_set(&GameSet::all(n).unwrap());
    }
}

#[test]
fn large_sets_of_one_length_are_consistent() {
    let around_words = [
        (186, 84),
        (195, 87),
        (200, 90),
        (383, 3),
        (385, 3),
        (192, 190),
        (194, 192),
    ];
    let sparse = [
        (u64::MAX, 1),
        (u64::MAX, 3),
        (u64::MAX - 1, 2),
        (10u64.pow(18), 10),
        (1 << 40, 70),
    ];
    let dense = [
        (3000, 1500),
        (3001, 1001),
        (5000, 4990),
        (5000, 5000),
        (20_000, 200),
        (4000, 3600),
    ];
    for (n, k) in around_words.into_iter().chain(sparse).chain(dense) {
        check_set(&GameSet::of_length(n, k).unwrap());
    }
}

#[test]
fn every_form_of_range_is_clamped() {
    let (set, played) = (GameSet::all(6).unwrap(), all_games(6));
    let bounds = || {
        (0..11)
            .flat_map(|at| [Included(at), Excluded(at)])
            .chain([Unbounded])
    };
    for (start, end) in bounds().flat_map(|start| bounds().map(move |end| (start, end))) {
        let inside = |rank: &usize| std::ops::RangeBounds::contains(&(start, end), rank);
        let expected = (0..played.len())
            .filter(inside)
            .map(|rank| played[rank].clone());
        assert!(
            set.range((start.map(BigUint::from), end.map(BigUint::from)))
                .eq(expected)
        );
    }
}

#[test]
fn a_shard_outside_the_split_is_an_error() {
    let refusal = |i, of| {
        GameSet::all(8)
            .unwrap()
            .shard(i, of)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(0, 0),
        "the number of shards is 0, but must be at least 1"
    );
    assert_eq!(
        refusal(3, 3),
        "the shard's index is 3, but must be at most 2"
    );
}
