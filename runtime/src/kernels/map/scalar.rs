//! The lanes of machine numbers, and the loop over a chunk of them.

use std::{array, marker::PhantomData, mem::MaybeUninit, panic::RefUnwindSafe};

use super::function::Function;
use super::{Bits, Formula, Lane, Rounding};
use crate::Element;
use crate::kernels::simd::{vectorized, widest};

/// Fills a chunk from operands of the same length and from the uniforms. Returns the chunk, or
/// nothing if it divided an integer by zero.
pub(super) type Loop<T> = &'static (
             dyn for<'a> Fn(&'a mut [MaybeUninit<T>], &[&[T]], &[f64]) -> Option<&'a [T]>
                 + Sync
                 + RefUnwindSafe
         );

/// Applies a formula to each element of a chunk.
pub fn each<'a, F: Formula<N, M>, T: Element, const N: usize, const M: usize>(
    out: &'a mut [MaybeUninit<T>],
    operands: &[&[T]],
    uniforms: &[f64],
) -> Option<&'a [T]>
where
    Machine<T>: Lane<Number = T>,
{
    // Only `f32` is used enough to be worth compiling twice.
    if const { size_of::<T>() == 4 && F::IS_COSTLY } {
        widest(
            #[inline(always)]
            move || apply_all::<F, T, N, M>(out, operands, uniforms),
        )
    } else if const { size_of::<T>() == 4 } {
        vectorized(
            #[inline(always)]
            move || apply_all::<F, T, N, M>(out, operands, uniforms),
        )
    } else {
        apply_all::<F, T, N, M>(out, operands, uniforms)
    }
}

#[inline(always)]
fn apply_all<'a, F: Formula<N, M>, T: Element, const N: usize, const M: usize>(
    out: &'a mut [MaybeUninit<T>],
    operands: &[&[T]],
    uniforms: &[f64],
) -> Option<&'a [T]>
where
    Machine<T>: Lane<Number = T>,
{
    let mut lane = Machine::new();
    let uniforms = array::from_fn(|index| lane.float(uniforms[index]));
    let operands: [&[T]; N] = array::from_fn(|index| &operands[index][..out.len()]);
    // With an iterator over `out`, a bounds check stays and ends each chunk in a scalar loop.
    for at in 0..out.len() {
        out[at].write(F::apply(&mut lane, array::from_fn(|index| operands[index][at]), uniforms));
    }
    #[allow(unsafe_code)]
    // SAFETY: the loop wrote every element.
    (!lane.divided_by_zero).then_some(unsafe { out.assume_init_ref() })
}

/// Computes on `T`, which is `f32`, `f64`, `i64` or `u64`.
pub struct Machine<T> {
    pub(super) divided_by_zero: bool,
    number: PhantomData<T>,
}

impl<T> Machine<T> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { divided_by_zero: false, number: PhantomData }
    }
}

