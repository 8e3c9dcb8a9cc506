//! Attributes that several ops of the dialect have, in the form that kernels take.

use crate::{AnyOp, Attr, DType, Error, Result, Tensor, kernels::ml::Transform};

/// The first of these attributes that is set and no empty list, as a tensor. Floats are `f32`.
pub(super) fn first_given(op: &AnyOp, names: &[&str]) -> Result<Option<Tensor>> {
    for attribute in names.iter().filter_map(|name| op.attribute(name)) {
        let tensor = match attribute {
            Attr::String(string) => Tensor::from_strings(&[], &[string])?,
            Attr::Strings(strings) => Tensor::from_strings(&[strings.len()], strings)?,
            Attr::Tensor(value) => value.tensor()?.cloned().ok_or_else(|| {
                Error::unsupported(format!("the elements of {value} are not known"))
            })?,
            other => match other.to_value().and_then(|value| value.into_tensor().ok()) {
                Some(floats) if floats.dtype().is_float() => floats.cast(DType::F32)?,
                Some(integers) => integers,
                None => continue,
            },
        };
        if !tensor.is_empty() {
            return Ok(Some(tensor));
        }
    }
    Ok(None)
}

/// The numbers of [`first_given`], or none.
pub(super) fn numbers(op: &AnyOp, names: &[&str]) -> Result<Vec<f64>> {
    let Some(tensor) = first_given(op, names)? else { return Ok(Vec::new()) };
    Ok(tensor.cast(DType::F64)?.as_slice()?.to_vec())
}

/// The labels of the given classes.
pub(super) fn labels(op: &AnyOp, classes: &[i64]) -> Result<Tensor> {
    let all = first_given(op, &["classlabels_strings", "classlabels_ints", "classlabels_int64s"])?;
    let all = all.ok_or_else(|| Error::invalid("there are no labels"))?;
    Tensor::gather(all.dtype(), &[&all], classes, &[classes.len()])
}

pub(super) fn post_transform(op: &AnyOp) -> Transform {
    match op.attribute("post_transform") {
        Some(&Attr::Int(number)) => Transform::ALL[number as usize],
        Some(Attr::String(name)) if name == "SOFTMAX" => Transform::Softmax,
        Some(Attr::String(name)) if name == "LOGISTIC" => Transform::Logistic,
        Some(Attr::String(name)) if name == "SOFTMAX_ZERO" => Transform::SoftmaxZero,
        Some(Attr::String(name)) if name == "PROBIT" => Transform::Probit,
        _ => Transform::None,
    }
}
