//! Holds an op's examples against its signature.

use serde_json::{Map, Value, json};

use super::literal::{self, TensorType};
use crate::diagnostic::Diagnostics;
use crate::model::{AttrType, DType, Example, Expect, Input, Op, Version, domain_of, ranks_of};
use crate::source::{Node, Span, Text, Yaml};

/// Reads an example, or reports why it does not fit `op`.
pub(super) fn example(node: &Node, op: &Op, diagnostics: &mut Diagnostics) -> Option<Example> {
    if node.is_broken() {
        return None;
    }
    let errors = diagnostics.errors_raised();
    let number = node.number_of("version");
    let outputs = node.number_of("outputs").map(|count| count.value as usize);
    let given = node.entries_of("given");
    let latest = op.latest();
    let names = latest.inputs.iter().map(|i| &i.name).chain(latest.attrs.iter().map(|a| &a.name));
    for (name, _) in given.iter().filter(|(name, _)| !names.clone().any(|known| known == name)) {
        diagnostics
            .error(name.span, format!("`{}` has no input or attribute `{name}`", op.name))
            .suggest(name, names.clone());
    }
    let version = match number {
        Some(number) => op.version(*number).or_else(|| {
            diagnostics.error(number.span, format!("`{}` has no version {number}", op.name));
            None
        })?,
        None => latest,
    };
    let expect = match (node.get("expect").and_then(Node::items), node.text_of("error")) {
        (Some(expected), None) => {
            // An example of an error is free to break the signature.
            if diagnostics.errors_raised() == errors {
                let span = node.get("given").map_or(node.span, |given| given.span);
                check_given(given, span, version, diagnostics);
            }
            let given_fits = diagnostics.errors_raised() == errors;
            check_expected(node, outputs, given_fits, version, diagnostics);
            Expect::Outputs(expected.iter().map(Node::to_json).collect())
        }
        (None, Some(error)) if !error.trim().is_empty() => {
            check_notation(given, version, diagnostics);
            Expect::Error(error.trim().to_owned())
        }
        _ => {
            diagnostics.error(node.span, "an example needs either `expect` or `error`");
            return None;
        }
    };
    let caller_chooses = version.outputs.iter().any(|output| {
        output.present && (output.optional || output.variadic && output.each.is_none())
    });
    let outputs = match &expect {
        Expect::Outputs(all) if caller_chooses && all.len() > 1 => Some(all.len()),
        _ => outputs,
    };
    (diagnostics.errors_raised() == errors).then(|| Example {
        span: node.span,
        doc: node.prose_of("doc"),
        version: number.map(|number| number.value),
        outputs,
        given: given.iter().map(|(name, value)| (name.value.clone(), value.to_json())).collect(),
        expect,
    })
}

impl Example {
    /// The example as a request of `opspec eval --batch`, with its `expect` or `error`.
    pub fn to_json(&self) -> Value {
        let given: Map<_, _> = self.given.iter().cloned().collect();
        let mut case = json!({"given": given, "version": self.version, "outputs": self.outputs});
        match &self.expect {
            Expect::Outputs(outputs) => case["expect"] = json!(outputs),
            Expect::Error(message) => case["error"] = json!(message),
        }
        case
    }
}

/// Checks only that the inputs are written as tensors.
fn check_notation(given: &[(Text, Node)], version: &Version, diagnostics: &mut Diagnostics) {
    let is_tensor = |name: &Text, value: &Node| {
        let mut inputs = version.inputs.iter().filter(|input| input.present);
        inputs.any(|input| input.name == *name && !is_plain_text(value, input, version))
    };
    for (_, value) in given.iter().filter(|(name, value)| is_tensor(name, value)) {
        for tensor in value.items().unwrap_or(std::slice::from_ref(value)) {
            literal::tensor(tensor, diagnostics);
        }
    }
}

/// Whether this is the text for an input of strings, and not its type.
fn is_plain_text(value: &Node, input: &Input, version: &Version) -> bool {
    matches!(&value.value, Yaml::Str(text) if !text.contains('['))
        && domain_of(&input.patterns[0], version) == [DType::String]
}

