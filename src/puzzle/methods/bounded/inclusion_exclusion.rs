//! One value of T(k, s), by inclusion–exclusion.
//!
//! With no bound there are C(s + k − 1, k − 1) ways to share s skips among k gaps. To count the
//! ways in which i chosen gaps each have more than J, give each of them b = J + 1 skips first and
//! share the rest freely. So T(k, s) = Σ (−1)^i · C(k, i) · C(s − ib + k − 1, k − 1). For example,
//! with J = 2, T(3, 4) = C(6, 2) − 3·C(3, 2) = 6.

use core::num::NonZeroU64;

use num_bigint::{BigUint, Sign};

use crate::puzzle::methods::hypergeometric;
use crate::puzzle::methods::work::{check_operations, product, words};
use crate::sequences::{BinomialTable, binomial_mod, choose};
use crate::{Error, arith::modular::Modulus, limits::MAX_CALLS};

/// T(gaps, skips), for at least one gap.
pub(super) fn exactly(gaps: u64, skips: u64, most: u64) -> BigUint {
    match most {
        1 => choose(gaps, skips),
        _ => sum(gaps, gaps - 1, skips, most),
    }
}

/// T(gaps, skips) modulo `modulus`, in machine words, unless that would take too long.
pub(super) fn modulo(gaps: u64, skips: u64, most: u64, modulus: NonZeroU64) -> Result<u64, Error> {
    let (r, b, residues) = (gaps - 1, most + 1, Modulus::from(modulus));
    let more = gaps.min(skips / b);
    // One table of factorials serves every binomial, if it is smaller than they are together.
    let factors = product(&[u128::from(more) + 1, (r.min(skips) + more).into()]);
    let table = (u128::from(skips) + u128::from(gaps) < factors.min(MAX_CALLS.into()))
        .then(|| BinomialTable::new(skips + gaps, modulus).ok())
        .flatten();
    if table.is_none() {
        check_operations(product(&[8, factors]))?;
    }
    let choose = |n, k| {
        (table.as_ref()).map_or_else(|| binomial_mod(n, k, modulus), |table| table.get(n, k))
    };
    (0..=more).try_fold(0, |sum, i| {
        let term = residues.mul(choose(gaps, i)?, choose(skips - i * b + r, r)?);
        Ok(match i % 2 {
            0 => residues.add(sum, term),
            _ => residues.sub(sum, term),
        })
    })
}

/// T(gaps, 0) + … + T(gaps, skips). One more gap, with no bound, takes up the unused skips.
pub(super) fn at_most(gaps: u64, skips: u64, most: u64) -> BigUint {
    sum(gaps, gaps, skips, most)
}

/// The ways to share `skips` among r + 1 gaps, where the first `bounded` have at most `most` each.
///
/// This is Σ (−1)^i · C(bounded, i) · C(skips − ib + r, r). Each term is the one before times a
/// ratio of small factors, so only the first is computed as a binomial.
fn sum(bounded: u64, r: u64, skips: u64, most: u64) -> BigUint {
    let b = most + 1;
    let (few, many) = (b.min(r), b.max(r));
    let (first, more) = (choose(skips + r, r), bounded.min(skips / b));
    let total = hypergeometric::sum(first, more, Sign::Minus, &|i, above, below| {
        above.push(bounded - i);
        below.push(i + 1);
        // C(top − b, r)/C(top, r) stays the same when b and r are swapped. So we write it with
        // as many factors as the smaller of the two.
        let top = skips - i * b + r;
        for lower in 0..few {
            above.push(top - many - lower);
            below.push(top - lower);
        }
    });
    total.into_parts().1
}

/// Roughly the word operations in one sum whose terms have up to `bits` bits.
pub(super) fn work(gaps: u64, skips: u64, most: u64, bits: u128) -> u128 {
    let terms = u128::from(gaps.min(skips / (most + 1)));
    if terms == 0 {
        return 16 * words(bits);
    }
    let factors = terms * u128::from(gaps.min(most + 1)) + u128::from(gaps.min(skips));
    // The cost for each bit of a factor grows with the numbers, until fast products take over.
    let factor_bits = skips.saturating_add(gaps).ilog2() + 1;
    let per_bit = (bits / 256).clamp(1, 24);
    product(&[factors, factor_bits.into(), per_bit]).saturating_add(400 * terms)
}
