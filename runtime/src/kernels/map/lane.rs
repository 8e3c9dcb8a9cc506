//! What generated code is written against.

use super::function::Function;

/// An element-wise expression of `N` operands and `M` uniforms.
pub trait Formula<const N: usize, const M: usize> {
    /// Whether it computes so much that the widest vectors repay a third copy of its loop.
    const IS_COSTLY: bool = false;

    /// Computes one element.
    fn apply<L: Lane>(
        lane: &mut L,
        operands: [L::Number; N],
        uniforms: [L::Number; M],
    ) -> L::Number;
}

/// A way to compute: on machine numbers of one type, or on symbolic values.
pub trait Lane {
    /// An element. A bool is 0 or 1.
    type Number: Copy;

    /// An integer literal.
    fn int(&mut self, value: i128) -> Self::Number;
    /// A float literal.
    fn float(&mut self, value: f64) -> Self::Number;

    /// `a + b`, which wraps on integers, as all arithmetic does.
    fn add(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// `a - b`
    fn sub(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// `a * b`
    fn mul(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// `a / b`, rounded toward zero on integers.
    fn div(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// The remainder with the sign of `a`.
    fn rem(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// The remainder with the sign of `b`.
    fn modulo(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// `a` to the power of `b`.
    fn pow(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// The lesser, or NaN if either is.
    fn min(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// The greater, or NaN if either is.
    fn max(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// `-a`
    fn neg(&mut self, a: Self::Number) -> Self::Number;
    /// The magnitude.
    fn abs(&mut self, a: Self::Number) -> Self::Number;
    /// `a` rounded to a whole number.
    fn round(&mut self, how: Rounding, a: Self::Number) -> Self::Number;
    /// An operation on the bits of two integers.
    fn bits(&mut self, how: Bits, a: Self::Number, b: Self::Number) -> Self::Number;
    /// A function of a real number.
    fn call<F: Function>(&mut self, a: Self::Number) -> Self::Number;

    /// `a == b`
    fn eq(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// `a < b`
    fn lt(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// `a <= b`
    fn le(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    /// Whether `a` is an infinity.
    fn is_inf(&mut self, a: Self::Number) -> Self::Number;
    /// Whether `a` is NaN.
    fn is_nan(&mut self, a: Self::Number) -> Self::Number;

    /// `if condition { then } else { otherwise }`. The arm that is not taken cannot fail.
    fn choose(
        &mut self,
        condition: Self::Number,
        then: impl FnOnce(&mut Self) -> Self::Number,
        otherwise: impl FnOnce(&mut Self) -> Self::Number,
    ) -> Self::Number;

    /// `!a`, of a bool.
    #[inline(always)]
    fn not(&mut self, a: Self::Number) -> Self::Number {
        let zero = self.int(0);
        self.eq(a, zero)
    }

    /// -1, 0 or 1, or NaN for NaN.
    #[inline(always)]
    fn sign(&mut self, a: Self::Number) -> Self::Number {
        let (zero, one, minus_one) = (self.int(0), self.int(1), self.int(-1));
        let (is_positive, is_negative) = (self.lt(zero, a), self.lt(a, zero));
        let is_nan = self.is_nan(a);
        let neither = self.choose(is_nan, |_| a, |_| zero);
        let not_positive = self.choose(is_negative, |_| minus_one, |_| neither);
        self.choose(is_positive, |_| one, |_| not_positive)
    }
}

/// A direction of rounding.
#[derive(Clone, Copy)]
pub enum Rounding {
    /// Down.
    Floor,
    /// Up.
    Ceil,
    /// Toward zero.
    Trunc,
    /// To the nearest, and a half to the even one.
    Even,
}

/// An operation on bits. A shift by a negative amount, or by 64 or more, shifts every bit out.
#[derive(Clone, Copy)]
pub enum Bits {
    /// `&`
    And,
    /// `|`
    Or,
    /// `^`
    Xor,
    /// `<<`
    Left,
    /// `>>`, which keeps the sign.
    Right,
}
