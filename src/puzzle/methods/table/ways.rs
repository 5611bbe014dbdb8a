//! The ways to finish from the cells of a block, and the ranks that follow from them.

use alloc::{vec, vec::Vec};
use core::{iter::repeat, ops::Range};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::block::Block;
use super::graph::{Cell, Graph};
use super::sweep::Sweep;
use crate::arith::{from_u128, from_words, words};
use crate::limits::MAX_RESULT_BITS;
use crate::puzzle::shared::Lazy;

/// The two words of a number below 2¹²⁷. For a longer one, where its words start in the list of
/// them, and then their number with the mark [`IS_LONG`].
type Entry = [u64; 2];
const IS_LONG: u64 = 1 << 63;

#[cfg_attr(not(target_has_atomic = "ptr"), derive(Clone))]
pub(crate) struct Ways {
    entries: Block<Entry>,
    /// The long numbers, end to end. An allocation for each would take longer than the sweep.
    words: Vec<u64>,
    /// If there are no long numbers: for each cell, the wrapping sum of the ways at one period
    /// below it, two periods below it, and so on.
    prefix_sums: Lazy<Vec<u128>>,
}

impl Ways {
    /// Ways of 0 at these calls.
    pub(super) fn new(graph: &Graph, calls: Range<u32>) -> Ways {
        Ways {
            entries: Block::new(graph, calls),
            words: Vec::new(),
            prefix_sums: Lazy::new(),
        }
    }

    /// The whole table, and its count. Its numbers have about `mean_bits` bits at most.
    pub(super) fn whole(sweep: Sweep, mean_bits: u128) -> (Ways, BigUint) {
        let mut ways = Ways::new(sweep.graph, 0..sweep.graph.n + 1);
        let short = &mut |cell, &x: &u128| ways.entries.set(cell, [x as u64, (x >> 64) as u64]);
        let rest = sweep.count_while_short(Some(short));
        let [count] = rest.finish(Some(&mut |cell, [x]| ways.set(cell, x, mean_bits)));
        ways.words.shrink_to_fit();
        (ways, count)
    }

    pub(super) fn set(&mut self, cell: Cell, ways: &BigUint, mean_bits: u128) {
        if ways.is_zero() {
            return;
        }
        let (start, words) = (self.words.len(), ways.iter_u64_digits());
        if start == 0 {
            (self.words).reserve(self.entries.values.len() * (mean_bits / 64 + 1) as usize);
        }
        (self.entries).set(cell, [start as u64, words.len() as u64 | IS_LONG]);
        self.words.extend(words);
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
        if !self.words.is_empty() {
            let mut rank = vec![0; self.long(0).len()];
            let add = |place| _ = words::add(&mut rank, self.long(place));
            let (last, _) = self.follow(sweep, opening, &[], add)?;
            let games = from_words(&mut self.long(last).to_vec());
            return Some((from_words(&mut rank), games));
        }
        let sums = self.prefix_sums.get_or_make(|| self.sums(sweep.graph));
        let mut rank = 0;
        let (last, summed) = self.follow(sweep, opening, &sums[..], |place| {
            rank += self.short(place);
        })?;
        Some((from_u128(rank + summed), from_u128(self.short(last))))
    }

    /// The prefix sums, or none if they would take the table past its limit.
    fn sums(&self, graph: &Graph) -> Vec<u128> {
        if 2 * 128 * self.entries.values.len() as u64 > MAX_RESULT_BITS {
            return Vec::new();
        }
        let mut sums = vec![0u128; self.entries.values.len()];
        for &(band, start) in &self.entries.rows {
            let back = (graph.period / band.difference).max(1) as usize;
            for place in start + back..start + band.len() {
                sums[place] = sums[place - back].wrapping_add(self.short(place - back));
            }
        }
        sums
    }

