//! `kernel: {map: EXPR}`: checking the expression, and emitting it for `opspec::kernels::map`.

mod calls;
mod formula;
mod names;
#[cfg(test)]
mod tests;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::diagnostic::Diagnostics;
use crate::model::{DType, Input, Version};
use crate::source::Text;
use crate::syntax::parse_expr;
use formula::Formula;
use names::domain;

/// A checked `map` kernel. Its tokens are a constant expression of type `MapKernel`.
#[derive(Clone, Debug)]
pub struct Map {
    kernel: TokenStream,
    /// The attributes that make up the kernel's `params`, by index. A bool is passed as 0 or 1, an
    /// enum as the index of its value in [`Attr::values`](crate::model::Attr::values), and an
    /// absent attribute as `opspec::kernels::map::ABSENT`.
    pub attrs: Vec<usize>,
}

impl ToTokens for Map {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.kernel.to_tokens(tokens);
    }
}

/// Checks the expression of a `map` kernel against one version of its op.
pub fn compile(expr: &Text, version: &Version, diagnostics: &mut Diagnostics) -> Option<Map> {
    let outputs = || version.outputs.iter().filter(|output| output.present);
    if outputs().count() > 1 || outputs().any(|output| output.variadic) {
        diagnostics
            .error(expr.span, "a `map` kernel computes exactly one output")
            .help("use `kernel: rust` for an op with several");
        return None;
    }
    let tree = parse_expr(expr, diagnostics)?;
    let mut formula = Formula::new(expr, version, diagnostics);
    let body = formula.body(&tree)?;
    let Formula { operands, uniforms, attrs, fraction, bitwise, .. } = formula;

    let mut inputs: Vec<_> = operands.iter().map(|source| source.index).collect();
    inputs.sort_unstable();
    inputs.dedup();
    let read: Vec<_> = inputs.iter().map(|&index| &version.inputs[index]).collect();
    let lanes = lanes(&read, version, fraction.is_some());
    if let Some(span) = bitwise
        && lanes.iter().any(|lane| !lane.is_integer())
    {
        let error = diagnostics.error(span, "this works on the bits of integers");
        match fraction {
            Some(cause) => error.related(cause, "but this makes the expression compute in floats"),
            None => error.label("but an input may hold floats"),
        };
        return None;
    }

    let is_name = matches!(tree, syn::Expr::Path(_) | syn::Expr::MethodCall(_));
    let is_copy = is_name && operands.len() == 1 && uniforms.is_empty();
    let [n, m] = [operands.len(), uniforms.len()].map(Literal::usize_unsuffixed);
    let operand_names = operands.iter().map(names::Source::variable);
    let uniform_names = uniforms.iter().map(names::Source::variable);
    let operands = operands.iter().map(|source| source.variant("Operand"));
    let uniforms = uniforms.iter().map(|source| source.variant("Uniform"));
    let fractional = fraction.is_some();
    let loops = [DType::F32, DType::F64, DType::I64, DType::U64].map(|lane| {
        let field = format_ident!("{}", lane.name());
        match lanes.contains(&lane) {
            true => {
                quote!(#field: ::core::option::Option::Some(map::each::<Expression, _, #n, #m>))
            }
            false => quote!(#field: ::core::option::Option::None),
        }
    });
    let kernel = quote!({
        use ::opspec::kernels::map;
        struct Expression;
        impl map::Formula<#n, #m> for Expression {
            #[inline(always)]
            #[allow(unused_variables, clippy::all)]
            fn apply<L: map::Lane>(
                lane: &mut L,
                [#(#operand_names),*]: [L::Number; #n],
                [#(#uniform_names),*]: [L::Number; #m],
            ) -> L::Number #body
        }
        map::MapKernel {
            operands: &[#(#operands),*],
            uniforms: &[#(#uniforms),*],
            fractional: #fractional,
            is_copy: #is_copy,
            #(#loops,)*
            symbolic: map::once::<Expression, #n, #m>,
        }
    });
    Some(Map { kernel, attrs })
}

/// The lanes that the runtime may choose for these inputs.
fn lanes(inputs: &[&Input], version: &Version, fractional: bool) -> Vec<DType> {
    let domains: Vec<_> = inputs.iter().map(|input| domain(input, version)).collect();
    let any = |test: fn(&DType) -> bool| domains.iter().flatten().any(test);
    let narrow = any(|dtype| matches!(dtype, DType::F16 | DType::Bf16 | DType::F32));
    let several = inputs.len() > 1 || inputs.iter().any(|input| input.mixed);
    let mixed = narrow && several && any(|dtype| dtype.is_integer());
    let whole = inputs.iter().zip(&domains).all(|(input, domain)| {
        let is_whole = |dtype: &DType| dtype.is_integer() || *dtype == DType::Bool;
        names::may_be_absent(input, version) || domain.iter().any(is_whole)
    });
    let needs = [
        (DType::F32, narrow),
        (DType::F64, any(|dtype| *dtype == DType::F64) || mixed || (whole && fractional)),
        (DType::I64, whole && !fractional),
        (DType::U64, whole && !fractional && any(|dtype| *dtype == DType::U64)),
    ];
    needs.into_iter().filter_map(|(lane, needed)| needed.then_some(lane)).collect()
}
