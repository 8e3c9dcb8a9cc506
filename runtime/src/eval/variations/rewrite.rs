//! Testing a rewrite: building what it matches, rewriting that, and comparing the values.

use crate::{DType, ErrorKind, Graph, Operands, Result, Tensor, Value, eval::Request};

/// Beyond this, the square of a number overflows `f32`.
const HUGE: f64 = 1e19;

/// The graph of what a rule matches, after the rule has been applied to it.
struct Rewritten {
    graph: Graph,
    /// The place among the request's tensors of each input of the graph.
    inputs: Vec<usize>,
}

/// Gives `None` if the op is no rewrite or does not apply. Small constants of integers stay
/// constants, as they would be in a model.
fn rewritten(Request { op, inputs }: &Request) -> Result<Option<Rewritten>> {
    if op.def().replacement().is_none() {
        return Ok(None);
    }
    let (mut graph, mut ids, mut places) = (Graph::new(), Operands::new(), Vec::new());
    for (def, group) in op.signature().inputs.iter().zip(inputs.groups()) {
        let mut members = Vec::new();
        for value in group {
            let is_sizes = value.ty().dtype() == Some(DType::I64);
            if value.is_constant() && (def.constant || is_sizes) {
                members.push(graph.constant(value.clone()));
                continue;
            }
            places.push(ids.members().len() + members.len());
            let known = if is_sizes { value.clone() } else { value.ty().clone().into() };
            members.push(graph.input(def.name, known)?);
        }
        ids.push(members);
    }
    if graph.add_match(op, &ids).is_err() {
        return Ok(None);
    }
    let (fired, _) = graph.rewrite_by(&[op.def()], &|_| true, false)?;
    Ok((!fired.is_empty()).then_some(Rewritten { graph, inputs: places }))
}

/// An example of a rewrite that tested nothing would hide a pattern that never matches.
pub(in crate::eval) fn check_applies(example: &Request) -> Result<(), String> {
    match rewritten(example).map_err(|error| error.to_string())? {
        Some(_) => Ok(()),
        None => Err("the rewrite does not apply to it".into()),
    }
}

/// Rewrites with what is `known` of the arguments, and holds the result against the `truth`.
pub(super) fn check(known: &Request, concrete: &Request, truth: &[Value]) -> Result<(), String> {
    let rewritten = rewritten(known).map_err(|error| format!("cannot be rewritten: {error}"))?;
    let Some(Rewritten { graph, inputs }) = rewritten else { return Ok(()) };
    let tensor = |value: &Value| value.tensor().ok()?.cloned();
    let given = inputs.iter().map(|&place| tensor(&concrete.inputs.members()[place]));
    let (Some(given), Some(truth)) =
        (given.collect::<Option<Vec<_>>>(), truth.iter().map(tensor).collect::<Option<Vec<_>>>())
    else {
        return Ok(());
    };
    let outputs = match graph.run(&given) {
        Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(()),
        outputs => outputs.map_err(|error| format!("fails once rewritten: {error}"))?,
    };
    let agree = |got: &Tensor, wanted: &Tensor| {
        (got.dtype(), got.shape()) == (wanted.dtype(), wanted.shape())
            && (!known.op.version_def().is_deterministic()
                || is_close(got, wanted)
                || overflows_inside(concrete) == Some(true))
    };
    match outputs.iter().zip(&truth).find(|(got, wanted)| !agree(got, wanted)) {
        Some((got, wanted)) => Err(format!("is rewritten wrongly: {wanted:?} becomes {got:?}")),
        None => Ok(()),
    }
}

/// Whether a matched node makes an infinity of a huge input, so that what follows means nothing.
fn overflows_inside(Request { op, inputs }: &Request) -> Option<bool> {
    let floats = |tensor: &Tensor| numbers(tensor).filter(|_| tensor.dtype().is_float());
    let given = inputs.members().iter().filter_map(|value| floats(value.tensor().ok()??));
    given.flatten().any(|x| x.is_finite() && x.abs() > HUGE).then_some(())?;
    let mut graph = Graph::new();
    let ids = inputs.map(|value| graph.constant(value.clone()));
    graph.add_match(op, &ids).ok()?;
    let inner: Vec<_> = graph.nodes().flat_map(|node| node.outputs()).copied().collect();
    inner.into_iter().try_for_each(|id| graph.output(id)).ok()?;
    Some(graph.run(&[]).ok()?.iter().filter_map(floats).flatten().any(f64::is_infinite))
}

fn numbers(tensor: &Tensor) -> Option<Vec<f64>> {
    Some(tensor.cast(DType::F64).ok()?.as_slice::<f64>().ok()?.to_vec())
}

/// Whether two tensors of one type differ only by rounding. What overflowed before may be anything after.
fn is_close(got: &Tensor, wanted: &Tensor) -> bool {
    let tolerance = match got.dtype() {
        DType::F64 | DType::F32 => 1e-4,
        DType::F16 => 2e-2,
        DType::Bf16 => 1e-1,
        _ => return got == wanted || got.as_bytes() == wanted.as_bytes(),
    };
    numbers(got).zip(numbers(wanted)).is_some_and(|(got, wanted)| {
        let finite = || got.iter().zip(&wanted).filter(|(_, wanted)| wanted.is_finite());
        let scale = finite().fold(1.0, |scale: f64, (_, wanted)| scale.max(wanted.abs()));
        finite().all(|(got, wanted)| (got - wanted).abs() <= tolerance * scale)
    })
}
