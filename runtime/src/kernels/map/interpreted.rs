//! The loops of an expression that is not compiled. All of this is generic, so a program that loads
//! no specs has none of it.

use std::{mem::MaybeUninit, panic::RefUnwindSafe};

use super::{
    Lane, MapKernel,
    scalar::{Loop, Machine},
    symbolic::Algebra,
    term::Term,
};
use crate::Element;

/// An element-wise expression with any number of operands and uniforms.
pub trait Interpreted: Sync + RefUnwindSafe {
    /// How many numbers it keeps along the way.
    fn scratch(&self) -> usize;

    /// Computes one element.
    fn apply<L: Lane>(
        &self,
        lane: &mut L,
        operands: &[L::Number],
        uniforms: &[L::Number],
        scratch: &mut [L::Number],
    ) -> L::Number;
}

impl MapKernel {
    /// A kernel with the loops of an expression. The caller says what that reads.
    pub fn interpreting<F: Interpreted>(expression: &'static F) -> Self {
        let symbolic = move |lane: &mut Algebra, operands: &[Term], uniforms: &[Term]| {
            let mut scratch = vec![lane.int(0); expression.scratch()];
            expression.apply(lane, operands, uniforms, &mut scratch)
        };
        Self {
            operands: &[],
            uniforms: &[],
            fractional: false,
            is_copy: false,
            f32: Some(looped(expression)),
            f64: Some(looped(expression)),
            i64: Some(looped(expression)),
            u64: Some(looped(expression)),
            symbolic: Box::leak(Box::new(symbolic)),
        }
    }
}

fn looped<T: Element>(expression: &'static impl Interpreted) -> Loop<T>
where
    Machine<T>: Lane<Number = T>,
{
    leak(move |out, operands, uniforms| {
        let lane = &mut Machine::<T>::new();
        let uniforms: Vec<_> = uniforms.iter().map(|&uniform| lane.float(uniform)).collect();
        let mut elements = vec![lane.int(0); operands.len()];
        let mut scratch = vec![lane.int(0); expression.scratch()];
        let result = |at| {
            elements.iter_mut().zip(operands).for_each(|(element, all)| *element = all[at]);
            expression.apply(lane, &elements, &uniforms, &mut scratch)
        };
        let results: Vec<_> = (0..out.len()).map(result).collect();
        (!lane.divided_by_zero).then_some(&*out.write_copy_of_slice(&results))
    })
}

fn leak<T, F>(each: F) -> Loop<T>
where
    F: for<'a> Fn(&'a mut [MaybeUninit<T>], &[&[T]], &[f64]) -> Option<&'a [T]>,
    F: Sync + RefUnwindSafe + 'static,
{
    Box::leak(Box::new(each))
}
