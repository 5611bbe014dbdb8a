//! The stored forms that are made of runs of steps: progressions, and the moves of a rule.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::limits::{MAX_CALLS, check_range, check_work};
use crate::puzzle::rules::{Automaton, MAX_MOVES, MAX_STATES, Move, Run, Steps};
use crate::stored::{AtMost, PortableU64};

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct ProgressionsForm(Vec<ProgressionForm>);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Progression", deny_unknown_fields)]
struct ProgressionForm {
    first: PortableU64,
    last: PortableU64,
    difference: PortableU64,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct RuleForm(AtMost<StateForm, { MAX_STATES as usize }>);

#[derive(Serialize, Deserialize)]
#[serde(rename = "State", deny_unknown_fields)]
struct StateForm {
    may_end: bool,
    moves: AtMost<Move, { MAX_MOVES as usize }>,
}

/// Checks a run that follows the step `before`, with no number above `most`, and moves that on.
fn checked([first, last, difference]: [u64; 3], before: &mut u64, most: u64) -> Result<Run, Error> {
    let followed = "the last step of a progression that another follows";
    check_range(followed, *before, 0..=most - 1)?;
    check_range("the first step of a progression", first, *before + 1..=most)?;
    check_range("the last step of a progression", last, first..=most)?;
    check_range("the difference of a progression", difference, 1..=most)?;
    let run = Run::new(first, last, difference).expect("the last step is not below the first");
    check_range("the last step of a progression", last, run.last..=run.last)?;
    *before = last;
    Ok(run)
}

impl From<&Steps> for ProgressionsForm {
    fn from(steps: &Steps) -> ProgressionsForm {
        let forms = steps.runs().iter().map(|run| ProgressionForm {
            first: PortableU64(run.first),
            last: PortableU64(run.last),
            difference: PortableU64(run.difference),
        });
        ProgressionsForm(forms.collect())
    }
}

impl ProgressionsForm {
    pub(super) fn load(self) -> Result<Steps, Error> {
        let mut before = 0;
        let runs = (self.0.iter()).map(|form| {
            let numbers = [form.first.0, form.last.0, form.difference.0];
            checked(numbers, &mut before, u64::MAX)
        });
        runs.collect::<Result<Vec<_>, _>>().map(Steps::of_runs)
    }
}

impl From<&Automaton> for RuleForm {
    fn from(rule: &Automaton) -> RuleForm {
        let states = rule.states().map(|state| StateForm {
            may_end: rule.may_end(state),
            moves: AtMost(rule.moves(state).to_vec()),
        });
        RuleForm(AtMost(states.collect()))
    }
}

impl RuleForm {
    pub(super) fn load(self) -> Result<Automaton, Error> {
        let RuleForm(AtMost(states)) = self;
        let count = states.len() as u64;
        check_range("the number of states of a rule", count, 1..=MAX_STATES)?;
        let moves = states.iter().map(|state| state.moves.0.len() as u128).sum();
        check_work("moves between states", moves, MAX_MOVES)?;
        let of_state = |StateForm { may_end, moves }| {
            let mut before = 0;
            let moves = moves.0.into_iter().map(|each: Move| {
                let numbers = [each.first, each.last, each.difference].map(u64::from);
                check_range(
                    "the state that a move leads to",
                    each.to.into(),
                    0..=count - 1,
                )?;
                Ok(Move::new(
                    checked(numbers, &mut before, MAX_CALLS)?,
                    each.to,
                ))
            });
            Ok((moves.collect::<Result<_, Error>>()?, may_end))
        };
        let states: Result<_, Error> = states.into_iter().map(of_state).collect();
        states.map(Automaton::from_parts)
    }
}
