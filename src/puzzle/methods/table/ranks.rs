//! Ranks and the moments before a game, with or without the whole table in hand.

use alloc::{vec, vec::Vec};

use num_bigint::BigUint;
use num_traits::Zero;

use super::Table;
use super::arithmetic::Exact;
use super::checkpoints::Intervals;
use super::graph::Cell;
use super::sweep::Sweep;
use super::ways::Ways;
use crate::puzzle::methods::{GiveUp, Moments};
use crate::puzzle::rules::Restrictions;
use crate::puzzle::shared::Made;

/// A game starts with space for at most this many calls, since it may be far from the longest.
const RESERVED_CALLS: u64 = 1024;

impl Table {
    /// Notes one request for a rank, and returns the whole table if it is kept from now on.
    #[inline]
    pub(crate) fn whole(&self) -> Option<Made<'_, Ways>> {
        self.whole.get().or_else(|| self.whole_if_due())
    }

    #[cold]
    fn whole_if_due(&self) -> Option<Made<'_, Ways>> {
        let fill = |sweep: Sweep, cost: &super::Cost| {
            let (ways, count) = Ways::whole(sweep, cost.bits.mean);
            self.count.get_or_make(|| count);
            ways
        };
        let is_due = self.whole.is_due(self.patience?);
        is_due.then(|| self.whole.get_or_make(|| self.with_sweep(fill)))
    }

    /// The rank of the first game that starts with `opening`, and the number of such games, if there
    /// are any.
    #[inline]
    pub(super) fn ranks_of(&self, opening: &[u64]) -> Option<(BigUint, BigUint)> {
        if let Some(ways) = self.whole() {
            return self.with_sweep(|sweep, _| ways.ranks(sweep, opening));
        }
        let mut rank = BigUint::ZERO;
        let add = &mut |_, _, [ways]: &[BigUint; 1]| rank += ways;
        let [games] = (self.set.allows(opening))
            .then(|| self.with_sweep(|sweep, _| sweep.passed_over(opening, add)))?;
        (!games.is_zero()).then_some((rank, games))
    }

    #[inline]
    pub(super) fn game_of(&self, rank: &BigUint, give_up: GiveUp) -> Option<Vec<u64>> {
        let mut game = Vec::with_capacity(self.lengths.most.min(RESERVED_CALLS) as usize);
        self.with_sweep(|sweep, cost| match self.whole() {
            Some(ways) => ways.unrank(sweep.graph, rank, &mut game),
            None => sweep.unrank(cost.checkpoints().0, rank, &mut game, give_up),
        })?;
        Some(game)
    }

    /// The moments of the games before `game`, or of all of them if there is none.
    pub(crate) fn moments_before(&self, game: Option<&[u64]>) -> Moments {
        let mut total = Moments::default();
        // An ending of k calls makes a game of j + k, and C(j + k, 2) = C(k, 2) + j·k + C(j, 2).
        let add = &mut |_, j: u64, [games, calls, pairs]: &Moments| {
            total[0] += games;
            total[1] += calls + games * j;
            total[2] += pairs + calls * j + games * (j * (j - 1) / 2);
        };
        let last = self.with_sweep(|sweep, _| sweep.passed_over(game.unwrap_or_default(), add));
        game.map_or(last, |_| total)
    }

    /// Lends out a sweep over the games that have `call`.
    pub(super) fn with_call<T>(&self, call: u64, work: impl FnOnce(Sweep) -> T) -> T {
        let mut restrictions = Restrictions::default();
        restrictions.require(&self.set.restrictions.required);
        restrictions.require(&[call]);
        let required = &restrictions.required;
        self.with_sweep(|sweep, _| work(Sweep { required, ..sweep }))
    }

    /// How many of the games before `game` have `call`.
    pub(crate) fn containing_before(&self, game: &[u64], call: u64) -> BigUint {
        // If the game lacks the call, so does every game that leaves it at a greater one.
        let most = game.binary_search(&call).map_or(call, |_| u64::MAX);
        let mut earlier = BigUint::ZERO;
        let add = &mut |passed: u32, _, [ways]: &[BigUint; 1]| {
            if u64::from(passed) <= most {
                earlier += ways;
            }
        };
        self.with_call(call, |sweep| sweep.passed_over(game, add));
        earlier
    }
}

impl Sweep<'_> {
    /// Shows `pass` each cell that the moves in `opening` pass over: its call, the number of calls that
    /// lead to it, and its value. Returns the value at the end of the opening.
    fn passed_over<const N: usize>(
        self,
        opening: &[u64],
        pass: &mut dyn FnMut(u32, u64, &[BigUint; N]),
    ) -> [BigUint; N] {
        let mut path = vec![Cell::START];
        for (made, &call) in opening.iter().enumerate() {
            // A state lacks the moves that could only end in a game of the wrong length.
            let Some(cell) = self.graph.after(path[made], call as u32) else {
                return [BigUint::ZERO; N];
            };
            path.push(cell);
        }
        let (mut made, last, mut at_last) =
            (opening.len(), path[opening.len()], [BigUint::ZERO; N]);
        self.start(Exact).finish(Some(&mut |cell, value| {
            while made > 0 && cell.call <= path[made - 1].call {
                made -= 1;
            }
            if cell == last {
                at_last.clone_from(value);
            } else if cell.call < path[made].call
                && self.graph.after(path[made - 1], cell.call) == Some(cell)
            {
                pass(cell.call, made as u64, value);
            }
        }));
        at_last
    }

    /// Appends the calls of the game with this rank, if there is one and `give_up` does not say to stop.
    pub(super) fn unrank(
        self,
        intervals: Intervals,
        rank: &BigUint,
        game: &mut Vec<u64>,
        give_up: GiveUp,
    ) -> Option<()> {
        let mut walk = (Cell::START, rank.to_u64_digits());
        intervals.replay(self.start(Exact), &mut Vec::new(), &mut |block| {
            (!give_up()).then(|| block.unrank_on(self.graph, &mut walk, game))?
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::methods::Method;
    use crate::puzzle::rules::{Description, Gaps, Plain};

    #[test]
    fn checkpoints_of_every_depth_give_the_games_of_the_whole_table() {
        for (players, longest, lengths) in [(1, 3, None), (2, 200, None), (3, 40, Some((30, 90)))] {
            let mut set = Description::from(Plain::all(Gaps::new(players, longest, 200), 200));
            set.restrictions.require(&[64, 65]);
            set.restrictions.ban(&[7, 128], 200);
            set.restrictions.lengths = lengths;
            let differs = |&before: &u64, step| (step != before || step == 1).then_some(step);
            set.add_rule(0, differs, |_| true).unwrap();
            let mut table = Table::new(set.clone(), set.lengths().unwrap());
            table.patience = Some(0);
            let mut intervals = table.cost().unwrap().checkpoints().0;
            for rank in [0u32, 3, 7].map(|part| (table.count() - 1u32) * part / 7u32) {
                for cuts in [(2, 1), (3, 8), (13, 16), (2, 201)] {
                    (intervals.parts, intervals.block_calls) = cuts;
                    let mut game = Vec::new();
                    table.with_sweep(|it, _| it.unrank(intervals, &rank, &mut game, &|| false));
                    assert_eq!(Some(game), table.game_of(&rank, &|| false));
                }
            }
        }
    }
}
