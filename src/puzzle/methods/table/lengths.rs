//! The counts by length, from a table with one more dimension: the number of calls.
//!
//! That table can be crossed in two orders. One *length* at a time holds the set's own table, however
//! long the steps are, but visits every cell for every length. One *call* at a time visits only the
//! lengths that a game can have there, but holds sliding windows for each of them.

use alloc::{collections::BTreeMap, vec::Vec};
use core::mem::swap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::arithmetic::Exact;
use super::block::Block;
use super::counter::Counter;
use super::{Bits, Cell, Cost, Table, graph_of, sweep_of};
use crate::Error;
use crate::puzzle::methods::work::{check_operations, product};
use crate::puzzle::shared::Shared;

type Counts = Vec<(u64, BigUint)>;

impl Table {
    pub(super) fn counts_by_length(&self) -> Result<Counts, Error> {
        let (lengths, steps, mut bits) = (self.lengths, self.set.steps(), self.bits());
        // Most lengths are far from the usual one, and their counts have about half the bits.
        bits.mean /= 2;
        // If all the steps are congruent modulo p, only one call in p has ways of a given length.
        let distances = steps.iter().flat_map(|run| run.steps().take(2));
        let p = distances.fold(0, |p, step| p.gcd(&(step - steps[0].first)));
        let is_dense = p <= 2 && (!lengths.least_matters || 2 * lengths.least < lengths.most);
        let by_length = || self.length_by_length(bits, p.max(1));
        match is_dense {
            true => by_length().map_or_else(|| self.call_by_call(bits), Ok),
            false => (self.call_by_call(bits)).or_else(|refusal| by_length().ok_or(refusal)),
        }
    }

    fn call_by_call(&self, bits: Bits) -> Result<Counts, Error> {
        let (set, mut lengths) = (&self.set, self.lengths);
        (lengths.least_matters, lengths.most_matters) = (true, true);
        let counter = Counter::new(set, lengths);
        let (graph, states) = counter.graph(set)?;
        Cost::new(&graph, bits).check_sweep()?;
        let mut counts = BTreeMap::<u64, BigUint>::new();
        sweep_of(set, &graph).ascend(&mut |Cell { state, call }, games| {
            if call == graph.n && !games.is_zero() {
                let length = counter.length(set, states[state as usize].0);
                *counts.entry(length).or_default() += games;
            }
        });
        Ok(counts.into_iter().collect())
    }

    /// Sweep number k finds the ways to finish in exactly k calls, since each cell shows its parents
    /// the value that it had in the sweep before. Gives `None` if that is past the limits, or if the
    /// set has a greatest length, since its states then count the calls already.
    fn length_by_length(&self, mut bits: Bits, p: u64) -> Option<Counts> {
        let (set, lengths) = (&self.set, self.lengths);
        let graph = match (lengths.least_matters, lengths.most_matters) {
            (_, true) => return None,
            (true, _) => Shared::new(graph_of(set, None).ok()?),
            _ => (*self.plan()).clone().ok()?.0,
        };
        bits.mean /= u128::from(p);
        let (cost, mut calls, mut counts) = (Cost::new(&graph, bits), 0..graph.n + 1, Vec::new());
        // The sweeps grow shorter, and have half the calls on average.
        check_operations(product(&[lengths.most.into(), cost.sweep]) / 2).ok()?;
        let mut ways = (cost.holds_every_number()).then(|| Block::new(&graph, calls.clone()))?;
        for length in 1..=lengths.most {
            let (mut sweep, mut found) = (sweep_of(set, &graph).start(Exact), None);
            sweep.calls = calls;
            sweep.finish(Some(&mut |cell, [value]| {
                if cell.call < graph.n {
                    if !value.is_zero() {
                        found.get_or_insert([cell.call; 2])[0] = cell.call;
                    }
                    let place = ways.place(cell);
                    swap(value, &mut ways.values[place]);
                }
            }));
            // The next sweep needs only the calls that have some ways, and their parents.
            let Some([low, high]) = found else { break };
            calls = low.saturating_sub(set.steps().last()?.last as u32)..high + 1;
            counts.extend(
                (low == 0 && length >= lengths.least).then(|| (length, ways.values[0].clone())),
            );
        }
        Some(counts)
    }
}
