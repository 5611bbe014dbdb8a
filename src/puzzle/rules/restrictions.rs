//! What a restricted set demands of its games, beyond the rules.

use alloc::vec::Vec;

use super::{Automaton, Plain, Steps};
use crate::error::CallError;
use crate::puzzle::shared::Shared;

/// The lists are ascending and have no repeats. Steps and lengths are cut down to those that the
/// set could have, so the order in which the restrictions were applied does not show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Restrictions {
    /// The steps that are left of those that the rules allow.
    pub(crate) steps: Option<Steps>,
    pub(crate) required: Vec<u64>,
    pub(crate) banned: Vec<u64>,
    /// The least and the greatest length, or [`NO_LENGTH`].
    pub(crate) lengths: Option<(u64, u64)>,
    /// All the user's rules in one. Its moves make only steps that are left, in games that are not
    /// too long.
    pub(crate) rule: Option<Shared<Automaton>>,
}

const NO_LENGTH: (u64, u64) = (1, 0);

impl Restrictions {
    pub(crate) fn is_none(&self) -> bool {
        // Every field is named, so that a new one cannot be forgotten here.
        let Restrictions {
            steps,
            required,
            banned,
            lengths,
            rule,
        } = self;
        steps.is_none()
            && required.is_empty()
            && banned.is_empty()
            && lengths.is_none()
            && rule.is_none()
    }

    /// Whether nothing but steps and lengths rules out a game up to n.
    pub(crate) fn are_steps_and_lengths(&self, n: u64) -> bool {
        self.required.iter().all(|&call| call == n) && self.banned.is_empty() && self.rule.is_none()
    }

    pub(crate) fn keep_steps(&mut self, steps: &Steps, base: Plain) {
        let legal = Steps::of_runs(base.gaps.run(base.n));
        let kept = steps.intersection(self.steps.as_ref().unwrap_or(&legal));
        self.steps = (kept != legal).then_some(kept);
    }

    /// Every game calls n, but the demand is kept, since it bears on the totals for a smaller n.
    pub(crate) fn require(&mut self, calls: &[u64]) {
        merge(&mut self.required, calls, |_| true);
    }

    pub(crate) fn ban(&mut self, calls: &[u64], n: u64) {
        merge(&mut self.banned, calls, |call| (1..=n).contains(call));
    }

    /// Keeps the lengths from `least` to `most`, in a set that had those in `possible` at first.
    pub(crate) fn keep_lengths(&mut self, (least, most): (u64, u64), possible: (u64, u64)) {
        let earlier = self.lengths.unwrap_or(possible);
        let kept = (least.max(earlier.0), most.min(earlier.1));
        let kept = if kept.0 > kept.1 { NO_LENGTH } else { kept };
        self.lengths = (kept != possible).then_some(kept);
    }

    /// Whether the calls that are named already rule out every game of up to `most_calls` calls.
    pub(crate) fn rule_out_every_game(&self, n: u64, most_calls: u64) -> bool {
        let is_out_of_reach = |&call: &u64| call == 0 || call > n || self.bans(call);
        self.banned.last() == Some(&n)
            || self.required.partition_point(|&call| call < n) as u64 >= most_calls
            || self.required.iter().any(is_out_of_reach)
    }

    fn bans(&self, call: u64) -> bool {
        self.banned.binary_search(&call).is_ok()
    }

    /// The first call of `opening` that breaks a restriction, by its index, and the reason.
    pub(crate) fn first_fault(&self, opening: &[u64], base: Plain) -> Option<(usize, CallError)> {
        // The rule was not asked about calls past the greatest length.
        let most_calls = self.lengths.map_or(base.longest(), |(_, most)| most);
        let forbidden = (self.rule.as_ref()).and_then(|rule| rule.read(opening).err());
        let forbidden = forbidden.filter(|&index| (index as u64) < most_calls);
        let (mut previous, mut required) = (0, self.required.iter().peekable());
        for (index, &call) in opening.iter().enumerate() {
            let step = call.wrapping_sub(previous);
            if (self.steps.as_ref()).is_some_and(|steps| !steps.contains(step)) {
                let fault = CallError::BannedStep {
                    index,
                    call,
                    previous,
                };
                return Some((index, fault));
            }
            match required.next_if(|&&required| required <= call) {
                Some(&missed) if missed < call => {
                    return Some((index, CallError::MissingCall { call: missed }));
                }
                _ if self.bans(call) => {
                    return Some((index, CallError::BannedCall { index, call }));
                }
                _ if forbidden == Some(index) => {
                    return Some((index, CallError::ForbiddenCall { index, call }));
                }
                _ => previous = call,
            }
        }
        None
    }

    /// Checks what only a whole game can show, if it has no [fault](Self::first_fault).
    pub(crate) fn check_whole(&self, game: &[u64], base: Plain) -> Result<(), CallError> {
        let (length, index, call) = (game.len() as u64, game.len() - 1, base.n);
        if let Some(&call) = self.required.iter().find(|&&call| call > base.n) {
            return Err(CallError::MissingCall { call });
        }
        match (self.lengths, &self.rule) {
            (Some((min, max)), _) if !(min..=max).contains(&length) => {
                Err(CallError::BannedLength { length, min, max })
            }
            (_, Some(rule)) if !rule.read(game).is_ok_and(|state| rule.may_end(state)) => {
                Err(CallError::ForbiddenEnd { index, call })
            }
            _ => Ok(()),
        }
    }
}

/// Adds those of `more` that are `wanted` to an ascending list.
fn merge(list: &mut Vec<u64>, more: &[u64], wanted: impl Fn(&u64) -> bool) {
    list.reserve(more.len());
    list.extend(more.iter().copied().filter(wanted));
    if !list.is_sorted_by(|a, b| a < b) {
        list.sort_unstable();
        list.dedup();
    }
}
