//! Finite automata that read the steps of a game.
//!
//! An automaton is in some *state* after each call, and starts in the state 0. A state has *moves*,
//! each a run of steps with the state that they lead to. A game is accepted if each of its steps is
//! a move, and it may end in its last state. These games have at most two calls, and no step of 1:
//!
//! ```text
//! state 0 ── 2, 3, 4, … ──▶ state 1 ── 2, 3, 4, … ──▶ state 2
//! ```

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::ops::Range;

use super::Run;
use crate::Error;
use crate::limits::check_work;

pub(crate) const MAX_STATES: u64 = 1 << 20;
pub(crate) const MAX_MOVES: u64 = 1 << 23;

/// Each state is held twice, so those of a large type are limited by their bytes instead. We cannot
/// see how much memory a state owns elsewhere, as a `Vec` does, and take it to be this much.
const MAX_BYTES_OF_STATES: u64 = 1 << 27;
const OWNED_BYTES: usize = 256;

/// What a refusal calls the moves and the states.
const MOVES: &str = "or more moves between the states of the set's rule and lengths";
pub(crate) const STATES: &str = "or more states for the set's rule and lengths";

/// The number of a state.
pub(crate) type State = u32;

/// A run of steps, all of which lead `to` one state. No automaton has n above 2^26. The names and
/// the order of the fields are part of a rule's stored form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Move {
    pub(crate) first: u32,
    pub(crate) last: u32,
    pub(crate) difference: u32,
    pub(crate) to: State,
}

impl Move {
    pub(crate) fn new(run: Run, to: State) -> Move {
        Move {
            first: run.first as u32,
            last: run.last as u32,
            difference: run.difference as u32,
            to,
        }
    }

    pub(crate) fn run(self) -> Run {
        Run {
            first: self.first.into(),
            last: self.last.into(),
            difference: self.difference.into(),
        }
    }

