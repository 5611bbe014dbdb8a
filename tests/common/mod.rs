//! What the test programs share.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};

/// Checks `property` on `cases` inputs, the same ones on every run.
pub fn check(cases: u64, property: impl Property) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 0x0dd5))
        .tests(cases)
        .min_tests_passed(cases)
        .quickcheck(ShowingInput(property));
}

/// A function of some random arguments, which it takes as one tuple.
pub trait Property: Copy + 'static {
    type Input: Arbitrary + Debug;

    fn run(self, input: Self::Input) -> impl Testable;
}

macro_rules! properties {
    ($(($($kind:ident $place:tt),*))*) => {$(
        impl<T: Testable, $($kind: Arbitrary + Debug),*> Property for fn($($kind),*) -> T {
            type Input = ($($kind,)*);

            fn run(self, input: Self::Input) -> impl Testable {
                self($(input.$place),*)
            }
        }
    )*};
}
properties!((A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

/// quickcheck prints a failing input only if it could shrink it. This always prints one.
struct ShowingInput<P>(P);

impl<P: Property> Testable for ShowingInput<P> {
    fn result(&self, source: &mut Gen) -> TestResult {
        let mut input = P::Input::arbitrary(source);
        let mut outcome = |input: &P::Input| {
            catch_unwind(AssertUnwindSafe(|| {
                self.0.run(input.clone()).result(source)
            }))
            .unwrap_or_else(|_| TestResult::failed())
        };
        let first = outcome(&input);
        if !first.is_failure() {
            return first;
        }
        while let Some(smaller) = input.shrink().find(|smaller| outcome(smaller).is_failure()) {
            input = smaller;
        }
        TestResult::error(format!("the property fails on {input:?}"))
    }
}

/// [`check`] for a closure, which quickcheck takes only as a function pointer.
#[allow(unused_macros)]
macro_rules! check_that {
    ($cases:expr, |$($name:ident: $kind:ty),*| $body:block $(,)?) => {{
        let property: fn($($kind),*) -> _ = |$($name),*| $body;
        $crate::common::check($cases, property)
    }};
}
#[allow(unused_imports)]
pub(crate) use check_that;

/// The rows of a table in `tests/data`, without its comment and its heading.
#[allow(dead_code)]
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines.skip(1).map(|line| line.split('\t').collect())
}
