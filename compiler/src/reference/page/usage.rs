//! Rust that builds and applies an op: one of its examples, or else a function of its required
//! parameters. It compiles wherever the items of the dialect are in scope.

use serde_json::Value as Json;

use super::{flattened, is_plain, plain_shape, static_shape};
use crate::model::{Attr, AttrType, Class, DType, Example, Expect, Input, Op, Version};
use crate::reference::tokens::tokens;

/// Longer calls are broken into lines.
const WIDTH: usize = 80;
/// An example with a larger tensor is no way to show an API.
const MAX_ELEMENTS: usize = 32;

pub(super) fn code(op: &Op) -> String {
    let mut examples: Vec<_> = op.examples.iter().collect();
    let has_data = |e: &Example| e.given.iter().any(|(_, value)| value.get("data").is_some());
    examples.sort_by_key(|example| (example.version.is_some(), has_data(example)));
    examples.into_iter().find_map(|example| of_example(op, example)).unwrap_or_else(|| function(op))
}

/// A `main.rs` around the `usage` of an op whose items are in `module`.
pub(super) fn program(op: &Op, usage: &str, module: &str) -> String {
    let enums = op.latest().attrs.iter().filter_map(|attr| attr.enum_name.clone());
    let mut items = vec![op.rust_name.clone(), format!("{}Inputs", op.rust_name)];
    let words = tokens(usage);
    items.extend(enums.filter(|name| words.contains(&name.as_str())));
    items.sort();
    let imports = listed(&format!("use {module}::{{"), &items, "};");
    if usage.starts_with("fn ") {
        return format!("{imports}\n\npub {usage}\n\nfn main() {{}}");
    }
    let statements = usage.replace('\n', "\n    ");
    format!("{imports}\n\nfn main() -> opspec::Result<()> {{\n    {statements}\n    Ok(())\n}}")
}

fn of_example(op: &Op, example: &Example) -> Option<String> {
    let Expect::Outputs(outputs) = &example.expect else { return None };
    let expected = outputs.first().and_then(|first| first.get("type").unwrap_or(first).as_str())?;
    let version = example.version.map_or(Some(op.latest()), |number| op.version(number))?;
    let mut setters: Vec<_> = example.version.iter().map(|n| format!(".version({n})")).collect();
    let mut given = vec![None; version.inputs.len()];
    for (name, value) in example.given.iter().filter(|(_, value)| !value.is_null()) {
        let input = version.inputs.iter().position(|i| i.present && i.name.value == *name);
        match version.attrs.iter().find(|attr| attr.present && attr.name.value == *name) {
            Some(attr) if input.is_none() || is_plain(value) => {
                setters.push(format!(".{}({})", attr.rust_name, attribute(attr, attr.ty, value)?));
            }
            _ => given[input?] = Some(value),
        }
    }
    if version.outputs.iter().any(|output| output.optional || output.variadic) {
        setters.extend(example.outputs.map(|count| format!(".with_outputs({count})")));
    }

    let mut lines = vec![build(op, &setters, "")];
    let (mut required, mut optional) = (vec![], vec![]);
    for (index, input) in version.inputs.iter().enumerate() {
        let Some(value) = given[index] else { continue };
        let (name, dtypes) = (variable(input), domain(version, input, &given));
        lines.push(match value.as_array().filter(|_| input.variadic) {
            Some(members) => {
                let values: Option<Vec<_>> = members.iter().map(|m| tensor(m, &dtypes)).collect();
                let start = format!("let {name}: [opspec::Value; {}] = [", members.len());
                listed(&start, &values?, "];")
            }
            None => format!("let {name}: opspec::Value = {};", tensor(value, &dtypes)?),
        });
        match op.requires_input(index) {
            true => required.push(format!("&{name}")),
            false => optional.push(format!(".with_{}(&{name})", unraw(&input.rust_name))),
        }
    }
    // Only `evaluate` finds a shape that depends on data.
    let is_unknown = |(value, input): (&Option<&Json>, &Input)| {
        !input.shape_only && value.is_some_and(|value| flattened(value).into_iter().any(is_type))
    };
    let method =
        if given.iter().zip(&version.inputs).any(is_unknown) { "infer" } else { "evaluate" };
    let inputs = format!("let inputs = {}Inputs::new({})", op.rust_name, required.join(", "));
    lines.extend([
        chained(&inputs, &optional, "") + ";",
        format!("let inference = op.{method}(inputs)?;"),
        format!("let expected: opspec::TensorType = {expected:?}.parse()?;"),
        "assert_eq!(inference.outputs()[0].ty(), &expected);".to_owned(),
    ]);
    Some(lines.join("\n"))
}

