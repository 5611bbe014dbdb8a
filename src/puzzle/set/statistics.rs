//! Exact statistics of a set, found without listing it.

use core::fmt;
use core::iter::FusedIterator;

use num_bigint::BigUint;

use super::GameSet;
use crate::puzzle::methods::{LengthCounts, Question, Statistic};
use crate::{Error, Rational};

impl GameSet {
    /// How many games of the set have `call` among their calls.
    ///
    /// Among all games this costs about one [`count`](Self::count). Among games of one length it
    /// costs some tens of counts, or with a bound on the step a few [`unrank`](Self::unrank)s. For
    /// a range, a prefix or a shard, see [`Game::count_containing`](crate::Game::count_containing).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{GameSet, games};
    ///
    /// assert_eq!(GameSet::of_length(8, 4)?.count_containing(4), 4u32.into());
    /// assert_eq!(GameSet::all(1000)?.count_containing(400), games(400) * games(600));
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[must_use]
    pub fn count_containing(&self, call: u64) -> BigUint {
        match call {
            _ if call == 0 || call > self.n => BigUint::ZERO,
            _ if call == self.n => self.count(),
            _ => self.method(Question::Count).count_containing(call),
        }
    }

    /// The mean number of calls in a game, in lowest terms, or `None` if the set is empty.
    ///
    /// In the classic puzzle this costs a few [`count`](Self::count)s. In a variant most of the
    /// time goes on reducing the fraction, which is near linear in n but costs as much as a hundred
    /// counts or more. For a range, a prefix or a shard, see
    /// [`Game::mean_length`](crate::Game::mean_length).
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{GameSet, to_f64};
    ///
    /// assert_eq!(GameSet::all(8)?.mean_length().unwrap().to_string(), "92/21");
    ///
    /// // It tends to n/√5 + 4/5.
    /// let mean = GameSet::all(100_000)?.mean_length().unwrap();
    /// assert_eq!(format!("{:.3}", to_f64(&mean)), "44722.160");
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[must_use]
    pub fn mean_length(&self) -> Option<Rational> {
        self.statistic(Statistic::Mean)
    }

    /// The variance of the number of calls, in lowest terms, or `None` if the set is empty.
    ///
    /// This is the mean of the squared distances from [`mean_length`](Self::mean_length), over the
    /// whole set. It costs two or three times as much as the mean.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::{GameSet, Variant};
    ///
    /// assert_eq!(GameSet::all(8)?.length_variance().unwrap().to_string(), "1112/441");
    /// assert_eq!(Variant::new(3)?.all(10)?.length_variance().unwrap().to_string(), "1476/361");
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    #[must_use]
    pub fn length_variance(&self) -> Option<Rational> {
        self.statistic(Statistic::Variance)
    }

    pub(crate) fn statistic(&self, statistic: Statistic) -> Option<Rational> {
        (!self.is_empty()).then(|| self.method(Question::Moments).statistic(statistic))
    }

    /// Each length that a game of the set has, in ascending order, with its number of games.
    ///
    /// For all the games of a variant this is [`Variant::length_counts`](crate::Variant::length_counts). A restricted set finds
    /// every count before it returns, in about n²/m additions for each state, or fewer if its games
    /// are short.
    ///
    /// # Errors
    ///
    /// Returns [`Error::TooMuchWork`], at once, if that would pass the
    /// [limits](Self#costs-and-limits). In the classic puzzle with a banned call and games of
    /// every length, it does past about n = 20 000.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    ///
    /// let counts = GameSet::all(8)?.with_calls(&[4])?.length_counts()?;
    /// let table: Vec<_> = counts.map(|(k, count)| format!("{k}: {count}")).collect();
    /// assert_eq!(table, ["4: 4", "6: 4", "8: 1"]);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn length_counts(
        &self,
    ) -> Result<
        impl DoubleEndedIterator<Item = (u64, BigUint)> + FusedIterator + Clone + fmt::Debug + use<>,
        Error,
    > {
        match self.is_empty() {
            true => Ok(LengthCounts::found([])),
            false => self.method(Question::Lengths).length_counts(),
        }
    }
}
