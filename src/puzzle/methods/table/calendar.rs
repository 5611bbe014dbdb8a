//! Which [chains](super::sums) of states a sweep visits at each call, so that it spends no time on
//! the others.

use alloc::{vec, vec::Vec};
use core::{mem::replace, ops::Range};

use super::graph::Graph;

/// A calendar queue. Its *time* is the number of calls that the sweep has passed.
pub(super) struct Calendar {
    /// For each time, in a ring, the first entry of a linked list of those that are due then.
    due: Vec<u32>,
    /// One for each of the graph's sums. Only those that start a chain are ever due.
    entries: Vec<Entry>,
    /// The entries that have yet to be put in a list, with the earliest last.
    waiting: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The times of the first and the last visit, and between two visits.
    first: u32,
    last: u32,
    wait: u32,
    next: u32,
}

const NONE: u32 = u32::MAX;

impl Calendar {
    pub(super) fn new(graph: &Graph, calls: &Range<u32>, is_ascending: bool) -> Calendar {
        let mut entries = vec![Entry::default(); graph.sums.list.len()];
        let chains = (0..).zip(&graph.sums.list).zip(&mut entries);
        let starts = chains.filter_map(|((chain, sum), entry)| {
            let band = sum.band.within(calls).filter(|_| !sum.is_chained)?;
            (entry.first, entry.last) = match is_ascending {
                true => (band.first - calls.start, band.last - calls.start),
                false => (calls.end - 1 - band.last, calls.end - 1 - band.first),
            };
            entry.wait = band.difference.min(band.last - band.first);
            Some((!entry.first, chain))
        });
        let waiting = super::sorted(starts).collect();
        let longest_wait = entries.iter().map(|entry| entry.wait).max().unwrap_or(0);
        Calendar {
            due: vec![NONE; (longest_wait as usize + 1).next_power_of_two()],
            entries,
            waiting,
        }
    }

    /// Visits each chain that is due, by its place among the sums. The times must come in turn from 0.
    #[inline(always)]
    pub(super) fn visit(&mut self, time: u32, mut visit: impl FnMut(usize)) {
        let (entries, mask) = (&mut self.entries[..], self.due.len() - 1);
        let mut list = replace(&mut self.due[time as usize & mask], NONE);
        while let Some(at) = (self.waiting).pop_if(|at| entries[*at as usize].first == time) {
            entries[at as usize].next = replace(&mut list, at);
        }
        while let Some(entry) = entries.get_mut(list as usize) {
            let at = replace(&mut list, entry.next);
            if time < entry.last {
                entry.next = replace(&mut self.due[(time + entry.wait) as usize & mask], at);
            }
            visit(at as usize);
        }
    }
}