fn check_given(
    given: &[(Text, Node)],
    span: Span,
    version: &Version,
    diagnostics: &mut Diagnostics,
) {
    let inputs = version.inputs.iter().filter(|input| input.present);
    let attrs = version.attrs.iter().filter(|attr| attr.present);
    let given = given.iter().filter(|(_, value)| value.value != Yaml::Null);
    for (name, value) in given.clone() {
        if let Some(input) = inputs.clone().find(|input| input.name == *name) {
            check_input(value, input, version, diagnostics);
        } else if let Some(attr) = attrs.clone().find(|attr| attr.name == *name) {
            if attr.ty != AttrType::Graph {
                literal::attr_value(value, attr, diagnostics);
            }
        } else {
            diagnostics
                .error(name.span, format!("this version of the op has no `{name}`"))
                .help("give the example a `version` that has it");
        }
    }
    let is_given = |name: &Text| given.clone().any(|(given, _)| given == name);
    let has_stand_in = |input: &Input| {
        let attr = input.or_attr.map(|at| &version.attrs[at]);
        attr.is_some_and(|attr| is_given(&attr.name) || attr.default.is_some())
    };
    let inputs = inputs.filter(|input| !input.optional && !has_stand_in(input));
    let attrs = attrs.filter(|attr| !attr.optional && attr.default.is_none());
    for name in inputs.map(|input| &input.name).chain(attrs.map(|attr| &attr.name)) {
        if !is_given(name) {
            diagnostics.error(span, format!("this example does not give `{name}`"));
        }
    }
}

fn check_input(value: &Node, input: &Input, version: &Version, diagnostics: &mut Diagnostics) {
    if is_plain_text(value, input, version) && !input.variadic {
        if !input.values.is_empty() {
            literal::text_value(value, input, diagnostics);
        }
        return;
    }
    let tensors = match value.items() {
        Some(items) if input.variadic => items,
        None if input.variadic => {
            let message = format!("`{}` is variadic, so it takes a list of tensors", input.name);
            diagnostics.error(value.span, message);
            return;
        }
        _ => std::slice::from_ref(value),
    };
    for tensor in tensors {
        let Some(TensorType { dtype, rank, .. }) = literal::tensor(tensor, diagnostics) else {
            continue;
        };
        // A plain value may be meant for the attribute.
        let rank = rank.filter(|_| input.or_attr.is_none() || !literal::is_plain(tensor));
        let takes = |dtype| input.patterns.iter().any(|ty| domain_of(ty, version).contains(&dtype));
        let refused = match (dtype, rank) {
            (Some(dtype), _) if !takes(dtype) => format!("`{dtype}`"),
            (_, Some(rank)) if !input.allows_rank(rank) => format!("rank {rank}"),
            _ => continue,
        };
        diagnostics
            .error(tensor.span, format!("`{}` does not take {refused}", input.name))
            .premise(input.patterns[0].span, "its type is declared here");
    }
}

fn check_expected(
    example: &Node,
    asked: Option<usize>,
    given_fits: bool,
    version: &Version,
    diagnostics: &mut Diagnostics,
) {
    let Some(expect) = example.get("expect") else { return };
    let expected = example.items_of("expect");
    let outputs = version.outputs.iter().filter(|output| output.present);
    for (index, tensor) in expected.iter().enumerate() {
        let ty = literal::tensor(tensor, diagnostics).filter(|_| given_fits);
        let Some((ty, output)) = ty.zip(outputs.clone().nth(index)) else { continue };
        let never = match (ty.dtype, ty.rank) {
            (Some(dtype), _) if !domain_of(&output.ty, version).contains(&dtype) => {
                format!("`{dtype}`")
            }
            (_, Some(rank)) if !ranks_of(&output.ty).contains(&rank) => format!("of rank {rank}"),
            _ => continue,
        };
        diagnostics
            .error(tensor.span, format!("`{}` is never {never}", output.name))
            .premise(output.ty.span, "its type is declared here");
    }
    let least = outputs.clone().take_while(|o| !o.optional).filter(|o| !o.variadic).count();
    let most = if outputs.clone().any(|o| o.variadic) { usize::MAX } else { outputs.count() };
    let count = expected.len();
    let problem = match asked {
        Some(asked) if asked != count => format!("`outputs` is {asked}"),
        _ if (least..=most).contains(&count) => return,
        _ if least == most => format!("the op has {least}"),
        _ if count < least => format!("the op has at least {least}"),
        _ => format!("the op has at most {most}"),
    };
    let plural = if count == 1 { "" } else { "s" };
    diagnostics.error(expect.span, format!("this expects {count} output{plural}, but {problem}"));
}
