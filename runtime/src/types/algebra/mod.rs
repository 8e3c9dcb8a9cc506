//! The canonical form of symbolic dims, and reasoning about their bounds.
//!
//! An expression is a polynomial over atoms: symbols, quotients, and `min`, `max` and `broadcast`.
//! Its value is an unbounded integer. Functions here take no anonymous dims, and return `None` for
//! a result that they cannot represent.

pub(super) mod bounds;
pub(super) mod choice;
pub(super) mod divide;
pub(super) mod factor;
pub(super) mod interval;
pub(super) mod node;
pub(super) mod poly;

/// The greatest common divisor, which is never negative.
pub(super) fn gcd(a: i128, b: i128) -> i128 {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a as i128
}
