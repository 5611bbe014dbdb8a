//! Sets of steps, kept as a few runs.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{
    Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive,
};

use super::Run;

/// A set of steps, for [`GameSet::with_steps`](crate::GameSet::with_steps) and
/// [`Variant::recurrence_with_steps`](crate::Variant::recurrence_with_steps).
///
/// Those take a list or a range as it is, so only the two other forms need this name. The set is kept
/// as arithmetic progressions, and may have no end. The step 0 is never in it.
///
/// | Steps | Write |
/// |---|---|
/// | 2, 3 and 5 | `[2, 3, 5]`, a slice or a `Vec`, in any order |
/// | 1, 2, 3 | `1..=3` or `..4` |
/// | 100, 101, 102, … | `100..` |
/// | all but 2 | `Steps::except(&[2])` |
/// | 3, 6, 9, … | `Steps::progression(3, 3)` |
///
/// # Examples
///
/// ```
/// use odds_and_evens::{Steps, Variant};
///
/// // A second restriction keeps the steps that are in both sets: here 3 and 6.
/// let set = Variant::new(1)?.all(9)?.with_steps(Steps::progression(3, 3))?.with_steps(..9)?;
/// assert!(set.iter().eq([vec![3, 6, 9], vec![3, 9], vec![6, 9]]));
/// assert_eq!(Steps::from(1..=3), Steps::from([3, 1, 2]));
/// # Ok::<(), odds_and_evens::Error>(())
/// ```
#[derive(Clone)]
pub struct Steps {
    /// Each run ends before the next starts, and is as long as it can be, from the least step up.
    /// So equal sets have equal runs: 1, 3, 4, 5 is always 1, 3 and then 4, 5.
    runs: Vec<Run>,
    /// Whether every step was in a list that the user gave, so that it may be stored as one.
    is_listed: bool,
}

impl Steps {
    /// Every step but these.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{Steps, Variant};
    ///
    /// let no_twos = Variant::new(1)?.all(4)?.with_steps(Steps::except(&[2]))?;
    /// assert!(no_twos.iter().eq([vec![1, 2, 3, 4], vec![1, 4], vec![3, 4], vec![4]]));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[must_use]
    pub fn except(steps: &[u64]) -> Steps {
        let (banned, mut kept, mut last) = (Steps::listed(steps), Steps::of_runs([]), 0);
        for step in banned.iter() {
            kept.extend(Run::new(last + 1, step - 1, 1));
            last = step;
        }
        let first = last.checked_add(1);
        kept.extend(first.and_then(|first| Run::new(first, u64::MAX, 1)));
        kept
    }

    /// The steps `first`, `first + difference`, `first + 2·difference` and so on, without end. With
    /// a difference of 0, that is `first` alone.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{Steps, Variant, games};
    ///
    /// let odd_parts = Variant::new(1)?.all(100)?.with_steps(Steps::progression(1, 2))?;
    /// assert_eq!(odd_parts.count(), games(100));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[must_use]
    pub fn progression(first: u64, difference: u64) -> Steps {
        Steps::of_runs(match (first, difference) {
            (0, 0) => None,
            (_, 0) => Some(Run::single(first)),
            (0, _) => Run::new(difference, u64::MAX, difference),
            _ => Run::new(first, u64::MAX, difference),
        })
    }

    pub(crate) fn listed(list: &[u64]) -> Steps {
        let mut list = list.to_vec();
        list.sort_unstable();
        list.dedup();
        let runs = list.into_iter().filter(|&step| step > 0).map(Run::single);
        Steps {
            is_listed: true,
            ..Steps::of_runs(runs)
        }
    }

    /// The steps of these runs, each of which must end before the next starts.
    pub(crate) fn of_runs(runs: impl IntoIterator<Item = Run>) -> Steps {
        let mut steps = Steps {
            runs: Vec::new(),
            is_listed: false,
        };
        steps.extend(runs);
        steps
    }

    fn extend(&mut self, runs: impl IntoIterator<Item = Run>) {
        runs.into_iter().for_each(|run| self.push(run));
    }

    fn push(&mut self, run: Run) {
        let Some(before) = self.runs.last_mut() else {
            return self.runs.push(run);
        };
        let distance = run.first - before.last;
        if before.first != before.last && before.difference != distance {
            return self.runs.push(run);
        }
        (before.last, before.difference) = (run.first, distance);
        if run.difference == distance {
            before.last = run.last;
        } else if run.first < run.last {
            let rest = Run::new(run.first + run.difference, run.last, run.difference);
            self.runs.extend(rest);
        }
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> {
        self.runs.iter().flat_map(|run| run.steps())
    }

    pub(crate) fn contains(&self, step: u64) -> bool {
        let at = self.runs.partition_point(|run| run.last < step);
        self.runs.get(at).is_some_and(|run| run.contains(step))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_listed(&self) -> bool {
        self.is_listed
    }

    pub(crate) fn intersection(&self, other: &Steps) -> Steps {
        let (mut common, mut ours, mut others) = (Steps::of_runs([]), self.runs(), other.runs());
        common.is_listed = self.is_listed || other.is_listed;
        while let ([a, our_rest @ ..], [b, other_rest @ ..]) = (ours, others) {
            common.extend(a.intersection(*b));
            match a.last <= b.last {
                true => ours = our_rest,
                false => others = other_rest,
            }
        }
        common
    }
}

/// The least and the greatest number of a range. The least is the greater if the range is empty.
pub(crate) fn ends(range: &impl RangeBounds<u64>) -> (u64, u64) {
    let least = match range.start_bound() {
        Bound::Included(&least) => Some(least),
        Bound::Excluded(below) => below.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let most = match range.end_bound() {
        Bound::Included(&most) => Some(most),
        Bound::Excluded(above) => above.checked_sub(1),
        Bound::Unbounded => Some(u64::MAX),
    };
    least.zip(most).unwrap_or((1, 0))
}

/// From a slice, or a reference to an array or a `Vec`.
impl<List: AsRef<[u64]> + ?Sized> From<&List> for Steps {
    fn from(list: &List) -> Steps {
        Steps::listed(list.as_ref())
    }
}

impl<const N: usize> From<[u64; N]> for Steps {
    fn from(list: [u64; N]) -> Steps {
        Steps::listed(&list)
    }
}

impl From<Vec<u64>> for Steps {
    fn from(list: Vec<u64>) -> Steps {
        Steps::listed(&list)
    }
}

macro_rules! from_ranges {
    ($($range:ty),*) => {$(
        impl From<$range> for Steps {
            fn from(range: $range) -> Steps {
                let (least, most) = ends(&range);
                Steps::of_runs(Run::new(least.max(1), most, 1))
            }
        }
    )*};
}
from_ranges! { Range<u64>, RangeInclusive<u64>, RangeFrom<u64>, RangeTo<u64> }
from_ranges! { RangeToInclusive<u64>, RangeFull, (Bound<u64>, Bound<u64>) }

/// Two sets are equal if they have the same steps, however those were given.
impl PartialEq for Steps {
    fn eq(&self, other: &Steps) -> bool {
        self.runs == other.runs
    }
}

impl Eq for Steps {}

impl Hash for Steps {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.runs.hash(state);
    }
}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut set = f.debug_set();
        for &run in &self.runs {
            let Run {
                first,
                last,
                difference,
            } = run;
            match run.count() {
                ..=3 => set.entries(run.steps()),
                _ if run.is_endless(u64::MAX) => {
                    set.entry(&format_args!("{first}, {}, …", first + difference))
                }
                _ => set.entry(&format_args!("{first}, {}, …, {last}", first + difference)),
            };
        }
        set.finish()
    }
}
