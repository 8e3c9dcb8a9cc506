//! Computing an equation as matrix products, from left to right.

use super::{Equation, Label};
use crate::kernels::math::{product, working_type};
use crate::kernels::permute;
use crate::{Result, Tensor};

impl Equation {
    /// Computes the result, which has the given shape, from inputs that fit the equation.
    pub(crate) fn run(&self, inputs: &[&Tensor], shape: &[usize]) -> Result<Tensor> {
        let dtype = inputs[0].dtype();
        if inputs.iter().any(|input| input.is_empty()) {
            return Tensor::build_bytes(dtype, shape, |_| Ok(()));
        }
        let mut factors = Vec::new();
        for (index, (term, input)) in self.inputs.iter().zip(inputs).enumerate() {
            let labels = term.labels(self.unnamed(index, input.rank())?);
            factors.push(Factor::new(&input.cast(working_type(dtype))?, &labels)?);
        }
        let output = self.output.labels(shape.len() - self.output.letters.len());

        let mut so_far = factors.remove(0);
        for (index, factor) in factors.iter().enumerate() {
            let is_needed = |label| {
                output.contains(&label) || factors[index + 1..].iter().any(|later| later.has(label))
            };
            so_far = so_far.times(factor, &is_needed)?;
        }
        let result = so_far.keeping(&|label| output.contains(&label))?;
        result.arranged(&output)?.reshape(shape)?.cast(dtype)
    }
}

/// A tensor with a different label for each axis, and no axis of size 1. Leaving those out is what
/// broadcasts them.
struct Factor {
    tensor: Tensor,
    labels: Vec<Label>,
}

impl Factor {
    /// Takes the diagonal where labels repeat.
    fn new(tensor: &Tensor, labels: &[Label]) -> Result<Self> {
        let (mut distinct, mut shape, mut strides) = (Vec::new(), Vec::new(), Vec::new());
        let mut stride = tensor.len();
        for (&label, &size) in labels.iter().zip(tensor.shape()).filter(|&(_, &size)| size != 1) {
            stride /= size;
            if let Some(axis) = distinct.iter().position(|&earlier| earlier == label) {
                strides[axis] += stride;
            } else {
                distinct.push(label);
                shape.push(size);
                strides.push(stride);
            }
        }
        let tensor = match shape.iter().product::<usize>() == tensor.len() {
            true => tensor.reshape(&shape),
            false => strided(tensor, &shape, &strides),
        }?;
        Ok(Self { tensor, labels: distinct })
    }

    fn has(&self, label: Label) -> bool {
        self.labels.contains(&label)
    }

    fn those(&self, test: impl Fn(Label) -> bool) -> Vec<Label> {
        self.labels.iter().copied().filter(|&label| test(label)).collect()
    }

    /// The axes that have these labels.
    fn axes(&self, labels: &[Label]) -> Vec<usize> {
        labels.iter().filter_map(|label| self.labels.iter().position(|own| own == label)).collect()
    }

    fn sizes(&self, labels: &[Label]) -> Vec<usize> {
        self.axes(labels).into_iter().map(|axis| self.tensor.shape()[axis]).collect()
    }

    /// The tensor with its axes in the order of `labels`.
    fn arranged(&self, labels: &[Label]) -> Result<Tensor> {
        permute(&self.tensor, &self.axes(labels))
    }

    /// The tensor with one axis for each group of labels.
    fn grouped(&self, groups: [&[Label]; 3]) -> Result<Tensor> {
        self.arranged(&groups.concat())?
            .reshape(&groups.map(|group| self.sizes(group).iter().product()))
    }

    /// Sums over the other labels.
    fn keeping(&self, is_kept: &dyn Fn(Label) -> bool) -> Result<Self> {
        let labels = self.those(is_kept);
        let summed = self.those(|label| !is_kept(label));
        if summed.is_empty() {
            return Ok(Self { tensor: self.tensor.clone(), labels });
        }
        // A product with ones sums integers too, which the reductions leave to their formulas.
        let rows = self.grouped([&[], &labels, &summed])?;
        let (count, length) = (rows.shape()[1], rows.shape()[2]);
        let ones = Tensor::new(&[1, length, 1], vec![1_u8; length])?.cast(rows.dtype())?;
        let tensor = product(&rows, &ones, &[1, count, 1])?.reshape(&self.sizes(&labels))?;
        Ok(Self { tensor, labels })
    }

    /// The product, summed over the labels that nothing needs any more.
    fn times(&self, other: &Self, is_needed: &dyn Fn(Label) -> bool) -> Result<Self> {
        let a = self.keeping(&|label| is_needed(label) || other.has(label))?;
        let b = other.keeping(&|label| is_needed(label) || self.has(label))?;
        let batch = a.those(|label| b.has(label) && is_needed(label));
        let depth = a.those(|label| b.has(label) && !is_needed(label));
        let (rows, columns) = (a.those(|label| !b.has(label)), b.those(|label| !a.has(label)));

        let left = a.grouped([&batch, &rows, &depth])?;
        let right = b.grouped([&batch, &depth, &columns])?;
        let tensor = product(&left, &right, &[left.shape()[0], left.shape()[1], right.shape()[2]])?;
        let shape = [a.sizes(&batch), a.sizes(&rows), b.sizes(&columns)].concat();
        Ok(Self { tensor: tensor.reshape(&shape)?, labels: [batch, rows, columns].concat() })
    }
}

/// The elements of `tensor` that lie the given strides apart.
fn strided(tensor: &Tensor, shape: &[usize], strides: &[usize]) -> Result<Tensor> {
    let width = tensor.dtype().width();
    Tensor::build_bytes(tensor.dtype(), shape, |out| {
        for (mut at, out) in out.chunks_mut(width).enumerate() {
            let mut source = 0;
            for (size, stride) in shape.iter().zip(strides).rev() {
                source += at % size * stride;
                at /= size;
            }
            out.copy_from_slice(&tensor.as_bytes()[source * width..][..width]);
        }
        Ok(())
    })
}
