//! What the built-in kernels and the runtime need of a signature.

use crate::{
    diagnostic::Diagnostics,
    model::{Infer, Input, Kernel, Kinds, Output, Version, element_of},
    source::Span,
};

pub(super) fn check(version: &Version, diagnostics: &mut Diagnostics) {
    check_output_order(version, diagnostics);
    let outputs = || version.outputs.iter().filter(|output| output.present);
    if let Some(values) = outputs().find_map(|output| output.values.as_ref())
        && version.infer == Infer::Rust
    {
        (diagnostics.error(values.span, "with `infer: rust`, no rule gives an output's values"))
            .help("return them from `infer_outputs`");
        return;
    }
    if version.infer == Infer::Body {
        check_inferring_body(version, diagnostics);
    }
    let is_tensor = |output: &&Output| output.kinds() == Kinds::TENSOR;
    if let Some(output) = outputs().find(|output| !is_tensor(output) && output.values.is_none())
        && version.infer == Infer::Rules
    {
        (diagnostics.error(output.ty.span, "an output that may be no tensor needs `values`"))
            .help("give a rule for the output itself, such as a list of tensors for a sequence");
        return;
    }
    let Some(kernel) = &version.kernel else { return };
    let inputs =
        version.inputs.iter().filter(|input| input.present && input.kinds() != Kinds::TENSOR);
    let others = outputs().filter(|output| !is_tensor(output)).map(|output| &output.name);
    if let Some(name) = inputs.map(|input| &input.name).chain(others).next()
        && !matches!(kernel.value, Kernel::Values | Kernel::View)
    {
        (diagnostics.error(kernel.span, "this kernel works on tensors alone"))
            .related(name.span, "this may be another kind of value")
            .help("give each output by its `values`, with `kernel: values`");
        return;
    }
    match &kernel.value {
        Kernel::View => check_moves_first_input("view", kernel.span, version, diagnostics),
        Kernel::Permute { .. } => {
            check_moves_first_input("permute", kernel.span, version, diagnostics)
        }
        Kernel::Values => {
            if let Some(output) = outputs().find(|output| output.values.is_none()) {
                (diagnostics.error(kernel.span, "this kernel needs `values` on every output"))
                    .related(output.name.span, "this has none");
            }
        }
        _ => {}
    }
}

fn check_inferring_body(version: &Version, diagnostics: &mut Diagnostics) {
    if let Some(output) = version.outputs.first()
        && !matches!(version.kernel.as_deref(), Some(Kernel::Body(_)))
    {
        (diagnostics.error(output.ty.span, "`infer: body` takes this type from a body"))
            .help("give the op `kernel: {body: ...}`, or leave `infer` out");
    }
    if let Some(values) = version.outputs.iter().find_map(|output| output.values.as_ref()) {
        diagnostics.error(values.span, "with `infer: body`, the body gives an output's values");
    }
}

/// Outputs are asked for by their number, which must say which are meant.
fn check_output_order(version: &Version, diagnostics: &mut Diagnostics) {
    let outputs: Vec<_> = version.outputs.iter().filter(|output| output.present).collect();
    for (earlier, later) in outputs.iter().zip(outputs.iter().skip(1)) {
        let kind = match (earlier.variadic, earlier.optional && !later.optional) {
            (true, _) => "a variadic",
            (_, true) => "an optional",
            _ => continue,
        };
        (diagnostics
            .error(later.name.span, format!("`{}` cannot follow {kind} output", later.name)))
        .related(earlier.name.span, "move this to the end");
        return;
    }
}

fn check_moves_first_input(
    kernel: &str,
    span: Span,
    version: &Version,
    diagnostics: &mut Diagnostics,
) {
    let outputs: Vec<_> = version.outputs.iter().filter(|output| output.present).collect();
    let is_read = |input: &&Input| !(input.optional || input.variadic || input.shape_only);
    let input = version.inputs.first().filter(is_read);
    let (Some(input), [output @ Output { variadic: false, .. }]) = (input, outputs.as_slice())
    else {
        (diagnostics
            .error(span, format!("a `{kernel}` kernel makes one output of the first input")))
        .help("that input cannot be `optional`, `variadic` or `shape_only`");
        return;
    };
    let element = |ty: &str| super::pattern::find_element(element_of(ty), version);
    if let (Some(given), Some(made)) = (element(&input.patterns[0]), element(&output.ty))
        && given != made
    {
        (diagnostics.error(span, format!("a `{kernel}` kernel cannot change the element type")))
            .related(output.ty.span, format!("this differs from `{}`", input.patterns[0]));
    }
}