fn function(op: &Op) -> String {
    let (mut parameters, mut setters, mut arguments) = (vec![], vec![], vec![]);
    let Version { inputs, attrs, .. } = op.latest();
    for (_, attr) in attrs.iter().enumerate().filter(|(index, _)| op.requires_attr(*index)) {
        let is_taken = inputs.iter().any(|input| variable(input) == attr.rust_name);
        let name = format!("{}{}", attr.rust_name, if is_taken { "_attr" } else { "" });
        parameters.push(format!("{name}: {}", rust_type(attr, attr.ty)));
        setters.push(format!(".{}({name})", attr.rust_name));
    }
    for (_, input) in inputs.iter().enumerate().filter(|(index, _)| op.requires_input(*index)) {
        let ty = if input.variadic { "&[opspec::Value]" } else { "&opspec::Value" };
        parameters.push(format!("{}: {ty}", variable(input)));
        arguments.push(variable(input));
    }
    format!(
        "{}\n    {}\n    op.infer({}Inputs::new({}))\n}}",
        listed("fn infer(", &parameters, ") -> opspec::Result<opspec::Inference> {"),
        build(op, &setters, "    "),
        op.rust_name,
        arguments.join(", ")
    )
}

fn build(op: &Op, setters: &[String], indent: &str) -> String {
    let calls = [setters, &[".build()?;".to_owned()]].concat();
    chained(&format!("let op = {}::builder()", op.rust_name), &calls, indent)
}

fn chained(start: &str, calls: &[String], indent: &str) -> String {
    let line = format!("{start}{}", calls.concat());
    if line.len() <= WIDTH {
        return line;
    }
    calls.iter().fold(start.to_owned(), |code, call| format!("{code}\n{indent}    {call}"))
}

fn listed(start: &str, items: &[String], end: &str) -> String {
    let line = format!("{start}{}{end}", items.join(", "));
    if line.len() <= WIDTH {
        return line;
    }
    items.iter().fold(format!("{start}\n"), |code, item| format!("{code}    {item},\n")) + end
}

fn unraw(name: &str) -> &str {
    name.trim_start_matches("r#")
}

/// The name of the variable that holds an input. No field's name ends like that of `op`.
fn variable(input: &Input) -> String {
    if input.rust_name == "op" { "op_".to_owned() } else { input.rust_name.clone() }
}

fn is_type(value: &Json) -> bool {
    value.is_string() && !is_plain(value)
}

fn rust_type(attr: &Attr, ty: AttrType) -> String {
    match ty {
        AttrType::Int => "i64",
        AttrType::Float => "f64",
        AttrType::Bool => "bool",
        AttrType::String => "std::string::String",
        AttrType::DType => "opspec::DType",
        AttrType::Tensor => "opspec::Value",
        AttrType::Graph => "std::sync::Arc<dyn opspec::Subgraph>",
        AttrType::Enum => attr.enum_name.as_deref().unwrap_or_default(),
        _ => {
            let item = ty.item().map(|item| rust_type(attr, item));
            return format!("std::vec::Vec<{}>", item.unwrap_or_default());
        }
    }
    .to_owned()
}

fn attribute(attr: &Attr, ty: AttrType, value: &Json) -> Option<String> {
    Some(match ty {
        AttrType::Int => value.as_i64()?.to_string(),
        AttrType::Float => element(value, DType::F64)?,
        AttrType::Bool => element(value, DType::Bool)?,
        AttrType::String => format!("{:?}", value.as_str()?),
        AttrType::DType => format!("opspec::DType::{}", DType::parse(value.as_str()?)?.variant()),
        AttrType::Tensor if !is_type(value) => data(value, DType::ALL)?,
        AttrType::Tensor => format!("{:?}.parse::<opspec::Value>()?", value.as_str()?),
        AttrType::Enum => {
            let written = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let variant = attr.values.iter().find(|choice| choice.name.value == written)?;
            format!("{}::{}", attr.enum_name.as_ref()?, variant.rust_name)
        }
        _ => {
            let (item, items) = (ty.item()?, value.as_array()?.iter());
            let items: Option<Vec<_>> = items.map(|each| attribute(attr, item, each)).collect();
            let owned =
                if item == AttrType::String { ".map(|text: &str| text.to_owned())" } else { "" };
            format!("[{}]{owned}", items?.join(", "))
        }
    })
}