    /// The distance between two of its steps, or 0 if it has only one.
    pub(crate) fn spacing(self) -> u32 {
        self.difference.min(self.last - self.first)
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Details {
    moves: Range<u32>,
    may_end: bool,
    /// The least call after which the automaton is in this state.
    least_call: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Automaton {
    states: Vec<Details>,
    /// The moves of a state are in the order of their steps, and each ends before the next starts.
    moves: Vec<Move>,
}

impl Automaton {
    /// The automaton of one state that accepts every game with these steps.
    pub(crate) fn of_steps(steps: &[Run]) -> Automaton {
        Automaton {
            states: vec![Details {
                moves: 0..steps.len() as u32,
                may_end: true,
                least_call: 0,
            }],
            moves: steps.iter().map(|&run| Move::new(run, 0)).collect(),
        }
    }

    /// The automaton whose states have these moves, and may end or not. Its least calls are not known.
    #[cfg(feature = "serde")]
    pub(crate) fn from_parts(states: Vec<(Vec<Move>, bool)>) -> Automaton {
        let mut all = Vec::new();
        let details = |(mut moves, may_end)| {
            let first = all.len() as u32;
            all.append(&mut moves);
            Details {
                moves: first..all.len() as u32,
                may_end,
                least_call: 0,
            }
        };
        Automaton {
            states: states.into_iter().map(details).collect(),
            moves: all,
        }
    }

    /// The automaton of the states that games up to `n` reach from `start`, in at most `most_calls`
    /// calls. It comes with the value of each state.
    ///
    /// `expand` is asked once for each state to add its moves, and is told the least call that leads
    /// there. States are numbered as they are met, so equal rules give equal automata.
    pub(crate) fn explore<S: Clone + Ord>(
        n: u32,
        most_calls: Option<u64>,
        start: S,
        mut expand: impl FnMut(&S, u32, &mut Explorer<S>) -> Result<(), Error>,
        may_end: impl Fn(&S) -> bool,
    ) -> Result<(Automaton, Vec<S>), Error> {
        let mut explorer = Explorer {
            numbers: BTreeMap::from([(start.clone(), 0)]),
            values: vec![start],
            recent: vec![0; RECENT_STEPS.min(n as usize + 1)],
            moves: Vec::new(),
        };
        let mut automaton = search(n, most_calls, &mut |state, call, moves| {
            let value = explorer.values[state as usize].clone();
            expand(&value, call, &mut explorer)?;
            moves.append(&mut explorer.moves);
            Ok(explorer.values.len())
        })?;
        for (details, value) in automaton.states.iter_mut().zip(&explorer.values) {
            details.may_end = may_end(value);
        }
        Ok((automaton, explorer.values))
    }

    pub(crate) fn states(&self) -> Range<State> {
        0..self.states.len() as State
    }

    #[inline]
    pub(crate) fn moves(&self, state: State) -> &[Move] {
        let Range { start, end } = self.states[state as usize].moves;
        &self.moves[start as usize..end as usize]
    }

    pub(crate) fn may_end(&self, state: State) -> bool {
        self.states[state as usize].may_end
    }

    pub(crate) fn least_call(&self, state: State) -> u32 {
        self.states[state as usize].least_call
    }

    /// The moves of `state`, from the first that has a step of at least `step`.
    #[inline]
    pub(crate) fn moves_from(&self, state: State, step: u64) -> &[Move] {
        let moves = self.moves(state);
        &moves[moves.partition_point(|each| u64::from(each.last) < step)..]
    }

    /// The state after `step`, if that is a move.
    pub(crate) fn after(&self, state: State, step: u64) -> Option<State> {
        let found = self.moves_from(state, step).first()?;
        found.run().contains(step).then_some(found.to)
    }

    /// The state after these calls, or else the index of the first that is not a move.
    pub(crate) fn read(&self, calls: &[u64]) -> Result<State, usize> {
        let (mut state, mut previous) = (0, 0);
        for (index, &call) in calls.iter().enumerate() {
            let step = call.wrapping_sub(previous);
            (state, previous) = (self.after(state, step).ok_or(index)?, call);
        }
        Ok(state)
    }
}

/// How many steps an [`Explorer`] remembers the latest state for.
const RECENT_STEPS: usize = 4096;

/// Numbers the states of type `S`, and collects the moves of the one that is being expanded.
pub(crate) struct Explorer<S> {
    numbers: BTreeMap<S, State>,
    values: Vec<S>,
    /// For each step, the state that it led to last.
    recent: Vec<State>,
    moves: Vec<Move>,
}

impl<S: Clone + Ord> Explorer<S> {
    /// Adds a move, whose steps must come after those of the one before.
    #[inline(always)]
    pub(crate) fn add(&mut self, steps: Run, to: S) -> Result<(), Error> {
        // A step often leads where it did from another state. Trying that spares a search.
        let recent = steps.first as usize % RECENT_STEPS;
        if self.values[self.recent[recent] as usize] != to {
            self.recent[recent] = self.number(to)?;
        }
        let next = Move::new(steps, self.recent[recent]);
        match self.moves.last_mut() {
            Some(before)
                if before.to == next.to
                    && next.first == next.last
                    && (before.first == before.last
                        || before.last + before.difference == next.first) =>
            {
                (before.difference, before.last) = (next.first - before.last, next.first);
            }
            _ => self.moves.push(next),
        }
        check_work(MOVES, self.moves.len() as u128, MAX_MOVES)
    }

    fn number(&mut self, value: S) -> Result<State, Error> {
        if let Some(&state) = self.numbers.get(&value) {
            return Ok(state);
        }
        let bytes = size_of::<S>().max(if core::mem::needs_drop::<S>() {
            OWNED_BYTES
        } else {
            1
        });
        let most = MAX_STATES.min(MAX_BYTES_OF_STATES / bytes as u64);
        check_work(STATES, self.values.len() as u128 + 1, most)?;
        let state = self.values.len() as State;
        self.numbers.insert(value.clone(), state);
        self.values.push(value);
        Ok(state)
    }
}

/// Appends the moves of a state that fit after a call, and says how many states are known.
type Expand<'a> = &'a mut dyn FnMut(State, u32, &mut Vec<Move>) -> Result<usize, Error>;

/// Dijkstra's search, which comes to each state first by the least call, from which most steps fit.
///
/// With a limit on the calls, a later visit can go further if it took fewer calls. So such a visit
/// follows the moves again. With no limit, no calls are counted and each state is visited once.
fn search(n: u32, most_calls: Option<u64>, expand: Expand) -> Result<Automaton, Error> {
    #[derive(Clone)]
    struct Visits {
        /// The last call and the number of calls, for the earliest visit that was queued.
        earliest: (u32, u32),
        fewest_calls: u32,
        is_expanded: bool,
    }
    const NONE: Visits = Visits {
        earliest: (u32::MAX, u32::MAX),
        fewest_calls: u32::MAX,
        is_expanded: false,
    };
    let (mut states, mut moves) = (vec![Details::default()], Vec::new());
    // For each last call, the states to visit there, each with the number of calls that led to it.
    let (mut visits, mut queue) = (vec![NONE], BTreeMap::from([(0, vec![(0, 0)])]));
    let (mut call, mut due) = (0, Vec::new().into_iter());
    loop {
        let Some((state, calls)) = due.next() else {
            let Some(next) = queue.pop_first() else { break };
            (call, due) = (next.0, next.1.into_iter());
            continue;
        };
        let here = state as usize;
        match visits[here].fewest_calls {
            u32::MAX => states[here].least_call = call,
            fewest if fewest <= calls => continue,
            _ => {}
        }
        visits[here].fewest_calls = calls;
        if most_calls == Some(calls.into()) {
            continue;
        }
        if !core::mem::replace(&mut visits[here].is_expanded, true) {
            let first = moves.len() as u32;
            let known = expand(state, call, &mut moves)?;
            check_work(MOVES, moves.len() as u128, MAX_MOVES)?;
            states[here].moves = first..moves.len() as u32;
            states.resize(known, Details::default());
            visits.resize(known, NONE);
        }
        let Range { start, end } = states[here].moves;
        for each in &moves[start as usize..end as usize] {
            let visit = (call + each.first, calls + u32::from(most_calls.is_some()));
            let known = &mut visits[each.to as usize];
            let is_better = visit.0 < known.earliest.0 || visit.1 < known.earliest.1;
            if visit.0 <= n && is_better && visit.1 < known.fewest_calls {
                known.earliest = known.earliest.min(visit);
                queue.entry(visit.0).or_default().push((each.to, visit.1));
            }
        }
    }
    moves.shrink_to_fit();
    Ok(Automaton { states, moves })
}