    /// Follows the calls, and returns the place of the last if they lead to a game. The ways that they
    /// pass over are added up from the prefix `sums` where possible. The other places go to `add`.
    #[inline(always)]
    fn follow(
        &self,
        Sweep {
            graph, required, ..
        }: Sweep,
        calls: &[u64],
        sums: &[u128],
        mut add: impl FnMut(usize),
    ) -> Option<(usize, u128)> {
        let mut horizons = required.iter().copied().chain(repeat(graph.n.into()));
        let (mut horizon, mut moves) = (horizons.next()?, graph.automaton.moves(0));
        let (mut cell, mut place, mut summed) = (Cell::START, 0, 0);
        'calls: for &call in calls {
            if call == horizon {
                horizon = horizons.next()?;
            } else if call > horizon {
                return None;
            }
            let call = call as u32;
            for each in moves {
                let (state, mut passed) = (each.to, cell.call + each.first);
                let (band, start) = self.entries.rows[state as usize];
                let (beyond, last) = (call.checked_sub(passed)?, cell.call + each.last);
                let is_made = call <= last;
                if is_made {
                    place = start + band.index(call);
                    let is_move = beyond % each.difference == 0 && call <= band.last;
                    if !is_move || self.entries.values[place] == [0, 0] {
                        return None;
                    }
                }
                if is_made && each.difference == graph.period && !sums.is_empty() {
                    summed += sums[place].wrapping_sub(sums[start + band.index(passed)]);
                } else {
                    while passed < call.min(last.min(band.last) + 1) {
                        add(start + band.index(passed));
                        passed += each.difference;
                    }
                }
                if is_made {
                    if state != cell.state {
                        moves = graph.automaton.moves(state);
                    }
                    cell = Cell { state, call };
                    continue 'calls;
                }
            }
            return None;
        }
        Some((place, summed))
    }

    /// Appends the calls of the game with this rank, if there is one. The table must be whole.
    #[inline]
    pub(super) fn unrank(&self, graph: &Graph, rank: &BigUint, game: &mut Vec<u64>) -> Option<()> {
        if !self.words.is_empty() {
            let mut walk = (Cell::START, rank.to_u64_digits());
            return self.walk_on(graph, &mut walk, game);
        }
        let mut rank = rank.to_u128().filter(|&rank| rank < self.short(0))?;
        self.walk(graph, Cell::START, 0, game, |place| {
            (rank.checked_sub(self.short(place)))
                .map(|rest| rank = rest)
                .is_some()
        });
        Some(())
    }

    /// Appends the calls that this block has, from a cell and a rank in words that the blocks before
    /// it left. In the first block, gives `None` if the rank is not below the count.
    pub(super) fn walk_on(
        &self,
        graph: &Graph,
        (cell, rank): &mut (Cell, Vec<u64>),
        game: &mut Vec<u64>,
    ) -> Option<()> {
        let mut passes = |place| words::subtract_if_able(rank, self.long(place));
        let first = self.entries.calls.start;
        (first > 0 || !passes(0)).then(|| *cell = self.walk(graph, *cell, first, game, passes))
    }

    /// Goes from `cell` by the calls from `least` on, until the game or the block ends. Each child is
    /// offered to `passes`, which takes its ways off the rank unless the rank is below them. The rank
    /// stays below the ways that are left, so a child is chosen before a required call is passed.
    #[inline(always)]
    fn walk(
        &self,
        graph: &Graph,
        mut cell: Cell,
        least: u32,
        game: &mut Vec<u64>,
        mut passes: impl FnMut(usize) -> bool,
    ) -> Cell {
        let mut moves = graph.automaton.moves(cell.state);
        'calls: loop {
            for each in moves {
                let (state, mut call) = (each.to, cell.call + each.first);
                let (band, start) = self.entries.rows[state as usize];
                if call < least {
                    call += (least - call).next_multiple_of(each.difference);
                }
                while call <= band.last.min(cell.call + each.last) {
                    if !passes(start + band.index(call)) {
                        if state != cell.state {
                            moves = graph.automaton.moves(state);
                        }
                        cell = Cell { state, call };
                        game.push(call.into());
                        continue 'calls;
                    }
                    call += each.difference;
                }
            }
            return cell;
        }
    }
}
