//! Column generation: rounds of pivots, with a new tree of guesses between them.
//!
//! The program starts with the guesses of one tree. After each round the oracle finds the best tree
//! against the picker of the moment, and that tree's guesses join the program. The search ends when
//! no tree does better than the guesses that are already in use.
//!
//! Left alone, this converges slowly. The picker that is best against a few guesses has wildly
//! uneven chances, the optimal picker does not, and so the new trees are of no lasting use. Two
//! standard remedies, known as stabilisation, keep the picker steady. A *trust region* holds it
//! near the *centre*, which is the picker that guarantees the most guesses so far. The fees of the
//! [transfers](super::basis) set that region's bounds. And the oracle responds not to the picker of
//! the moment, but to a blend of it with the centre that is mostly the centre.
//!
//! Two more devices each save about a third of the pivots. The picker swings from one pivot to the
//! next, so the blend takes its mean over the round, which is much nearer the optimum. And one tree
//! passes through few of the intervals that the guesser's flow reaches, so every interval with much
//! flow gets the oracle's guess too.

use super::basis::{Basis, Variable};
use super::network::{Network, row_of};
use super::oracle::Oracle;
use super::pivoting::TrustRegion;
use super::simplex::Simplex;
use crate::Error;
use crate::solve::Meter;

/// A tree is an improvement if it saves more than this many guesses.
const LEAST_SAVING: f64 = 1e-12;

// The next three were set by the pivots that `cargo bench --bench guessing -- pivots` counts.

/// The trust region's radius at the start is this share of the mean chance, divided by `√n`. A
/// smaller one can double the pivots just past a power of two, and a larger one costs elsewhere.
const FIRST_RADIUS: f64 = 0.8;

/// The share of the dual solution in the picker that a new tree responds to.
const BLEND: f64 = 0.15;

/// An interval gets the oracle's guess if its key has more flow than this, divided by `n`.
const BUSY_FLOW: f64 = 5.0;

/// The settings that decide how good a basis the search returns.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// The most that a right-hand side is raised by, against cycling. It should be well above
    /// rounding errors, and well below the flows in an optimal strategy.
    pub(super) perturbation: f64,
    /// Rounding errors can defeat any rule against cycling, so the search also has this limit.
    pub(super) rounds: usize,
}

impl Settings {
    pub(super) fn new(n: usize) -> Settings {
        Settings {
            perturbation: 1e-10,
            rounds: 200 + 4 * n,
        }
    }
}

/// The weights (2, 1, …, 1, 2) by row. For many `n` this picker is optimal.
pub(super) fn ends_doubled(n: usize) -> impl Iterator<Item = u32> {
    (0..n.div_ceil(2)).map(|row| if row == 0 { 2 } else { 1 })
}

/// A basis that is optimal as far as floats can tell, or the last one if the rounds run out.
pub(super) fn find_basis(n: usize, settings: Settings, meter: &mut Meter) -> Result<Basis, Error> {
    let rows = n.div_ceil(2);
    let pivots_per_round = rows / 3 + 10;
    let mut scout = Scout {
        n,
        oracle: Oracle::new(n)?,
        region: TrustRegion {
            centre: Vec::new(),
            radius: FIRST_RADIUS / (n as f64).sqrt() / n as f64,
        },
        lower_bound: 0.0,
    };
    scout.try_picker(ends_doubled(n).map(f64::from));
    let network = Network::new(n, |interval| scout.oracle.best_guess(interval));
    let mut simplex = Simplex::new(Basis::new(network), settings.perturbation, meter)?;

    for round in 0..settings.rounds {
        let pivots = simplex.optimise(&scout.region, pivots_per_round, meter)?;
        meter.report()?;
        let picker = simplex.picker().to_vec();
        // A round that ends early has found the best picker against the known guesses.
        let steady = match pivots < pivots_per_round {
            true => picker.clone(),
            false => simplex.mean_picker(pivots),
        };
        let busy = simplex.busy_intervals(BUSY_FLOW / n as f64);
        let basis = &mut simplex.basis;
        let costs = basis.network.costs(&picker);
        let target = costs[basis.network.root()] - LEAST_SAVING;

        let centre = scout.region.centre.clone();
        let blend = centre.iter().zip(&steady);
        scout.try_picker(blend.map(|(centre, dual)| centre + BLEND * (dual - centre)));
        let is_stuck = pivots < pivots_per_round && scout.oracle.cost_against(&picker) >= target;
        if is_stuck && scout.try_picker(picker.iter().copied()) >= target {
            // No tree at all improves on the basis, so only the trust region can be in the way.
            let is_transfer = |variable: &Variable| matches!(variable, Variable::Transfer { .. });
            if !basis.slots.iter().any(is_transfer) {
                break;
            }
            scout.region.radius *= 2.0;
        }

        // More spares are kept each round, so that no guess can be dropped and found for ever.
        keep_best_spares(basis, &costs, n + round);
        basis.add_tree(&busy, |interval| scout.oracle.best_guess(interval));
    }
    Ok(simplex.basis)
}

/// Tries pickers, and keeps the trust region centred on the best.
struct Scout {
    n: usize,
    oracle: Oracle,
    region: TrustRegion,
    /// What the centre guarantees.
    lower_bound: f64,
}

impl Scout {
    /// Has the oracle respond to these weights by row, and returns what they guarantee.
    fn try_picker(&mut self, weights: impl Iterator<Item = f64>) -> f64 {
        let mut picker: Vec<f64> = weights.map(|weight| weight.max(0.0)).collect();
        let total: f64 = (0..self.n).map(|k| picker[row_of(k, self.n)]).sum();
        picker.iter_mut().for_each(|weight| *weight /= total);
        let guarantee = self.oracle.respond(&picker);
        if guarantee > self.lower_bound {
            (self.lower_bound, self.region.centre) = (guarantee, picker);
        }
        guarantee
    }
}

/// Forgets all but the `count` spares that come closest to entering the basis.
fn keep_best_spares(basis: &mut Basis, costs: &[f64], count: usize) {
    let regret = |edge| (basis.network.regret(edge, costs), *edge);
    let mut ranked: Vec<_> = basis.spares.iter().map(regret).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.truncate(count);
    basis.spares = ranked.into_iter().map(|(_, edge)| edge).collect();
}
