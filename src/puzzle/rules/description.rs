//! All that defines a set, and what follows from it with no counting.

use super::{Gaps, Plain, Restrictions, Run};

#[derive(Clone)]
pub(crate) struct Description {
    /// The games before any restriction.
    pub(crate) base: Plain,
    pub(crate) restrictions: Restrictions,
    /// The steps that the variant allows.
    legal_steps: Option<Run>,
}

/// No game of a set has fewer or more calls than these.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lengths {
    pub(crate) least: u64,
    pub(crate) most: u64,
    /// Whether some game with the set's steps is too short, and whether some is too long. If not,
    /// nothing needs to count the calls.
    pub(crate) least_matters: bool,
    pub(crate) most_matters: bool,
}

impl Lengths {
    pub(crate) fn matter(self) -> bool {
        self.least_matters || self.most_matters
    }

    /// The length of every game, if they can have only one.
    pub(crate) fn only(self) -> Option<u64> {
        (self.least == self.most).then_some(self.most)
    }
}

impl From<Plain> for Description {
    fn from(base: Plain) -> Description {
        Description {
            base,
            restrictions: Restrictions::default(),
            legal_steps: base.gaps.run(base.n),
        }
    }
}

impl Description {
    /// Whether no call breaks a rule or a restriction. There may still be no game that starts so.
    pub(crate) fn allows(&self, opening: &[u64]) -> bool {
        self.base.allows(opening) && self.restrictions.first_fault(opening, self.base).is_none()
    }

    pub(crate) fn steps(&self) -> &[Run] {
        let steps = self.restrictions.steps.as_ref();
        steps.map_or(self.legal_steps.as_slice(), |steps| steps.runs())
    }

    /// The least and the greatest length that were asked for.
    pub(crate) fn asked_lengths(&self) -> (u64, u64) {
        (self.restrictions.lengths).unwrap_or_else(|| self.base.lengths())
    }

    /// The lengths of the games, or `None` if it takes no counting to see that there are no games.
    pub(crate) fn lengths(&self) -> Option<Lengths> {
        let (n, players, steps) = (self.base.n, self.base.gaps.players, self.steps());
        // A game with s skips has n − m·s calls, so we round a range of lengths as one of skips.
        let skips = |least: u64, most: u64| {
            let fewest = n.saturating_sub(most).div_ceil(players);
            Some((fewest, n.checked_sub(least)? / players))
        };
        let by_steps = skips(n.div_ceil(steps.last()?.last), n / steps[0].first)?;
        let (least, most) = self.asked_lengths();
        let asked = skips(least, most)?;
        let by_bans = skips(0, n - self.restrictions.banned.len() as u64)?;
        let fewest_skips = by_steps.0.max(asked.0).max(by_bans.0);
        let most_skips = by_steps.1.min(asked.1);
        let lengths = (fewest_skips <= most_skips).then(|| Lengths {
            least: n - players * most_skips,
            most: n - players * fewest_skips,
            least_matters: asked.1 < by_steps.1,
            // A rule was not explored past the greatest length, so its least calls hold only beside a
            // counter.
            most_matters: asked.0 > by_steps.0 || (most < n && self.restrictions.rule.is_some()),
        })?;
        (!self.restrictions.rule_out_every_game(n, lengths.most)).then_some(lengths)
    }

    /// Whether the games are all those with the set's steps.
    pub(crate) fn has_steps_alone(&self, lengths: Lengths) -> bool {
        self.restrictions.are_steps_and_lengths(self.base.n) && !lengths.matter()
    }

    /// The same games as a plain set, if they are one. For example, the games of one player with
    /// odd steps are those of the classic puzzle.
    pub(crate) fn as_plain(&self, lengths: Lengths) -> Option<Plain> {
        let (n, steps) = (self.base.n, self.steps());
        let gaps = match (steps, &self.restrictions.steps) {
            (_, None) => self.base.gaps,
            ([run], _) if run.first == 1 => Gaps::new(run.difference, run.last, n),
            _ => return None,
        };
        let length = lengths.only();
        (self.restrictions.are_steps_and_lengths(n) && (length.is_some() || !lengths.matter()))
            .then_some(Plain { gaps, n, length })
    }
}
