//! Constants that are made of dims which are not static, and the ONNX ops that compute them.

use std::collections::HashMap;

use super::Target;
use crate::{
    Attr, DType, Dim, Error, Operands, Result, Shape, Tensor, TensorType, Value, op::body::Callee,
    rule::OP_SCOPE, types::Parts,
};

/// A number or a list of numbers, some of which are not static.
pub(crate) struct Sizes<V> {
    pub dims: Vec<Dim>,
    pub is_scalar: bool,
    pub dtype: DType,
    /// The sizes that can be read off an axis of a tensor at hand.
    pub axes: Vec<(Dim, V, usize)>,
    /// The dialect `onnx`, if the body calls it.
    pub onnx: Option<Callee>,
    /// The error if they cannot be computed.
    pub failure: Error,
}

impl<V: Clone> Sizes<V> {
    /// What inference knows of the tensor.
    pub fn known(&self) -> Value {
        let len = (!self.is_scalar).then(|| Dim::from(self.dims.len() as i64));
        let ty = TensorType::new(Some(self.dtype), Shape::new(len));
        // In another type the elements may round or wrap.
        if self.dtype != DType::I64 {
            return ty.into();
        }
        Value::carrying(ty, self.dims.iter().map(|dim| dim.erase_hidden(OP_SCOPE).into()).collect())
    }

    /// Applies ops that compute the tensor from the shapes of others.
    pub fn computed<T: Target<Tensor = V>>(&self, target: &mut T) -> Result<V> {
        let onnx = self.onnx.ok_or_else(|| self.failure.clone())?;
        let mut writer = Writer { sizes: self, onnx, target, made: HashMap::new() };
        let mut runs = Vec::new();
        for run in self.dims.chunk_by(|a, b| a.as_static().and(b.as_static()).is_some()) {
            runs.push(match run.iter().map(|dim| dim.as_static()).collect::<Option<Vec<_>>>() {
                Some(numbers) => writer.target.constant(Tensor::vector(numbers).into()),
                None => writer.dim(run[0])?,
            });
        }
        let all = match runs.len() {
            1 => runs.remove(0),
            _ => writer.call("Concat", Operands::new().with(runs), Some(("axis", Attr::Int(0))))?,
        };
        match self.dtype {
            DType::I64 => Ok(all),
            dtype => writer.call("Cast", [all].into(), Some(("to", Attr::DType(dtype)))),
        }
    }
}

struct Writer<'a, T: Target> {
    sizes: &'a Sizes<T::Tensor>,
    onnx: Callee,
    target: &'a mut T,
    made: HashMap<Dim, T::Tensor>,
}

impl<T: Target> Writer<'_, T> {
    fn call(
        &mut self,
        op: &str,
        inputs: Operands<T::Tensor>,
        attribute: Option<(&'static str, Attr)>,
    ) -> Result<T::Tensor> {
        let mut builder = self.onnx.op(op)?.builder();
        if let Some((name, value)) = attribute {
            builder = builder.attribute(name, value);
        }
        Ok(self.target.apply(builder.build()?, inputs)?.remove(0))
    }

    fn binary(&mut self, op: &str, a: T::Tensor, b: T::Tensor) -> Result<T::Tensor> {
        match op {
            "Min" | "Max" => self.call(op, Operands::new().with([a, b]), None),
            "Broadcast" => {
                let one = self.number(1);
                let is_one = self.binary("Equal", a.clone(), one)?;
                self.call("Where", [is_one, b, a].into(), None)
            }
            _ => self.call(op, [a, b].into(), None),
        }
    }

    fn number(&mut self, number: i64) -> T::Tensor {
        let is_scalar = self.sizes.is_scalar;
        let tensor = if is_scalar { Tensor::scalar(number) } else { Tensor::vector(vec![number]) };
        self.target.constant(tensor.into())
    }

    fn dim(&mut self, dim: Dim) -> Result<T::Tensor> {
        if let Some(number) = dim.as_static() {
            return Ok(self.number(number));
        }
        if !self.made.contains_key(&dim) {
            let made = self.expression(dim)?;
            self.made.insert(dim, made);
        }
        Ok(self.made[&dim].clone())
    }

    fn expression(&mut self, dim: Dim) -> Result<T::Tensor> {
        let axes = &self.sizes.axes;
        let at_hand = axes.iter().find(|(size, ..)| *size == dim);
        if let Some((_, tensor, axis)) = at_hand {
            return self.axis(tensor.clone(), *axis);
        }
        // The terms of an axis such as `past+seq` may be nowhere by themselves.
        for &(size, ..) in axes {
            if let Some(offset) = dim.checked_sub(size).filter(|rest| rest.as_static().is_some()) {
                return self.combined("Add", &[size, offset]);
            }
            if let Some(Parts::Sum(terms, constant)) = size.parts()
                && let [(term, factor)] = terms[..]
                && term == dim
            {
                let multiple = self.combined("Sub", &[size, constant.into()])?;
                let factor = self.number(factor);
                return self.binary("Div", multiple, factor);
            }
        }
        match dim.parts() {
            None => {
                let found = self.target.axis_of(dim).filter(|_| !dim.is_anonymous());
                let (tensor, axis) = found.ok_or_else(|| self.sizes.failure.clone())?;
                self.axis(tensor, axis)
            }
            Some(Parts::Sum(terms, constant)) => {
                let mut sum = (constant != 0).then(|| self.number(constant));
                for (term, factor) in terms {
                    let term = match factor {
                        1 => self.dim(term)?,
                        _ => self.combined("Mul", &[term, factor.into()])?,
                    };
                    sum = Some(match sum {
                        Some(sum) => self.binary("Add", term, sum)?,
                        None => term,
                    });
                }
                Ok(sum.unwrap_or_else(|| self.number(0)))
            }
            Some(Parts::Quotient(pair)) if pair.iter().all(|each| each.bounds().0 >= 0) => {
                self.combined("Div", &pair)
            }
            // `Div` rounds toward zero.
            Some(Parts::Quotient(pair)) => {
                let (whole, rest) = (self.dim(pair[0])?, self.combined("Mod", &pair)?);
                let (multiple, divisor) = (self.binary("Sub", whole, rest)?, self.dim(pair[1])?);
                self.binary("Div", multiple, divisor)
            }
            Some(Parts::Remainder(pair)) => self.combined("Mod", &pair),
            Some(Parts::Product(all)) => self.combined("Mul", &all),
            Some(Parts::Least(all)) => self.combined("Min", &all),
            Some(Parts::Greatest(all)) => self.combined("Max", &all),
            Some(Parts::Broadcast(all)) => self.combined("Broadcast", &all),
        }
    }

    fn axis(&mut self, tensor: T::Tensor, axis: usize) -> Result<T::Tensor> {
        let (shape, axis) = (self.call("Shape", [tensor].into(), None)?, self.number(axis as i64));
        self.binary("Gather", shape, axis)
    }

    fn combined(&mut self, op: &str, dims: &[Dim]) -> Result<T::Tensor> {
        let first = self.dim(dims[0])?;
        dims[1..].iter().try_fold(first, |so_far, &dim| {
            let next = self.dim(dim)?;
            self.binary(op, so_far, next)
        })
    }
}
