//! Holding what is inferred for blurred inputs against the concrete answer.

use super::blur::Blurred;
use crate::{
    Assumption, Dim, Error, ErrorKind, Inference, Value,
    error::Blame,
    types::{MAX_LISTED, Ratio},
};

type Sizes<'a> = &'a dyn Fn(&str) -> Option<i64>;

pub fn check(blurred: &Blurred, truth: &Inference) -> Result<(), String> {
    let (op, sizes) = (&blurred.request.op, &|name: &str| blurred.sizes.get(name).copied());
    let inferred = match op.infer(blurred.request.inputs.each_ref()) {
        Ok(inferred) => inferred,
        Err(error) if wants_to_know_more(&error, op.version_def().infer.is_some()) => return Ok(()),
        Err(error) => {
            return Err(format!("is rejected, although it can succeed: {}", error.message()));
        }
    };
    let (required, presumed): (Vec<&Assumption>, Vec<_>) =
        inferred.assumptions().iter().partition(|assumption| assumption.required);
    if !presumed.iter().all(|assumption| assumption.condition.evaluate(sizes) == Some(true)) {
        return Ok(());
    }
    if let Some(broken) =
        required.iter().find(|assumption| assumption.condition.evaluate(sizes) == Some(false))
    {
        return Err(format!("is said to require {broken}, but succeeds without"));
    }
    let (outputs, expected) = (inferred.outputs(), truth.outputs());
    let agree = outputs.iter().zip(expected).all(|(output, expected)| {
        type_agrees(output, expected, sizes)
            && (!op.version_def().is_deterministic() || elements_agree(output, expected, sizes))
    });
    match agree && outputs.len() == expected.len() {
        true => Ok(()),
        false => Err(format!("is inferred as {outputs:?}, which rules out {expected:?}")),
    }
}

/// Whether the op declines partial knowledge, which is not to say that the arguments are wrong.
fn wants_to_know_more(error: &Error, has_stub: bool) -> bool {
    error.blame() == Blame::Ignorance
        || matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Limit)
        || (has_stub && error.kind() == ErrorKind::Invalid)
}

/// The bounds of a dim, given the sizes of the symbols.
fn bounds(dim: Dim, sizes: Sizes) -> Option<(i64, i64)> {
    if dim.is_anonymous() {
        Some(dim.bounds())
    } else {
        dim.evaluate(sizes).map(|size| (size, size))
    }
}

fn dim_agrees(dim: Dim, expected: Dim, sizes: Sizes) -> bool {
    let (least, most) = expected.bounds();
    // An op may name a symbol of its own, which no input gives a size.
    let own = expected.as_static().is_none().then(|| dim.bounds());
    bounds(dim, sizes).or(own).is_some_and(|(low, high)| low <= most && least <= high)
}

fn type_agrees(output: &Value, expected: &Value, sizes: Sizes) -> bool {
    let (ty, expected) = (output.ty(), expected.ty());
    let member_agrees = |index| {
        let members = ty.member(index).zip(expected.member(index));
        members.is_none_or(|(a, b)| type_agrees(&a.clone().into(), &b.clone().into(), sizes))
    };
    ty.leaf_dtype().zip(expected.leaf_dtype()).is_none_or(|(a, b)| a == b)
        && ty.kind().zip(expected.kind()).is_none_or(|(a, b)| a == b)
        && ty.member_count().zip(expected.member_count()).is_none_or(|(count, expected)| {
            let listed = expected.bounds().0.min(MAX_LISTED as i64) as usize;
            dim_agrees(count, expected, sizes) && (0..listed).all(member_agrees)
        })
        && ty.shape().dims().zip(expected.shape().dims()).is_none_or(|(dims, expected)| {
            dims.len() == expected.len()
                && dims
                    .iter()
                    .zip(expected)
                    .all(|(&dim, &expected)| dim_agrees(dim, expected, sizes))
        })
}

fn elements_agree(output: &Value, expected: &Value, sizes: Sizes) -> bool {
    let elements = |value: &Value| value.has_contents().then(|| value.ratios().ok()?)?;
    let agrees = |(element, expected): (&Ratio, &Ratio)| match (
        element.as_dim(),
        expected.as_dim(),
        expected.to_f64(),
    ) {
        (Some(element), Some(expected), _) => dim_agrees(element, expected, sizes),
        (_, _, Some(expected)) if !element.is_unknown() => {
            let divisor = element.denominator().evaluate(sizes).unwrap_or(0) as f64;
            // A fraction may stand for the float that is nearest to it.
            let slack = expected.abs() / 100.0;
            bounds(element.numerator(), sizes).is_some_and(|(low, high)| {
                (low as f64 / divisor - slack..=high as f64 / divisor + slack).contains(&expected)
            })
        }
        _ => true,
    };
    elements(output)
        .zip(elements(expected))
        .is_none_or(|(all, expected)| all.iter().zip(&expected).all(agrees))
}
