//! `kernel: {map: EXPR}`: checking the expression, and the types that it may compute in.

use super::{checker::Checker, library::Library, place::Place, scope::Scope};
use crate::{
    model::{AttrType, DType, Version},
    source::Text,
    typed::{Cast, Expr, Form, Kind, Map, Source, Ty},
};

pub(super) fn check(
    text: &Text,
    version: &Version,
    scope: &mut Scope,
    library: &mut Library<'_>,
) -> Option<Map> {
    let outputs = || version.outputs.iter().filter(|output| output.present);
    if outputs().count() > 1 || outputs().any(|output| output.variadic) {
        (library.diagnostics.error(text.span, "a `map` kernel computes exactly one output"))
            .help("a `formula` computes several");
        return None;
    }
    let expr = Checker::new(library, scope, text).at(Place::Map(version)).check(None)?.expr;

    let mut read = Vec::new();
    values_read(&expr, &mut read);
    let source = |name: &Expr| if let Kind::Name(at) = name.kind { scope.source(at) } else { None };
    let is_float = |name: &&Expr| matches!(source(name), Some(&Source::Attr(index)) if version.attrs[index].ty == AttrType::Float);
    let fraction = expr.walk().find(|part| needs_fractions(part));
    let fraction = fraction.or_else(|| read.iter().copied().find(is_float));
    let inputs = read.iter().filter_map(|name| match source(name)? {
        &Source::Input(index) => Some(index),
        _ => None,
    });
    let mut inputs: Vec<_> = inputs.collect();
    inputs.sort_unstable();
    inputs.dedup();
    let lanes = lanes(&inputs, version, fraction.is_some());

    if let Some(bitwise) = expr.walk().find(|part| is_bitwise(part))
        && lanes.iter().any(|lane| !lane.is_integer())
    {
        let error = library.diagnostics.error(bitwise.span, "this works on the bits of integers");
        match fraction {
            Some(cause) => {
                error.related(cause.span, "but this makes the expression compute in floats")
            }
            None => error.label("but an input may hold floats"),
        };
        return None;
    }
    let fractional = fraction.is_some();
    Some(Map { expr, fractional, lanes })
}

/// Collects the names of which more is asked than whether they are there.
fn values_read<'e>(expr: &'e Expr, names: &mut Vec<&'e Expr>) {
    match expr.kind {
        Kind::Name(_) => names.push(expr),
        Kind::Builtin(builtin) if matches!(builtin.name, "is_some" | "is_none" | "len") => {}
        _ => expr.args.iter().for_each(|part| values_read(part, names)),
    }
}

fn needs_fractions(expr: &Expr) -> bool {
    match expr.kind {
        Kind::Float(_) | Kind::Cast(Cast::Float) => true,
        Kind::ElementFunction(function) => matches!(function.form, Form::Real(_)),
        _ => false,
    }
}

fn is_bitwise(expr: &Expr) -> bool {
    match expr.kind {
        Kind::Not => expr.ty == Ty::Number,
        Kind::Binary(operator) => operator.is_bitwise(),
        _ => false,
    }
}

/// The lanes that the runtime may choose for the inputs at these indices.
fn lanes(inputs: &[usize], version: &Version, fractional: bool) -> Vec<DType> {
    let domains: Vec<_> = inputs.iter().map(|&at| version.inputs[at].domain(version)).collect();
    let any = |test: fn(&DType) -> bool| domains.iter().flatten().any(test);
    let narrow = any(|dtype| dtype.is_float() && *dtype != DType::F64);
    let several = inputs.len() > 1 || inputs.iter().any(|&at| version.inputs[at].mixed);
    let mixed = narrow && several && any(|dtype| dtype.is_integer());
    let whole = inputs.iter().zip(&domains).all(|(&at, domain)| {
        let is_whole =
            |dtype: &DType| dtype.is_integer() || matches!(dtype, DType::Bool | DType::String);
        version.may_lack_input(at) || domain.iter().any(is_whole)
    });
    let needs = [
        (DType::F32, narrow),
        (DType::F64, any(|dtype| *dtype == DType::F64) || mixed || (whole && fractional)),
        (DType::I64, whole && !fractional),
        (DType::U64, whole && !fractional && any(|dtype| *dtype == DType::U64)),
    ];
    needs.into_iter().filter_map(|(lane, needed)| needed.then_some(lane)).collect()
}
