//! Products of tensors as stacks of matrices.

use super::{Matrix, Real, SHARED_WORK, matmul};
use crate::kernels::{broadcast::Broadcast, parallel::for_each_block};
use crate::{DType, Element, Result, Tensor};

/// The type in which tensors of `dtype` are multiplied. Integers wrap alike with or without a sign.
pub(crate) fn working_type(dtype: DType) -> DType {
    match dtype {
        DType::F64 => DType::F64,
        _ if dtype.is_float() => DType::F32,
        _ => DType::I64,
    }
}

/// The product of `a` and `b` as numpy's `matmul` defines it, which has the given shape.
pub(crate) fn product(a: &Tensor, b: &Tensor, shape: &[usize]) -> Result<Tensor> {
    Affine::PLAIN.run(a, b, shape)
}

/// `alpha * a * b + beta * bias`, where the last two axes of either side may be swapped first.
#[derive(Clone, Copy)]
pub(crate) struct Affine<'a> {
    pub(crate) alpha: f64,
    pub(crate) beta: f64,
    pub(crate) bias: Option<&'a Tensor>,
    pub(crate) transposed: [bool; 2],
}

impl Affine<'_> {
    const PLAIN: Self = Self { alpha: 1.0, beta: 1.0, bias: None, transposed: [false; 2] };

    pub(crate) fn run(mut self, a: &Tensor, b: &Tensor, shape: &[usize]) -> Result<Tensor> {
        self.bias = self.bias.filter(|_| self.beta != 0.0);
        let is_whole = |factor: f64| f64::from(factor as i32) == factor;
        let result = match working_type(a.dtype()) {
            DType::F32 => self.run_as::<f32>(a, b, shape, real_product),
            DType::I64 if is_whole(self.alpha) && is_whole(self.beta) => {
                self.run_as::<i64>(a, b, shape, wrapping_product)
            }
            _ => self.run_as::<f64>(a, b, shape, real_product),
        };
        result?.cast(a.dtype())
    }

    fn run_as<T: Element>(
        self,
        a: &Tensor,
        b: &Tensor,
        shape: &[usize],
        multiply: Multiply<T>,
    ) -> Result<Tensor> {
        let (a, b) = (a.cast(T::DTYPE)?, b.cast(T::DTYPE)?);
        let mut left = Stack::new(&a, self.transposed[0], |len| [1, len])?;
        let right = Stack::new(&b, self.transposed[1], |len| [len, 1])?;
        if right.batch.is_empty() && !left.transposed {
            // One tall product packs the right side once.
            left.shape[0] *= std::mem::take(&mut left.batch).iter().product::<usize>();
        }
        let batch = &shape[..left.batch.len().max(right.batch.len())];
        let factors = [self.alpha, self.bias.map_or(0.0, |_| self.beta)].map(T::from_f64);
        Tensor::build(shape, |out| {
            if out.is_empty() {
                return Ok(());
            }
            if let Some(bias) = self.bias {
                let bias = bias.cast(T::DTYPE)?;
                Broadcast::new(bias.shape(), shape)?.gather(bias.as_slice()?, 0, out);
            }
            let sources = [Broadcast::new(left.batch, batch)?, Broadcast::new(right.batch, batch)?];
            let size = out.len() / batch.iter().product::<usize>();
            let steps = size.saturating_mul(left.matrix(0).shape()[1]).max(1);
            for_each_block(out, size * SHARED_WORK.div_ceil(steps), &|start, out| {
                out.chunks_mut(size).zip(start / size..).try_for_each(|(out, at)| {
                    let (a, b) =
                        (left.matrix(sources[0].source(at)), right.matrix(sources[1].source(at)));
                    multiply(out, a, b, factors)
                })
            })
        })
    }
}

/// Sets a dense `out` to `alpha * a * b + beta * out`.
type Multiply<T> = fn(&mut [T], Matrix<T>, Matrix<T>, [T; 2]) -> Result<()>;

fn real_product<T: Real>(out: &mut [T], a: Matrix<T>, b: Matrix<T>, factors: [T; 2]) -> Result<()> {
    matmul(out, b.shape()[1], a, b, factors[0], factors[1])
}

fn wrapping_product(
    out: &mut [i64],
    a: Matrix<i64>,
    b: Matrix<i64>,
    factors: [i64; 2],
) -> Result<()> {
    let ([depth, columns], [alpha, beta]) = (b.shape(), factors);
    for (row, out) in out.chunks_mut(columns).enumerate() {
        out.iter_mut().for_each(|sum| *sum = sum.wrapping_mul(beta));
        for step in 0..depth {
            let factor = alpha.wrapping_mul(a.at(row, step));
            for (column, sum) in out.iter_mut().enumerate() {
                *sum = sum.wrapping_add(factor.wrapping_mul(b.at(step, column)));
            }
        }
    }
    Ok(())
}

/// A tensor as matrices in its last two axes.
struct Stack<'a, T> {
    elements: &'a [T],
    batch: &'a [usize],
    /// As stored.
    shape: [usize; 2],
    transposed: bool,
}

impl<'a, T: Element> Stack<'a, T> {
    fn new(
        tensor: &'a Tensor,
        transposed: bool,
        of_vector: fn(usize) -> [usize; 2],
    ) -> Result<Self> {
        let elements = tensor.as_slice()?;
        Ok(match tensor.shape().split_last_chunk() {
            Some((batch, &shape)) => Self { elements, batch, shape, transposed },
            None => {
                Self { elements, batch: &[], shape: of_vector(tensor.len()), transposed: false }
            }
        })
    }

    fn matrix(&self, index: usize) -> Matrix<'a, T> {
        let [rows, columns] = self.shape;
        let matrix = Matrix::new(&self.elements[index * rows * columns..], rows, columns);
        if self.transposed { matrix.transposed() } else { matrix }
    }
}
