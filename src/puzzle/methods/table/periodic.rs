//! Steps that repeat a pattern, as a few runs that interleave.
//!
//! In order, the steps that are not multiples of 3 are many short runs: 1, 2 and 4, 5 and 7, 8 and
//! so on. A sum does not care for the order, and takes them as two: 1, 4, 7, … and 2, 5, 8, ….

use alloc::{borrow::Cow, vec::Vec};

use crate::puzzle::rules::Move;

/// The most moves in one repeat of a pattern that is found.
const LONGEST_PATTERN: usize = 64;

/// So few moves are summed as they are.
const FEW_MOVES: usize = 16;

/// Moves with the same steps to the same states, which may be fewer but out of order.
pub(super) fn regrouped(moves: &[Move]) -> Cow<'_, [Move]> {
    let Some(period) = (moves.len() > FEW_MOVES).then(|| period(moves)).flatten() else {
        return Cow::Borrowed(moves);
    };
    // Each step joins the run of the step one period before it, if that has the same state.
    let (mut runs, mut latest) = (Vec::<Move>::new(), alloc::vec![usize::MAX; period as usize]);
    for each in moves {
        for step in (each.first..=each.last).step_by(each.difference as usize) {
            let at = &mut latest[(step % period) as usize];
            let is_no_gain = runs.len() == moves.len();
            match runs.get_mut(*at) {
                Some(run) if run.to == each.to && run.last + period == step => run.last = step,
                _ if is_no_gain => return Cow::Borrowed(moves),
                _ => {
                    *at = runs.len();
                    runs.push(Move {
                        first: step,
                        last: step,
                        difference: period,
                        to: each.to,
                    });
                }
            }
        }
    }
    Cow::Owned(runs)
}

/// The distance after which the moves in the middle of the list repeat, if they do.
fn period(moves: &[Move]) -> Option<u32> {
    let rest = &moves[moves.len() / 3..moves.len() - 1];
    (1..=LONGEST_PATTERN.min(rest.len() / 2)).find_map(|pattern| {
        let period = rest[pattern].first - rest[0].first;
        let is_repeat = |(a, b): (&Move, &Move)| {
            *b == Move {
                first: a.first + period,
                last: a.last + period,
                ..*a
            }
        };
        let mut pairs = rest.iter().zip(&rest[pattern..]).take(2 * LONGEST_PATTERN);
        pairs.all(is_repeat).then_some(period)
    })
}