fn tensor(value: &Json, domain: &[DType]) -> Option<String> {
    match value.as_str().filter(|_| is_type(value)) {
        Some(text) if domain == [DType::String] && !text.contains('[') => {
            Some(format!("opspec::Tensor::from_strings(&[], &[{text:?}])?.into()"))
        }
        Some(ty) => Some(format!("{ty:?}.parse()?")),
        None => Some(data(value, domain)? + ".into()"),
    }
}

/// A `Tensor`, from `{type, data}` or a plain value.
fn data(value: &Json, domain: &[DType]) -> Option<String> {
    let (dtype, shape, elements) = match value.get("type") {
        Some(ty) => {
            let ty = ty.as_str().filter(|ty| ty.trim_end().ends_with(']'))?;
            (written_dtype(value)?, static_shape(ty)?, flattened(value.get("data")?))
        }
        None => (plain_dtype(&flattened(value), domain), plain_shape(value), flattened(value)),
    };
    if !dtype.is_runnable() || elements.len() > MAX_ELEMENTS {
        return None;
    }
    // Rust has no literals for the 16-bit floats.
    let written = if matches!(dtype, DType::F16 | DType::Bf16) { DType::F32 } else { dtype };
    let items: Option<Vec<_>> = elements.iter().map(|each| element(each, written)).collect();
    let items = items?.join(", ");
    let tensor = match shape.len() {
        0 => format!("opspec::Tensor::scalar::<{written}>({items})"),
        1 => format!("opspec::Tensor::vector::<{written}>(vec![{items}])"),
        _ => format!("opspec::Tensor::new::<{written}>(&{shape:?}, vec![{items}])?"),
    };
    Some(match written == dtype {
        true => tensor,
        false => format!("{tensor}.cast(opspec::DType::{})?", dtype.variant()),
    })
}

fn element(value: &Json, dtype: DType) -> Option<String> {
    Some(match (dtype.class(), value.as_str()) {
        (Class::Bool, _) => value.as_bool().or(value.as_u64().map(|bit| bit != 0))?.to_string(),
        (Class::Float, Some("nan")) => format!("{dtype}::NAN"),
        (Class::Float, Some("inf")) => format!("{dtype}::INFINITY"),
        (Class::Float, Some("-inf")) => format!("{dtype}::NEG_INFINITY"),
        (Class::Float, _) => {
            let fits = |number: &f64| dtype == DType::F64 || (*number as f32).is_finite();
            format!("{:?}", value.as_f64().filter(fits)?)
        }
        _ => value.as_number()?.as_i128()?.to_string(),
    })
}

fn written_dtype(value: &Json) -> Option<DType> {
    DType::parse(value.get("type").unwrap_or(value).as_str()?.split('[').next()?.trim())
}

/// The element types that a plain value may take: that of a typed input with the same type
/// variable, or else any that the input allows.
fn domain(version: &Version, input: &Input, given: &[Option<&Json>]) -> Vec<DType> {
    let element = |input: &Input| input.patterns[0].split('[').next().map(|e| e.trim().to_owned());
    let name = element(input).unwrap_or_default();
    let peers = version
        .inputs
        .iter()
        .zip(given)
        .filter(|(peer, _)| !input.mixed && element(peer).is_some_and(|other| other == name));
    let bound = peers.filter_map(|(_, value)| *value).flat_map(flattened).find_map(written_dtype);
    let variable = version.types.iter().find(|variable| variable.name.value == name);
    match (bound, variable) {
        (None, Some(variable)) => variable.domain.clone(),
        _ => DType::parse(&name).or(bound).into_iter().collect(),
    }
}

/// The type that the runtime gives to a plain value in an example.
fn plain_dtype(elements: &[&Json], domain: &[DType]) -> DType {
    use DType::*;
    let preferred: &[DType] = match elements {
        [] => &[I64, I32, I16, I8, U64, U32, U16, U8, F32, F64, F16, Bf16, Bool],
        _ if elements.iter().all(|element| element.is_boolean()) => &[Bool],
        _ if elements.iter().all(|element| element.is_i64() || element.is_u64()) => {
            &[I64, U64, I32, U32, I16, U16, I8, U8, F32, F64, F16, Bf16]
        }
        _ => &[F32, F64, F16, Bf16],
    };
    preferred.iter().copied().find(|dtype| domain.contains(dtype)).unwrap_or(preferred[0])
}
