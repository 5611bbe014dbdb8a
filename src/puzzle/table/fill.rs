//! Sums over the children of every state.
//!
//! When the steps are a run, the children of the call c are those of the call c + m, but for one
//! more at the near end and perhaps one fewer at the far end. So a *sliding sum* serves each state
//! with one addition and one subtraction, however many steps there are.

use alloc::{vec, vec::Vec};
use core::mem::{needs_drop, take};

use num_bigint::BigUint;

use super::graph::{Children, Graph};
use crate::Error;
use crate::puzzle::totals::Moments;
use crate::puzzle::work::{check_operations, product, words};

/// A total over the endings from a state. The default is the total over none.
pub(super) trait Total: Clone + Default {
    /// The total over the one ending that has no calls.
    fn finished() -> Self;
    /// Gives `None` if the sum does not fit.
    fn add(&mut self, other: &Self) -> Option<()>;
    fn subtract(&mut self, other: &Self);
    /// Puts one more call before each of the endings.
    fn prepend_call(&mut self) {}
}

impl Total for u128 {
    fn finished() -> u128 {
        1
    }

    #[inline]
    fn add(&mut self, other: &u128) -> Option<()> {
        self.checked_add(*other).map(|sum| *self = sum)
    }

    #[inline]
    fn subtract(&mut self, other: &u128) {
        *self -= other;
    }
}

impl Total for BigUint {
    fn finished() -> BigUint {
        BigUint::ONE
    }

    fn add(&mut self, other: &BigUint) -> Option<()> {
        *self += other;
        Some(())
    }

    fn subtract(&mut self, other: &BigUint) {
        *self -= other;
    }
}

impl Total for Moments {
    fn finished() -> Moments {
        Moments {
            games: BigUint::ONE,
            ..Moments::default()
        }
    }

    fn add(&mut self, other: &Moments) -> Option<()> {
        *self += other;
        Some(())
    }

    fn subtract(&mut self, other: &Moments) {
        *self -= other;
    }

    fn prepend_call(&mut self) {
        self.lengthen();
    }
}

/// The total for each state, unless one does not fit.
pub(super) fn fill<T: Total>(graph: &Graph) -> Option<Vec<T>> {
    let (slides, has_layers) = (graph.layout.slides(), graph.layout.layers > 0);
    // For words, a copy of the loop for each case takes two tests out of it. Beside the sum of two
    // long numbers those tests cost nothing.
    if const { needs_drop::<T>() } {
        return fill_lines(graph, slides, has_layers);
    }
    match (slides, has_layers) {
        (true, false) => fill_lines(graph, true, false),
        (false, false) => fill_lines(graph, false, false),
        (_, true) => fill_lines(graph, slides, true),
    }
}

#[inline(always)]
fn fill_lines<T: Total>(graph: &Graph, slides: bool, has_layers: bool) -> Option<Vec<T>> {
    let layout = &graph.layout;
    let mut table = vec![T::default(); layout.states() as usize];
    let (mut sums, mut start) = (Vec::new(), 0);
    for line in layout.lines() {
        // Calls with different remainders modulo m have different children, and take turns.
        sums.clear();
        sums.resize(
            if slides {
                line.period.min(line.places)
            } else {
                0
            },
            T::default(),
        );
        // No game gets past this call in so few steps.
        let reach = match line.made < layout.layers {
            true => line.made.saturating_mul(layout.longest).min(layout.n),
            false => layout.n,
        };
        let (mut call, mut turn) = (line.greatest_call, 0);
        for index in start..start + line.places {
            let children = match has_layers {
                true => graph.children(line.made, call, index),
                false => graph.free_children(call, index),
            };
            let is_open = (!has_layers || call <= reach) && !graph.is_banned(call);
            let sum = if slides { Some(&mut sums[turn]) } else { None };
            let total = total_over(graph, &table, children, is_open, sum)?;
            table[index] = if call == layout.n {
                T::finished()
            } else {
                total
            };
            call = call.wrapping_sub(line.spacing);
            turn = if turn + 1 < sums.len() { turn + 1 } else { 0 };
        }
        start += line.places;
    }
    Some(table)
}

