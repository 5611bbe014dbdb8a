//! A set's games on all cores.
//!
//! The ranks are halved again and again into *batches*. A thread unranks the first game of its batch and
//! moves on from there. Rayon waits for every batch, and a batch of a huge set may never end. So each
//! batch watches for two reasons to stop: the consumer has what it wanted, or some thread panicked.

use alloc::vec::Vec;
use core::ops::{ControlFlow, Range};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_bigint::BigUint;
use rayon::iter::plumbing::{Folder, Reducer, UnindexedConsumer};
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use crate::puzzle::{Game, GameSet};

impl GameSet {
    /// A parallel iterator over the games. It collects in order.
    ///
    /// Work is split by rank, so the set may be far larger than a `usize`: a search such as
    /// `find_any` stops when it succeeds, and a panic stops all the threads. Each game is a new
    /// `Vec`; [`par_fold`](Self::par_fold) and [`par_for_each`](Self::par_for_each) spare that
    /// cost.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    /// use rayon::prelude::*;
    ///
    /// let with_ten = GameSet::all(20)?.par_iter().filter(|game| game.contains(&10)).count();
    /// assert_eq!(with_ten, 55 * 55);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn par_iter(&self) -> ParallelGames {
        self.into_par_iter()
    }

    /// Calls `visit` on every game, from many threads and in no fixed order. It allocates nothing
    /// per game.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    /// use std::sync::Mutex;
    ///
    /// let found = Mutex::new(Vec::new());
    /// GameSet::all(25)?.par_for_each(|game| {
    ///     if game.iter().all(|call| call.isqrt().pow(2) == *call) && game.len() == 5 {
    ///         found.lock().unwrap().push(game.to_vec());
    ///     }
    /// });
    /// assert_eq!(found.into_inner().unwrap(), [[1, 4, 9, 16, 25]]);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn par_for_each(&self, visit: impl Fn(&[u64]) + Send + Sync) {
        self.par_fold(|| (), |(), game| visit(game)).for_each(drop);
    }

    /// Folds batches of games side by side, and yields one result for each batch, in order.
    ///
    /// This is rayon's `fold` with each game lent, so it allocates nothing per game. Each batch
    /// starts from `identity()`. Combine the results with `sum`, `max` or `reduce`. A panic in
    /// `fold` cuts the other batches short, so that it is passed on at once.
    ///
    /// # Examples
    ///
    /// ```
    /// use odds_and_evens::GameSet;
    /// use rayon::prelude::*;
    ///
    /// let calls: usize = GameSet::all(8)?.par_fold(|| 0, |calls, game| calls + game.len()).sum();
    /// assert_eq!(calls, 92);
    /// # Ok::<(), odds_and_evens::Error>(())
    /// ```
    pub fn par_fold<T, I, F>(
        &self,
        identity: I,
        fold: F,
    ) -> impl ParallelIterator<Item = T> + use<T, I, F>
    where
        T: Send,
        I: Fn() -> T + Send + Sync,
        F: Fn(T, &[u64]) -> T + Send + Sync,
    {
        let set = self.clone();
        FoldedBatches {
            set,
            identity,
            fold,
        }
    }
}

/// A parallel iterator over the games of a set, made by [`GameSet::par_iter`], or by
/// `into_par_iter` on a set or on a [`Game`].
///
/// ```
/// use odds_and_evens::GameSet;
/// use rayon::prelude::*;
///
/// let longest = GameSet::all(20)?.into_par_iter().map(|game| game.len()).max();
/// assert_eq!(longest, Some(20));
/// # Ok::<(), odds_and_evens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct ParallelGames {
    set: GameSet,
    /// The ranks of the games, unless they are the whole set.
    part: Option<Range<BigUint>>,
}

impl IntoParallelIterator for GameSet {
    type Item = Vec<u64>;
    type Iter = ParallelGames;

    fn into_par_iter(self) -> ParallelGames {
        ParallelGames {
            set: self,
            part: None,
        }
    }
}

impl IntoParallelIterator for &GameSet {
    type Item = Vec<u64>;
    type Iter = ParallelGames;

    fn into_par_iter(self) -> ParallelGames {
        self.clone().into_par_iter()
    }
}

/// The games that are left, such as those of a [shard](GameSet::shard).
impl IntoParallelIterator for Game {
    type Item = Vec<u64>;
    type Iter = ParallelGames;

    fn into_par_iter(self) -> ParallelGames {
        ParallelGames {
            set: self.set().clone(),
            part: self.part_left(),
        }
    }
}

impl ParallelIterator for ParallelGames {
    type Item = Vec<u64>;

