//! The ways to finish from the cells of a block, and the ranks that follow from them.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::block::Block;
use super::graph::{Band, Cell, Graph};
use super::sweep::Sweep;
use crate::arith::{from_u128, from_words, words};
use crate::limits::MAX_RESULT_BITS;
use crate::puzzle::shared::Lazy;

/// The two words of a number that a sweep found in machine integers. For any other, where its words
/// start in the list of them, and then their number with the mark [`IS_LONG`].
type Entry = [u64; 2];
const IS_LONG: u64 = 1 << 63;

#[cfg_attr(not(target_has_atomic = "ptr"), derive(Clone))]
pub(crate) struct Ways {
    entries: Block<Entry>,
    /// The long numbers, end to end. An allocation for each would take longer than the sweep.
    pub(super) words: Vec<u64>,
    /// If there are no long numbers: for each cell, the wrapping sum of the ways at one spacing
    /// below it, two spacings below it, and so on.
    prefix_sums: Lazy<Vec<u128>>,
}

impl Ways {
    /// Ways of 0 at these calls. They take over the memory of `words`.
    pub(super) fn new(graph: &Graph, calls: Range<u32>, mut words: Vec<u64>) -> Ways {
        words.clear();
        Ways {
            entries: Block::new(graph, calls),
            words,
            prefix_sums: Lazy::new(),
        }
    }

    /// The whole table, and its count. Its numbers have about `mean_bits` bits at most.
    pub(super) fn whole(sweep: Sweep, mean_bits: u128) -> (Ways, BigUint) {
        let mut ways = Ways::new(sweep.graph, 0..sweep.graph.n + 1, Vec::new());
        let short =
            &mut |cell, &mut x: &mut u128| ways.entries.set(cell, [x as u64, (x >> 64) as u64]);
        let rest = sweep.count_while_short(Some(short));
        let [count] = rest.finish(Some(&mut |cell, [x]| ways.set(cell, x, mean_bits)));
        ways.words.shrink_to(ways.words.len() * 3 / 2);
        (ways, count)
    }

    pub(super) fn set(&mut self, cell: Cell, ways: &BigUint, mean_bits: u128) {
        if ways.is_zero() {
            return;
        }
        let (start, words) = (self.words.len(), ways.iter_u64_digits());
        if start == 0 {
            (self.words).reserve_exact(self.entries.values.len() * (mean_bits / 64 + 2) as usize);
        }
        (self.entries).set(cell, [start as u64, words.len() as u64 | IS_LONG]);
        self.words.resize(start + words.len(), 0);
        words::copy_words(ways, &mut self.words[start..]);
    }

    #[inline]
    fn short(&self, place: usize) -> u128 {
        let [low, high] = self.entries.values[place];
        u128::from(high) << 64 | u128::from(low)
    }

    #[inline]
    fn long(&self, place: usize) -> &[u64] {
        match &self.entries.values[place] {
            entry @ [_, ..IS_LONG] => words::trimmed(entry),
            &[start, length] => &self.words[start as usize..][..(length - IS_LONG) as usize],
        }
    }

    /// The rank of the first game that starts with `opening`, and the number of such games, if there
    /// are any. The table must be whole.
    #[inline]
    pub(super) fn ranks(&self, sweep: Sweep, opening: &[u64]) -> Option<(BigUint, BigUint)> {
        // Once no call passes a required one, no sum below can be more than the count.
        let (graph, mut calls) = (sweep.graph, opening.iter());
        for required in sweep.required {
            match calls.find(|&call| call >= required) {
                Some(call) if call == required => {}
                Some(_) => return None,
                None => break,
            }
        }
        if !self.words.is_empty() {
            let mut rank = vec![0; self.long(0).len()];
            let add = |place| _ = words::add(&mut rank, self.long(place));
            let (last, _) = self.follow(graph, opening, &[], add)?;
            let games = from_words(&mut self.long(last).to_vec());
            return Some((from_words(&mut rank), games));
        }
        let (sums, mut rank) = (self.prefix_sums.get_or_make(|| self.sums(graph)), 0);
        let add = |place| rank += self.short(place);
        let (last, summed) = self.follow(graph, opening, &sums[..], add)?;
        Some((from_u128(rank + summed), from_u128(self.short(last))))
    }

    /// The prefix sums, or none if they would take the table past its limit.
    fn sums(&self, graph: &Graph) -> Vec<u128> {
        if 2 * 128 * self.entries.values.len() as u64 > MAX_RESULT_BITS {
            return Vec::new();
        }
        let mut sums = vec![0u128; self.entries.values.len()];
        for &(band, start) in &self.entries.rows {
            let back = (graph.spacing / band.difference).max(1) as usize;
            for place in start + back..start + band.len() {
                sums[place] = sums[place - back].wrapping_add(self.short(place - back));
            }
        }
        sums
    }

