//! The promises about allocation, checked with an allocator that counts.

#[path = "common/memory.rs"]
mod memory;

use std::hint::black_box;

use odds_and_evens::{Game, GameSet, Variant, games};

const MEMORY_CAP: usize = 1 << 30;

fn allocations<T>(work: impl FnOnce() -> T) -> usize {
    let before = memory::requests();
    black_box(work());
    memory::requests() - before
}

/// The later calls are on huge pages. If those went uncounted, little but the result would show.
#[test]
fn a_large_count_takes_a_few_times_its_own_size() {
    let check = || {
        for _ in 0..4 {
            let mut size = 0;
            let peak = memory::peak_bytes(|| size = games(40_000_000).bits() / 8);
            assert!((3 * size..=14 * size).contains(&peak), "{peak} for {size}");
        }
    };
    #[cfg(feature = "rayon")]
    let check = || {
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        alone.unwrap().install(check);
    };
    check();
}

#[test]
fn small_counts_and_ranks_allocate_at_most_once() {
    for n in 1..=186 {
        assert!(allocations(|| games(n)) <= 1, "n = {n}");
        let of_length = (1..=n).rev().step_by(2).map(|k| GameSet::of_length(n, k));
        for set in of_length.chain([GameSet::all(n)]).map(Result::unwrap) {
            for rank in [set.count() / 3u32, set.count() - 1u32] {
                let game = set.unrank(&rank).unwrap();
                assert_eq!(allocations(|| set.unrank(&rank)), 1, "{set:?}");
                assert!(allocations(|| set.rank(&game)) <= 1, "{set:?}");
            }
        }
    }
}

#[test]
fn next_slice_allocates_nothing() {
    let classic = [Game::new(25), Game::new(1000), Game::of_length(u64::MAX, 9)];
    let variant = Variant::new(3).unwrap().max_step(7).unwrap();
    let restricted = variant.all(1000).unwrap().without_calls(&[990]);
    let variants = [variant.all(1000), variant.of_length(1000, 250), restricted];
    for game in classic
        .into_iter()
        .chain(variants.map(|set| set.unwrap().iter()))
    {
        let mut game = game.clone();
        let steps = || {
            (0..100_000)
                .map_while(|_| game.next_slice().map(<[u64]>::len))
                .sum::<usize>()
        };
        assert_eq!(allocations(steps), 0);
    }
}

#[test]
fn for_each_slice_allocates_nothing() {
    for game in [Game::new(25), Game::of_length(30, 12)] {
        let visit = || game.for_each_slice(|calls| assert!(!calls.is_empty()));
        assert_eq!(allocations(visit), 0);
    }
}

/// A count of this size would take hundreds of allocations.
#[test]
fn the_first_and_last_games_need_no_count() {
    let makers = [
        || Game::new(1_000_000),
        || Game::of_length(1_000_000, 500_000),
    ];
    for make in makers {
        let ends = || {
            let mut game = make();
            (game.size_hint(), game.next(), game.next_back())
        };
        assert!(allocations(ends) <= 6);
    }
}

#[cfg(feature = "rayon")]
#[test]
fn a_parallel_visit_allocates_nothing_per_game() {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let set = GameSet::all(28).unwrap();
    assert!(
        pool.install(|| allocations(|| set.par_for_each(|game| assert!(!game.is_empty())))) < 50
    );
}

/// Unranking one game of these sets takes an allocation or more for each of its 10 001 calls.
#[cfg(feature = "rayon")]
#[test]
fn a_parallel_search_unranks_no_game_that_it_does_not_need() {
    use rayon::prelude::*;

    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(4)
        .build()
        .unwrap();
    let in_pool = || {
        pool.broadcast(|_| memory::requests())
            .into_iter()
            .sum::<usize>()
    };
    let (set, before) = (GameSet::of_length(u64::MAX, 10_001).unwrap(), in_pool());
    let first = set.iter().next();
    assert_eq!(pool.install(|| set.par_iter().find_any(|_| true)), first);
    assert!(in_pool() - before < 100);

    // Here the other threads have started to unrank, and must give that up.
    let third = set.iter().nth(2);
    let is_third = |game: &Vec<u64>| Some(game) == third.as_ref();
    let (count, before) = (allocations(|| set.count()), in_pool());
    assert_eq!(pool.install(|| set.par_iter().find_any(is_third)), third);
    assert!(in_pool() - before < 1000 * count);
}

#[test]
fn a_table_holds_only_what_the_question_needs() {
    let banned = |n| GameSet::all(n).unwrap().without_calls(&[7]).unwrap();
    assert!(memory::peak_bytes(|| drop(banned(100_000).iter().next())) < 20 << 20);
    assert!(memory::peak_bytes(|| drop(banned(100_000).count())) < 1 << 20);
    assert!(memory::peak_bytes(|| drop(banned(100_000).unrank(&games(99_990)))) < 20 << 20);
    let short = GameSet::all(1_000_000).unwrap().with_lengths(..=4).unwrap();
    assert!(memory::peak_bytes(|| drop(short.mean_length())) < 1 << 20);
}

/// The rule's states all lie at the first calls, where the ways to finish are longest. The whole
/// table would take 800 MiB.
#[test]
fn a_table_of_mostly_long_numbers_is_not_kept_past_the_limit() {
    let set = Variant::new(1)
        .unwrap()
        .all(20_000)
        .unwrap()
        .with_steps([1, 2])
        .unwrap();
    let set = set
        .with_rule(0u32, |&made, _| Some((made + 1).min(1000)), |_| true)
        .unwrap();
    let rank = set.count() / 3u32;
    let peak = memory::peak_bytes(|| assert_eq!(set.unrank(&rank), set.unrank(&rank)));
    assert!(peak < 512 << 20, "{peak}");
}

#[test]
#[ignore = "takes half a minute"]
fn a_million_numbers_are_ranked_in_under_400_megabytes() {
    let set = Variant::new(1).unwrap().all(1_000_000).unwrap();
    let set = set
        .with_steps([1, 2])
        .unwrap()
        .without_calls(&[11])
        .unwrap();
    let rank_and_back = || {
        assert!(set.count() == games(1_000_001) - games(12) * games(999_990));
        let rank = set.count() * 5u32 / 13u32;
        assert!(set.rank(&set.unrank(&rank).unwrap()) == Ok(rank));
    };
    assert!(memory::peak_bytes(rank_and_back) < 400_000_000);
}