    fn drive_unindexed<C: UnindexedConsumer<Vec<u64>>>(self, consumer: C) -> C::Result {
        let ParallelGames { set, part } = self;
        drive(&set, part, consumer, &|batch, folder: C::Folder| {
            batch.fold(folder, |folder, game| match folder.consume(game.to_vec()) {
                folder if folder.full() => ControlFlow::Break(folder),
                folder => ControlFlow::Continue(folder),
            })
        })
    }
}

/// The iterator behind [`GameSet::par_fold`].
struct FoldedBatches<I, F> {
    set: GameSet,
    identity: I,
    fold: F,
}

impl<T, I, F> ParallelIterator for FoldedBatches<I, F>
where
    T: Send,
    I: Fn() -> T + Send + Sync,
    F: Fn(T, &[u64]) -> T + Send + Sync,
{
    type Item = T;

    fn drive_unindexed<C: UnindexedConsumer<T>>(self, consumer: C) -> C::Result {
        drive(&self.set, None, consumer, &|batch, folder: C::Folder| {
            let fold = |folded, game: &[u64]| ControlFlow::Continue((self.fold)(folded, game));
            folder.consume(batch.fold((self.identity)(), fold))
        })
    }
}

/// Some consecutive games, at least one, for one thread.
struct Batch<'a> {
    games: Game,
    panicked: &'a AtomicBool,
}

impl Batch<'_> {
    fn fold<T>(self, start: T, mut fold: impl FnMut(T, &[u64]) -> ControlFlow<T, T>) -> T {
        let Batch { games, panicked } = self;
        let guarded = move |folded, game: &[u64]| match panicked.load(Relaxed) {
            true => ControlFlow::Break(folded),
            false => fold(folded, game),
        };
        let (ControlFlow::Break(folded) | ControlFlow::Continue(folded)) =
            games.try_fold_slices(start, guarded);
        folded
    }
}

/// What all the threads of one parallel iteration share. `feed` gives a batch to a folder.
struct Job<'a, F> {
    set: &'a GameSet,
    feed: &'a (dyn Fn(Batch, F) -> F + Sync),
    panicked: AtomicBool,
}

fn drive<T, C: UnindexedConsumer<T>>(
    set: &GameSet,
    part: Option<Range<BigUint>>,
    consumer: C,
    feed: &(dyn Fn(Batch, C::Folder) -> C::Folder + Sync),
) -> C::Result {
    let job = Job {
        set,
        feed,
        panicked: AtomicBool::new(false),
    };
    let threads = rayon::current_num_threads();
    if let Some(ranks) = part.or_else(|| Some(BigUint::ZERO..set.small_count()?.into())) {
        return job.split(ranks, threads, consumer);
    }
    // Only a search can end in a set this large. Its first game needs no count and no unranking,
    // which can take seconds, so see first whether that game ends the search.
    let reducer = consumer.to_reducer();
    let first = job.split(BigUint::ZERO..BigUint::ONE, 0, consumer.split_off_left());
    let end = match consumer.full() {
        true => BigUint::ONE,
        false => set.count(),
    };
    reducer.reduce(first, job.split(BigUint::ONE..end, threads, consumer))
}

impl<F> Job<'_, F> {
    /// Feeds the games with these ranks to `consumer`, in about twice `splits` batches.
    fn split<T, C>(&self, ranks: Range<BigUint>, splits: usize, consumer: C) -> C::Result
    where
        F: Folder<T, Result = C::Result>,
        C: UnindexedConsumer<T, Folder = F>,
    {
        let alarm = PanicAlarm(&self.panicked);
        let give_up = || consumer.full() || self.panicked.load(Relaxed);
        let middle: BigUint = (&ranks.start + &ranks.end) >> 1u8;
        let result = if splits == 0 || middle == ranks.start || give_up() {
            let games = Game::placed(self.set, ranks, &give_up);
            let (mut folder, panicked) = (consumer.into_folder(), &self.panicked);
            if let Some(games) = games {
                folder = (self.feed)(Batch { games, panicked }, folder);
            }
            folder.complete()
        } else {
            // As in rayon's own iterators, a half that an idle thread has taken is split further.
            let splits = |context: rayon::FnContext| match context.migrated() {
                true => rayon::current_num_threads().max(splits / 2),
                false => splits / 2,
            };
            let (reducer, left) = (consumer.to_reducer(), consumer.split_off_left());
            let (early, late) = (ranks.start..middle.clone(), middle..ranks.end);
            let (early, late) = rayon::join_context(
                move |context| self.split(early, splits(context), left),
                move |context| self.split(late, splits(context), consumer),
            );
            reducer.reduce(early, late)
        };
        core::mem::forget(alarm);
        result
    }
}

/// Raises a flag if a panic drops it.
struct PanicAlarm<'a>(&'a AtomicBool);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