    /// Follows the calls, and returns the place of the last if they lead to a game. The ways that they
    /// pass over are added up from the prefix `sums` where possible. The other places go to `add`.
    #[inline(never)]
    fn follow(
        &self,
        graph: &Graph,
        calls: &[u64],
        sums: &[u128],
        mut add: impl FnMut(usize),
    ) -> Option<(usize, u128)> {
        let (mut made, mut summed) = (0, 0);
        let spacing = if sums.is_empty() { 0 } else { graph.spacing };
        let last = self.walk(graph, Cell::START, |mut children| {
            let call = *calls.get(made)?;
            if children.difference == spacing && call <= children.last.into() {
                let is_child = (call as u32).checked_sub(children.call)? % spacing == 0;
                let first = *sums.get(children.place())?;
                children.call = is_child.then_some(call as u32)?;
                summed += sums.get(children.place())?.wrapping_sub(first);
            } else {
                while children.call <= children.last && call > children.call.into() {
                    add(children.place());
                    children.call += children.difference;
                }
                if call != children.call.into() || children.call > children.last {
                    return None;
                }
            }
            if *self.entries.values.get(children.place())? == [0, 0] {
                return None;
            }
            made += 1;
            Some(children.call)
        });
        (made == calls.len()).then(|| (self.entries.place(last), summed))
    }

    /// Appends the calls of the game with this rank, if there is one. The table must be whole.
    #[inline]
    pub(super) fn unrank(&self, graph: &Graph, rank: &BigUint, game: &mut Vec<u64>) -> Option<()> {
        if !self.words.is_empty() {
            let mut walk = (Cell::START, rank.to_u64_digits());
            return self.unrank_on(graph, &mut walk, game);
        }
        let mut rank = rank.to_u128().filter(|&rank| rank < self.short(0))?;
        self.walk(graph, Cell::START, |children| {
            let rest = |place| (rank.checked_sub(self.short(place))).map(|rest| rank = rest);
            children.choose(game, rest)
        });
        Some(())
    }

    /// Appends the calls that this block has, from a cell and a rank in words that the blocks before
    /// it left. In the first block, gives `None` if the rank is not below the count.
    pub(super) fn unrank_on(
        &self,
        graph: &Graph,
        (cell, rank): &mut (Cell, Vec<u64>),
        game: &mut Vec<u64>,
    ) -> Option<()> {
        let mut rest = |place| words::subtract_if_able(rank, self.long(place)).then_some(());
        let least = self.entries.calls.start;
        // The first block starts with the count.
        if least == 0 && rest(0).is_some() {
            return None;
        }
        *cell = self.walk(graph, *cell, |mut children| {
            if children.call < least {
                children.call += (least - children.call).next_multiple_of(children.difference);
            }
            children.choose(game, &mut rest)
        });
        Some(())
    }

    /// Goes on from `cell` for as long as `choose` picks a call among the children by some move.
    #[inline(always)]
    fn walk(
        &self,
        graph: &Graph,
        mut cell: Cell,
        mut choose: impl FnMut(Children) -> Option<u32>,
    ) -> Cell {
        'states: loop {
            for (earlier, &each) in graph.automaton.moves(cell.state).iter().enumerate() {
                let (band, start) = self.entries.rows[each.to as usize];
                // While the same move comes first again, nothing is looked up.
                let repeats = earlier == 0 && each.to == cell.state;
                while let Some(call) = choose(Children {
                    call: cell.call + each.first,
                    last: band.last.min(cell.call + each.last),
                    difference: each.difference,
                    row: (band, start),
                }) {
                    (cell.state, cell.call) = (each.to, call);
                    if !repeats {
                        continue 'states;
                    }
                }
            }
            return cell;
        }
    }
}

/// The cells of a block that one move leads to: those at `call`, `call + difference`, … up to `last`.
struct Children {
    call: u32,
    last: u32,
    difference: u32,
    row: (Band, usize),
}

impl Children {
    #[inline(always)]
    fn place(&self) -> usize {
        self.row.1 + self.row.0.index(self.call)
    }

    /// Calls the first child whose ways `subtract` cannot take off the rank. The rank stays below the
    /// ways that are left, so a child is chosen before a required call is passed.
    #[inline(always)]
    fn choose(
        mut self,
        game: &mut Vec<u64>,
        mut subtract: impl FnMut(usize) -> Option<()>,
    ) -> Option<u32> {
        while self.call <= self.last {
            if subtract(self.place()).is_none() {
                game.push(self.call.into());
                return Some(self.call);
            }
            self.call += self.difference;
        }
        None
    }
}
