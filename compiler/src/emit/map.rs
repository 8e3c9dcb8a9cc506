//! The Rust of a `map` kernel.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use crate::{
    model::DType,
    plan::{LaneBlock, LaneStep, LaneValue, MapPlan, Reading},
    typed::Map,
};

/// A constant expression of type `MapKernel`.
pub(super) fn kernel(Map { fractional, lanes, .. }: &Map, plan: &MapPlan) -> TokenStream {
    let MapPlan { operands, uniforms, is_copy, .. } = plan;
    let [n, m] = [operands.len(), uniforms.len()].map(Literal::usize_unsuffixed);
    let (operand_names, uniform_names) = (operands.iter().map(name), uniforms.iter().map(name));
    let operands = operands.iter().map(|reading| variant(reading, "Operand"));
    let uniforms = uniforms.iter().map(|reading| variant(reading, "Uniform"));
    let body = block(&plan.body, plan);
    let costly = is_costly(&plan.body).then(|| {
        quote!(
            const IS_COSTLY: bool = true;
        )
    });
    let loops = [DType::F32, DType::F64, DType::I64, DType::U64].map(|lane| {
        let field = format_ident!("{}", lane.name());
        match lanes.contains(&lane) {
            true => {
                quote!(#field: ::core::option::Option::Some(&map::each::<Expression, _, #n, #m>))
            }
            false => quote!(#field: ::core::option::Option::None),
        }
    });
    quote!({
        use ::opspec::kernels::map;
        struct Expression;
        impl map::Formula<#n, #m> for Expression {
            #costly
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
            symbolic: &map::once::<Expression, #n, #m>,
        }
    })
}

/// Whether it calls a function that the runtime computes by a long polynomial.
fn is_costly(block: &LaneBlock) -> bool {
    block.steps.iter().any(|(_, step)| match step {
        LaneStep::Real(function, _) => matches!(*function, "Erf" | "Exp" | "Sigmoid" | "Tanh"),
        LaneStep::Choose(_, arms) => arms.iter().any(is_costly),
        LaneStep::Block(inner) => is_costly(inner),
        _ => false,
    })
}

fn name(reading: &Reading) -> Ident {
    format_ident!("{}{}", reading.variant.to_lowercase(), reading.index)
}

fn variant(reading: &Reading, of: &str) -> TokenStream {
    let [of, variant] = [of, reading.variant].map(|name| format_ident!("{name}"));
    let index = Literal::usize_unsuffixed(reading.index);
    quote!(map::#of::#variant(#index))
}

fn value(value: &LaneValue, plan: &MapPlan) -> Ident {
    match *value {
        LaneValue::Operand(index) => name(&plan.operands[index]),
        LaneValue::Uniform(index) => name(&plan.uniforms[index]),
        LaneValue::Step(number) => format_ident!("v{number}"),
    }
}

fn block(block: &LaneBlock, plan: &MapPlan) -> TokenStream {
    let variables = block.steps.iter().map(|&(number, _)| value(&LaneValue::Step(number), plan));
    let steps = block.steps.iter().map(|(_, each)| step(each, plan));
    let result = value(&block.value, plan);
    quote!({ #(let #variables = #steps;)* #result })
}

fn step(step: &LaneStep, plan: &MapPlan) -> TokenStream {
    let (value, ident) = (|of| value(of, plan), |name: &str| format_ident!("{name}"));
    match step {
        LaneStep::Int(number) => {
            let number = Literal::i128_unsuffixed(*number);
            quote!(lane.int(#number))
        }
        LaneStep::Float(number) => {
            let number = float(*number);
            quote!(lane.float(#number))
        }
        LaneStep::Method(method, values) => {
            let (method, values) = (ident(method), values.iter().map(value));
            quote!(lane.#method(#(#values),*))
        }
        LaneStep::Round(how, x) => {
            let (how, x) = (ident(how), value(x));
            quote!(lane.round(map::Rounding::#how, #x))
        }
        LaneStep::Bits(how, [a, b]) => {
            let (how, a, b) = (ident(how), value(a), value(b));
            quote!(lane.bits(map::Bits::#how, #a, #b))
        }
        LaneStep::Real(function, x) => {
            let (function, x) = (ident(function), value(x));
            quote!(lane.call::<map::function::#function>(#x))
        }
        LaneStep::Choose(condition, arms) => {
            let (condition, arms) = (value(condition), arms.iter().map(|arm| block(arm, plan)));
            quote!(lane.choose(#condition, #(#[inline(always)] |lane| #arms),*))
        }
        LaneStep::Block(inner) => block(inner, plan),
    }
}

/// A literal, or the constant that a spec named.
pub(super) fn float(number: f64) -> TokenStream {
    match number {
        std::f64::consts::PI => quote!(::core::f64::consts::PI),
        f64::INFINITY => quote!(::core::primitive::f64::INFINITY),
        f64::NEG_INFINITY => quote!(::core::primitive::f64::NEG_INFINITY),
        _ if number.is_nan() => quote!(::core::primitive::f64::NAN),
        _ => quote!(#number),
    }
}
