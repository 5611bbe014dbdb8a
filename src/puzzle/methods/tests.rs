//! Every formula against the table, and every border of the choice from both sides.

use alloc::{vec, vec::Vec};

use super::recurrence::AnySteps;
use super::*;
use crate::puzzle::rules::{Description, Gaps, Plain};

fn described(players: u64, longest: u64, n: u64, length: Option<u64>) -> Description {
    let gaps = Gaps::new(players, longest, n);
    Plain { gaps, n, length }.into()
}

fn with_steps(n: u64, steps: impl IntoIterator<Item = u64>) -> Description {
    let mut set = described(1, u64::MAX, n, None);
    (set.restrictions).keep_steps(&Vec::from_iter(steps).into(), set.base);
    set
}

fn assert_same_answers(method: &dyn Method, table: &Table) {
    let (n, count) = (table.set.base.n, table.count());
    assert!(method.count() == count && count.bits() >= method.least_count_log2());
    assert!(method.has_rank(&(&count - 1u32)) && !method.has_rank(&count));
    let modulus = NonZeroU64::new(1 << 40 | 15).unwrap();
    assert_eq!(method.count_mod(modulus), table.count_mod(modulus));
    for statistic in [Statistic::Mean, Statistic::Variance] {
        assert!(method.statistic(statistic) == statistic.of(table.moments_before(None)));
    }
    if n <= 600 {
        let [ours, theirs] = [method, table].map(|each| each.length_counts().unwrap());
        assert!(ours.eq(theirs));
    }
    assert!(method.count_containing(n / 3 + 1) == table.count_containing(n / 3 + 1));
    assert_eq!(method.unrank(&count, &|| false), None);
    for rank in [0u32, 5, 12].map(|part| (&count - 1u32) * part / 12u32) {
        let game = table.unrank(&rank, &|| false).unwrap();
        assert!(method.unrank(&rank, &|| false).as_ref() == Some(&game));
        assert!(method.rank(&game) == Some(rank) && method.rank(&game) == table.rank(&game));
        let opening = &game[..game.len().div_ceil(3)];
        assert!(method.ranks_from(opening) == table.ranks_from(opening));
        let altered = [&game[..1], &game[..]].concat();
        assert!(method.rank(&altered).is_none() && table.rank(&altered).is_none());
    }
}

#[test]
fn every_method_that_can_serve_a_set_agrees_with_the_table() {
    let mut sets = vec![
        with_steps(513, [2, 3]),
        with_steps(3000, [3, 4, 9, 20]),
        with_steps(3000, [2, 4]),
        with_steps(60_000, [2, 3, 7]),
        with_steps(400, (1..=400).filter(|&step| step != 2)),
        with_steps(500, (1..=500).filter(|&step| step % 3 != 0)),
        with_steps(900, (4..30).chain((40..80).step_by(3))),
    ];
    for (players, longest) in [
        (1, u64::MAX),
        (2, u64::MAX),
        (3, u64::MAX),
        (1, 2),
        (2, 5),
        (3, 40),
    ] {
        for n in [12, 120, 300, 600] {
            let lengths = [None, Some(n / 2), Some(n - 2 * players), Some(n / 6)];
            sets.extend(lengths.map(|length| described(players, longest, n, length)));
        }
    }
    let mut served = [0; 5];
    for set in sets {
        let Some(lengths) = set.lengths() else {
            continue;
        };
        for patience in [None, Some(0)] {
            let mut table = Table::new(set.clone(), lengths);
            table.patience = patience;
            if let Some(formula) = set.as_plain(lengths).map(Formula::of) {
                assert_same_answers(formula.method(), &table);
                served[match formula {
                    Formula::Fibonacci(_) => 0,
                    Formula::Binomial(_) => 1,
                    Formula::Bounded(_) => 2,
                    _ => 3,
                }] += 1;
            }
            if set.has_steps_alone(lengths) && set.base.n != 600 {
                assert_same_answers(&AnySteps(Table::new(set.clone(), lengths)), &table);
                served[4] += 1;
            }
        }
    }
    assert!(served.iter().all(|&sets| sets > 0), "{served:?}");
}

/// Whether the table answers the next such question.
fn is_by_table(choice: &Choice, question: Question) -> bool {
    (choice.method(question) as &dyn core::any::Any).is::<Table>()
}

#[test]
fn each_border_of_the_choice_is_crossed_with_the_same_answers() {
    type Family = fn(u64) -> Description;
    let by_order: Family = |step| with_steps(4000, [1, 2, step + 2]);
    let by_size: Family = |n| with_steps(10 * n, [2, 3]);
    let by_bound: Family = |step| described(1, step + 1, 9000, None);
    for (family, question) in [
        (by_order, Question::Count),
        (by_order, Question::Moments),
        (by_size, Question::Count),
        (by_size, Question::Moments),
        (by_bound, Question::Count),
        (by_bound, Question::Moments),
        (|n| with_steps(40 * n, [2, 3]), Question::Rank),
    ] {
        let side = |at| is_by_table(&Choice::new(family(at)).unwrap(), question);
        let (mut low, mut high) = (2, 2000);
        assert_ne!(side(low), side(high));
        while low + 1 < high {
            let middle = low.midpoint(high);
            match side(middle) == side(low) {
                true => low = middle,
                false => high = middle,
            }
        }
        for set in [low, high].map(family) {
            let table = Table::new(set.clone(), set.lengths().unwrap());
            assert_same_answers(Choice::new(set).unwrap().method(question), &table);
        }
    }
}

/// A 32-bit target has a lower limit on memory, which leaves more ranks to the recurrence.
#[test]
#[cfg(target_pointer_width = "64")]
fn the_sets_that_the_chooser_names_go_where_it_says() {
    let by_table = |steps: Vec<u64>| {
        let choice = Choice::new(with_steps(100_000, steps)).unwrap();
        [Question::Count, Question::Moments, Question::Rank].map(|it| is_by_table(&choice, it))
    };
    let but_two = (1..=100_000).filter(|&step| step != 2).collect();
    assert_eq!(by_table(but_two), [false, false, true]);
    assert_eq!(by_table(vec![1, 2, 2000]), [true; 3]);
    assert_eq!(by_table(vec![2, 3]), [false; 3]);
}

#[test]
fn the_whole_table_is_kept_once_it_pays_and_only_if_it_fits() {
    let ranks_before_it_is_kept = |set| {
        let choice = Choice::new(set).unwrap();
        (0..10_000).position(|_| is_by_table(&choice, Question::Rank))
    };
    assert!(ranks_before_it_is_kept(described(3, u64::MAX, 20, None)) < Some(2));
    assert!(ranks_before_it_is_kept(described(3, u64::MAX, 3000, None)) > Some(0));
    assert_eq!(
        ranks_before_it_is_kept(described(3, u64::MAX, 1_000_000, None)),
        None
    );
}