/// The total for one state, which is over no endings unless a game may be there: it `is_open`.
/// A sliding `sum` is that of the call m above on entry, and that of this call on return.
#[inline(always)]
fn total_over<T: Total>(
    graph: &Graph,
    table: &[T],
    children: Children,
    is_open: bool,
    sum: Option<&mut T>,
) -> Option<T> {
    let (layout, steps) = (&graph.layout, &graph.steps[..]);
    let mut total = T::default();
    if let Some(sum) = sum {
        if children.room <= layout.players {
            // The call m above is a required one, or past it. Its children are not ours.
            take(sum);
        } else if layout.longest + layout.players <= children.room {
            sum.subtract(&table[children.index(steps[steps.len() - 1]) - children.stride]);
        }
        if layout.shortest <= children.room {
            sum.add(&table[children.index(steps[0])])?;
        }
        if is_open {
            total = sum.clone();
        }
    } else if is_open {
        for &step in steps {
            if step.size as usize > children.room {
                break;
            }
            total.add(&table[children.index(step)])?;
        }
    }
    total.prepend_call();
    Some(total)
}

/// For each state, the number of its endings and the sums of their lengths and squared lengths.
pub(in crate::puzzle) struct MomentTable {
    graph: Graph,
    moments: Vec<Moments>,
}

impl MomentTable {
    pub(in crate::puzzle) fn new(graph: Graph) -> MomentTable {
        let moments = fill(&graph).expect("a long number holds any sum");
        MomentTable { graph, moments }
    }

    /// The totals of the games before `game`, or of all the games if there is none.
    pub(in crate::puzzle) fn total_before(&self, game: Option<&[u64]>) -> Moments {
        let Some(game) = game else {
            return self.moments[self.moments.len() - 1].clone();
        };
        let mut total = Moments::default();
        self.graph.follow(game, &mut |index, made| {
            // An ending of k calls makes a game of made + k.
            let (endings, made) = (&self.moments[index], made as u64);
            total += endings;
            total.lengths += &endings.games * made;
            total.squares += &endings.games * (made * made) + &endings.lengths * (2 * made);
        });
        total
    }
}

/// Each length that a game has, ascending, with its number of games. The counts have about
/// `mean_bits` bits.
///
/// Row k has the ways to finish in exactly k calls with s skips, from the call n − k − m·s. Each
/// row needs only the one before.
pub(in crate::puzzle) fn length_counts(
    graph: &Graph,
    mean_bits: u128,
) -> Result<Vec<(u64, BigUint)>, Error> {
    let layout = &graph.layout;
    let (n, players) = (layout.n, layout.players);
    // The rows grow narrower, and have half the width on average if they go on to k = n.
    let states = layout.most_calls as u128 * layout.width as u128;
    let states = states.min((n as u128 + 1).pow(2) / (2 * players as u128));
    check_operations(product(&[states, layout.additions(), words(mean_bits / 2)]))?;

    let (mut counts, mut shorter) = (Vec::new(), vec![BigUint::ZERO; layout.width]);
    shorter[0] = BigUint::ONE;
    for k in 1..=layout.most_calls {
        let (mut sum, mut row) = (BigUint::ZERO, Vec::with_capacity(shorter.len()));
        for (skips, call) in (0..layout.width).zip((0..=n - k).rev().step_by(players)) {
            let children = Children {
                first: skips,
                stride: 1,
                room: graph.next_stop(call).min(n - k + 1) - call,
            };
            let is_open = !graph.is_banned(call);
            let sum = layout.slides().then_some(&mut sum);
            let ways = total_over(graph, &shorter, children, is_open, sum).unwrap_or_default();
            if call == 0 && k >= layout.least_calls && ways != BigUint::ZERO {
                counts.push((k as u64, ways.clone()));
            }
            row.push(ways);
        }
        shorter = row;
    }
    Ok(counts)
}
