//! The games of every length, when only their steps are restricted.
//!
//! Let a(r) be the ways to finish with r numbers left. It is the sum of a(r − s) over the steps s,
//! where a(0) = 1. That is a linear recurrence, whose *order* is the longest step. [`series`] finds
//! its far terms, and [`stepping`] the near ones.
//!
//! Whenever a player could have called c and went higher, the a(n − c) games that do call c there
//! come earlier. So a game's rank is the sum of a(n − c) over the numbers c that it *passed over*.
//! For the steps of a variant that sum is a numeral, which [`regular`] reads and writes. For any
//! other steps, [`any_steps`] finds it by divide and conquer.

mod any_steps;
mod halves;
mod regular;
pub(crate) mod series;
mod stepping;

pub(crate) use any_steps::AnySteps;
pub(crate) use regular::Regular;
