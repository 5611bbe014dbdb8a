//! A user's rule, run once into an automaton that has only the states and moves that a set can use.

use core::fmt;

use super::{Automaton, Description, Explorer, Run, State};
use crate::Error;
use crate::limits::{MAX_CALLS, check_work};
use crate::puzzle::shared::Shared;

/// The most steps that a rule is asked about: some seconds' worth.
const MAX_OFFERS: u64 = 1 << 27;

impl Description {
    /// The automaton of the set's steps and rule, unless n is too large for one.
    pub(crate) fn automaton(&self) -> Result<Automaton, Error> {
        check_work("numbers in a table", self.base.n.into(), MAX_CALLS)?;
        Ok(match &self.restrictions.rule {
            Some(rule) => Automaton::clone(rule),
            None => Automaton::of_steps(self.steps()),
        })
    }

    /// Keeps only the games that this rule accepts too.
    pub(crate) fn add_rule<S: Clone + Ord>(
        &mut self,
        start: S,
        after: impl Fn(&S, u64) -> Option<S>,
        may_end: impl Fn(&S) -> bool,
    ) -> Result<(), Error> {
        self.set_rule(&self.automaton()?, start, after, may_end)
    }

    /// The same for a rule that is an automaton already. It may have moves that the set cannot make,
    /// as the set's own rule does once its steps or its lengths are narrowed.
    pub(crate) fn add_automaton(&mut self, rule: &Automaton) -> Result<(), Error> {
        let own = self.automaton()?;
        let after = |&state: &State, step| own.after(state, step);
        self.set_rule(rule, 0, after, |&state| own.may_end(state))
    }

    /// The product automaton of `known` and a rule, which is asked only about the moves of `known`.
    fn set_rule<S: Clone + Ord>(
        &mut self,
        known: &Automaton,
        start: S,
        after: impl Fn(&S, u64) -> Option<S>,
        may_end: impl Fn(&S) -> bool,
    ) -> Result<(), Error> {
        let (n, mut offers) = (self.base.n as u32, 0);
        let expand = |(state, value): &(State, S), call: u32, explorer: &mut Explorer<_>| {
            let moves = known.moves(*state).iter();
            for each in moves.take_while(|each| each.first <= n - call) {
                let (mut step, last) = (each.first, each.last.min(n - call));
                offers += u128::from((last - step) / each.difference + 1);
                check_work("or more steps from the rule's states", offers, MAX_OFFERS)?;
                while step <= last {
                    if let Some(next) = after(value, step.into()) {
                        explorer.add(Run::single(step.into()), (each.to, next))?;
                    }
                    step += each.difference;
                }
            }
            Ok(())
        };
        let most_calls = Some(self.asked_lengths().1).filter(|&most| most < n.into());
        let may_end = |(state, value): &(State, S)| known.may_end(*state) && may_end(value);
        let (rule, _) = Automaton::explore(n, most_calls, (0, start), expand, may_end)?;
        self.restrictions.rule = Some(Shared::new(rule));
        Ok(())
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.states().len();
        (f.debug_struct("Rule").field("states", &states)).finish_non_exhaustive()
    }
}
