//! Holding a tuned kernel against the YAML that defines its op.

use crate::{
    DType, ErrorKind, Inference, Result, Tensor,
    eval::{Request, tensor},
};

/// Says how `tuned`, the result of evaluating the request, differs from the definition's.
pub fn check(request: &Request, tuned: &Result<Inference>) -> Result<(), String> {
    if request.op.version_def().tuned.is_none() {
        return Ok(());
    }
    let defined = request.op.evaluate_untuned(request.inputs.each_ref());
    let gives_up = |result: &Result<_>| {
        result.as_ref().is_err_and(|e| matches!(e.kind(), ErrorKind::Limit | ErrorKind::Overflow))
    };
    let agree = match (tuned, &defined) {
        (Ok(tuned), Ok(defined)) => tuned.outputs().iter().zip(defined.outputs()).all(|(a, b)| {
            match (a.tensor(), b.tensor()) {
                (Ok(Some(a)), Ok(Some(b))) => {
                    is_close(a, b, may_overflow(request)).unwrap_or(false)
                }
                _ => true,
            }
        }),
        (Err(_), Err(_)) => true,
        // With no element to compute, the definition never comes upon a bad index.
        (Err(_), Ok(defined)) if defined.outputs().iter().any(|y| y.static_len() == Some(0)) => {
            true
        }
        _ => gives_up(tuned) || gives_up(&defined),
    };
    let show = |result: &Result<Inference>| match result {
        Ok(inference) => {
            let outputs = inference.outputs().iter().filter_map(|value| tensor::write(value).ok());
            serde_json::Value::from_iter(outputs).to_string()
        }
        Err(error) => format!("the error: {}", error.message()),
    };
    match agree {
        true => Ok(()),
        false => Err(format!(
            "differs from its YAML when tuned\n   YAML: {}\n  tuned: {}",
            show(&defined),
            show(tuned)
        )),
    }
}

/// Whether an argument is so large that the order and precision of the steps decide where an
/// infinity or a NaN comes out.
fn may_overflow(Request { op, inputs }: &Request) -> bool {
    const HUGE: f64 = 1e15;
    let attrs = Vec::from_iter(op.attributes().filter_map(|(_, attr)| attr.to_value()));
    let tensors = inputs.members().iter().chain(&attrs).filter_map(|value| value.tensor().ok()?);
    let mut floats = tensors
        .filter(|each| each.dtype().is_float())
        .filter_map(|each| each.cast(DType::F64).ok());
    floats.any(|each| each.as_slice().is_ok_and(|all: &[f64]| all.iter().any(|x| x.abs() >= HUGE)))
}

/// A float may be off in proportion to the largest, since sums of such terms can cancel.
fn is_close(tuned: &Tensor, defined: &Tensor, may_overflow: bool) -> Result<bool> {
    let tolerance = match defined.dtype() {
        dtype if !dtype.is_float() || tuned.shape() != defined.shape() => {
            return Ok(tuned == defined);
        }
        DType::F64 => 1e-9,
        DType::F32 => 1e-4,
        _ => 2e-2,
    };
    let (tuned, defined) = (tuned.cast(DType::F64)?, defined.cast(DType::F64)?);
    let (tuned, defined) = (tuned.as_slice::<f64>()?, defined.as_slice::<f64>()?);
    let scale =
        defined.iter().filter(|x| x.is_finite()).fold(1.0, |most: f64, x| most.max(x.abs()));
    let is_close = |(a, b): (&f64, &f64)| {
        a == b
            || a.is_nan() && b.is_nan()
            || may_overflow && !(a.is_finite() && b.is_finite())
            || (a - b).abs() <= tolerance * scale
    };
    Ok(tuned.iter().zip(defined).all(is_close))
}