/// Writes the methods of a lane from their bodies.
macro_rules! methods {
    ($($name:ident($($arg:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {
        $(#[inline(always)]
        fn $name(&mut self, $($arg: $type),*) -> $result {
            $body
        })*
    };
}

macro_rules! shared_items {
    ($T:ident) => {
        type Number = $T;

        methods! {
            int(value: i128) -> $T = value as $T;
            eq(a: $T, b: $T) -> $T = $T::from(a == b);
            lt(a: $T, b: $T) -> $T = $T::from(a < b);
            le(a: $T, b: $T) -> $T = $T::from(a <= b);
        }

        #[inline(always)]
        fn choose(
            &mut self,
            condition: $T,
            then: impl FnOnce(&mut Self) -> $T,
            otherwise: impl FnOnce(&mut Self) -> $T,
        ) -> $T {
            if condition != 0 as $T { then(self) } else { otherwise(self) }
        }
    };
}

macro_rules! float_lane {
    ($T:ident) => {
        impl Lane for Machine<$T> {
            shared_items!($T);

            methods! {
                float(value: f64) -> $T = value as $T;
                add(a: $T, b: $T) -> $T = a + b;
                sub(a: $T, b: $T) -> $T = a - b;
                mul(a: $T, b: $T) -> $T = a * b;
                div(a: $T, b: $T) -> $T = a / b;
                rem(a: $T, b: $T) -> $T = a % b;
                modulo(a: $T, b: $T) -> $T = match a % b {
                    0.0 => $T::copysign(0.0, b),
                    rest if (rest < 0.0) != (b < 0.0) => rest + b,
                    rest => rest,
                };
                // Normalization layers square every element this way.
                pow(a: $T, b: $T) -> $T = if b == 2.0 { a * a } else { a.powf(b) };
                min(a: $T, b: $T) -> $T = if (a < b) | a.is_nan() { a } else { b };
                max(a: $T, b: $T) -> $T = if (a > b) | a.is_nan() { a } else { b };
                neg(a: $T) -> $T = -a;
                abs(a: $T) -> $T = a.abs();
                round(how: Rounding, a: $T) -> $T = match how {
                    Rounding::Floor => a.floor(),
                    Rounding::Ceil => a.ceil(),
                    Rounding::Trunc => a.trunc(),
                    Rounding::Even => a.round_ties_even(),
                };
                bits(how: Bits, a: $T, b: $T) -> $T =
                    Machine::<i64>::new().bits(how, a as i64, b as i64) as $T;
                is_inf(a: $T) -> $T = $T::from(a.is_infinite());
                is_nan(a: $T) -> $T = $T::from(a.is_nan());
            }

            #[inline(always)]
            fn call<F: Function>(&mut self, a: $T) -> $T {
                F::$T(a)
            }
        }
    };
}

float_lane!(f32);
float_lane!(f64);

macro_rules! integer_lane {
    ($T:ident) => {
        impl Lane for Machine<$T> {
            shared_items!($T);

            methods! {
                float(value: f64) -> $T = value as i128 as $T;
                add(a: $T, b: $T) -> $T = a.wrapping_add(b);
                sub(a: $T, b: $T) -> $T = a.wrapping_sub(b);
                mul(a: $T, b: $T) -> $T = a.wrapping_mul(b);
                min(a: $T, b: $T) -> $T = a.min(b);
                max(a: $T, b: $T) -> $T = a.max(b);
                neg(a: $T) -> $T = a.wrapping_neg();
                abs(a: $T) -> $T = a.abs_diff(0) as $T;
                round(_how: Rounding, a: $T) -> $T = a;
                bits(how: Bits, a: $T, b: $T) -> $T = match how {
                    Bits::And => a & b,
                    Bits::Or => a | b,
                    Bits::Xor => a ^ b,
                    Bits::Left => a.unbounded_shl(b.try_into().unwrap_or(u32::MAX)),
                    Bits::Right => a.unbounded_shr(b.try_into().unwrap_or(u32::MAX)),
                };
                is_inf(_a: $T) -> $T = 0;
                is_nan(_a: $T) -> $T = 0;
            }

            #[inline]
            fn div(&mut self, a: $T, b: $T) -> $T {
                self.divided_by_zero |= b == 0;
                if b == 0 { 0 } else { a.wrapping_div(b) }
            }

            #[inline]
            fn rem(&mut self, a: $T, b: $T) -> $T {
                let quotient = self.div(a, b);
                a.wrapping_sub(quotient.wrapping_mul(b))
            }

            #[inline]
            fn modulo(&mut self, a: $T, b: $T) -> $T {
                let rest = self.rem(a, b);
                if rest != 0 && (rest > 0) != (b > 0) { rest.wrapping_add(b) } else { rest }
            }

            fn pow(&mut self, a: $T, b: $T) -> $T {
                // A negative exponent raises the truncated reciprocal, which is -1, 0 or 1.
                let mut base = if self.lt(b, 0) == 1 { self.div(1, a) } else { a };
                let (mut exponent, mut power) = (b.abs_diff(0), 1 as $T);
                while exponent != 0 {
                    if exponent % 2 == 1 {
                        power = power.wrapping_mul(base);
                    }
                    base = base.wrapping_mul(base);
                    exponent /= 2;
                }
                power
            }

            fn call<F: Function>(&mut self, a: $T) -> $T {
                F::f64(a as f64) as $T
            }
        }
    };
}

integer_lane!(i64);
integer_lane!(u64);
