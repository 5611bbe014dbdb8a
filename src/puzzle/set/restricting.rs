//! The methods that restrict a set.

use core::ops::RangeBounds;

use super::GameSet;
use crate::Error;
use crate::puzzle::methods::Choice;
use crate::puzzle::rules::{Description, Restrictions, Steps, ends};

impl GameSet {
    /// Keeps the games in which every step is one of `steps`. A *step* is the rise from one call to
    /// the next, or from 0 to the first. A step that the rules never allow changes nothing.
    ///
    /// `steps` is a list, a range or any other [`Steps`]. The cost follows the number of arithmetic
    /// progressions that they make, and not the number of steps. With no other
    /// [restriction](Self#restrictions) and games of every length, the counts obey the recurrence of
    /// [`Variant::recurrence_with_steps`](crate::Variant::recurrence_with_steps).
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`], at once, if the set would pass the
    /// [limits](Self#costs-and-limits).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// // The compositions of 7 into twos and threes, by their partial sums.
    /// let one_player = Variant::new(1)?;
    /// let set = one_player.all(7)?.with_steps([2, 3])?;
    /// assert!(set.iter().eq([[2, 4, 7], [2, 5, 7], [3, 5, 7]]));
    ///
    /// assert_eq!(one_player.all(1_000_000)?.with_steps(2..=3)?.count().bits(), 405_684);
    /// assert_eq!(one_player.all(7)?.with_steps(2..)?.count(), 8u32.into());
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn with_steps(self, steps: impl Into<Steps>) -> Result<GameSet, Error> {
        let steps = steps.into();
        self.narrowed(&|kept| kept.keep_steps(&steps, self.base()))
    }

    /// Keeps the games in which each of `calls` is called. No game calls 0 or a number above n.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`], at once, if the set would pass the
    /// [limits](Self#costs-and-limits).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{GameSet, games};
    ///
    /// let set = GameSet::all(30)?.with_calls(&[7, 20])?;
    /// assert_eq!(set.count(), games(7) * games(13) * games(10));
    /// assert!(set.with_calls(&[31])?.is_empty());
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn with_calls(self, calls: &[u64]) -> Result<GameSet, Error> {
        self.narrowed(&|kept| kept.require(calls))
    }

    /// Keeps the games in which none of `calls` is called. Every game calls n, so to ban it leaves
    /// none. A number outside 1 to n changes nothing.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`], at once, if the set would pass the
    /// [limits](Self#costs-and-limits).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// let no_primes = GameSet::all(30)?.without_calls(&[2, 3, 5, 7, 11, 13, 17, 19, 23, 29])?;
    /// assert_eq!(no_primes.count(), 1193u32.into());
    /// assert_eq!(
    ///     no_primes.rank(&[1, 4, 7, 30]).unwrap_err().to_string(),
    ///     "the call 7 at index 2 is one that the set bans",
    /// );
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn without_calls(self, calls: &[u64]) -> Result<GameSet, Error> {
        self.narrowed(&|kept| kept.ban(calls, self.n()))
    }

    /// Keeps the games whose number of calls is in `lengths`.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`], at once, if the set would pass the
    /// [limits](Self#costs-and-limits).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::Variant;
    ///
    /// let short = Variant::new(1)?.max_step(5)?.all(50)?.with_lengths(..=16)?;
    /// assert_eq!(short.count(), 11_662_471_411u64.into());
    /// assert_eq!(short.iter().next_back().unwrap().len(), 10);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn with_lengths(self, lengths: impl RangeBounds<u64>) -> Result<GameSet, Error> {
        let lengths = ends(&lengths);
        self.narrowed(&|kept| kept.keep_lengths(lengths, self.base().lengths()))
    }

    /// Keeps the games that obey a rule of your own. The [`recipes`](crate::recipes) show many.
    ///
    /// A rule has a *state*, which is what it remembers of a game so far, and `start` is that state
    /// before the first call. `after` is given a state and a step, and returns the next state, or
    /// `None` to forbid the step. A game is kept if none of its steps is forbidden, and `may_end` is
    /// true of its last state. A rule sees only steps, so one that needs the call keeps their sum.
    ///
    /// The closures run now, once for each state and step, and the set keeps only their answers. They
    /// are asked only about states that a game can reach, within n and within the set's greatest
    /// length, and only about steps that the set allows. So a rule may have endless states. A second
    /// rule keeps the games that obey both.
    ///
    /// Time and memory follow the number of states, so remember no more than the rule needs, in a
    /// type that is quick to compare, such as the bits of an integer for a set. Apply
    /// [`with_steps`](Self::with_steps) and [`with_lengths`](Self::with_lengths) first, and the rule
    /// has fewer states to visit.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`], within seconds, if the rule has more than 2<sup>20</sup>
    /// states, half as many of a type such as `Vec`, or 128 MiB of them. It does so too if the rule would be asked about more than
    /// 2<sup>27</sup> steps, if its answers make more than 2<sup>23</sup> runs of steps that lead to
    /// one state, or if the set would pass the [limits](Self#costs-and-limits).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{GameSet, Variant};
    ///
    /// // Carlitz compositions, in which no step equals the one before. The state is the last step.
    /// let differs = |&before: &u64, step| (step != before).then_some(step);
    /// let set = Variant::new(1)?.all(4)?.with_rule(0, differs, |_| true)?;
    /// assert!(set.iter().eq([vec![1, 3, 4], vec![1, 4], vec![3, 4], vec![4]]));
    /// assert_eq!(
    ///     set.rank(&[2, 4]).unwrap_err().to_string(),
    ///     "the call 4 at index 1 is one that the set's rule forbids there",
    /// );
    ///
    /// // Classic games with just one step above 1. The state says whether it has been made.
    /// let once = |&made: &bool, step| (step == 1 || !made).then_some(made || step > 1);
    /// assert_eq!(GameSet::all(8)?.with_rule(false, once, |&made| made)?.count(), 12u32.into());
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn with_rule<S: Clone + Ord>(
        self,
        start: S,
        after: impl Fn(&S, u64) -> Option<S>,
        may_end: impl Fn(&S) -> bool,
    ) -> Result<GameSet, Error> {
        let mut set = self.description();
        set.add_rule(start, after, may_end)?;
        self.described_by(set)
    }

    /// The set with a change to its restrictions.
    fn narrowed(&self, change: &dyn Fn(&mut Restrictions)) -> Result<GameSet, Error> {
        let mut set = self.description();
        change(&mut set.restrictions);
        // A rule forgets the moves that can no longer be made, as if it had been applied last.
        if let Some(earlier) = self.restrictions()
            && (&earlier.steps, earlier.lengths)
                != (&set.restrictions.steps, set.restrictions.lengths)
            && let Some(rule) = set.restrictions.rule.take()
        {
            set.add_automaton(&rule)?;
        }
        self.described_by(set)
    }

    pub(crate) fn description(&self) -> Description {
        (self.choice.table()).map_or_else(|| self.base().into(), |table| table.set.clone())
    }

    /// The set with other restrictions. If they are the same, it keeps its tables.
    pub(crate) fn described_by(&self, set: Description) -> Result<GameSet, Error> {
        if set.restrictions.is_none() || self.restrictions() == Some(&set.restrictions) {
            return Ok(self.clone());
        }
        Ok(GameSet {
            choice: Choice::new(set)?,
            ..*self
        })
    }
}
