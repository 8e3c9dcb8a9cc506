//! The tables that checked bodies become.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::rules::Rules;
use crate::{
    plan::Statement,
    typed::body::{Argument, Call, Case, ConstantType, Operand, Setting},
};

/// The cases of a body of an op of `dialect`, each with its plan.
pub(super) fn cases(
    cases: &[Case],
    plans: &[Vec<Statement>],
    rules: Rules<'_>,
    dialect: &str,
) -> TokenStream {
    let cases = cases.iter().zip(plans).map(|(Case { when, arguments, calls, results }, plan)| {
        let rules = rules.statements(plan);
        let when = when.as_ref().map_or_else(|| quote!(None), |(_, when)| quote!(Some(#when)));
        let arguments = arguments.iter().map(|Argument { ty, text, .. }| {
            let kind = format_ident!("{}", format!("{ty:?}"));
            quote!((::opspec::AttrKind::#kind, #text))
        });
        let steps = calls.iter().map(|call| step(call, dialect));
        quote!(rt::body::Case {
            when: #when, rules: rt::body::Rules::Compiled(|cx| { #rules }), arguments: &[#(#arguments),*],
            steps: &[#(#steps),*], results: &[#(#results),*],
        })
    });
    quote!(&[#(#cases),*])
}

fn step(call: &Call, caller: &str) -> TokenStream {
    let Call { op, since, inputs, attrs, outputs, .. } = call;
    let module = format_ident!("r#{}", call.dialect);
    let dialect = match call.is_own {
        true if call.dialect == caller => quote!(DIALECT),
        true => quote!(super::#module::DIALECT),
        false => quote!(::opspec::dialects::#module::DIALECT),
    };
    let attrs = attrs.iter().map(|(name, setting)| {
        let setting = match setting {
            Setting::Argument(index) => quote!(Argument(#index)),
            Setting::Attr(index) => quote!(Attr(#index)),
            Setting::Constant(index, dtype) => quote!(Constant(#index, #dtype)),
        };
        quote!((#name, rt::body::Setting::#setting))
    });
    quote!(rt::body::Step {
        dialect: rt::body::Callee::Compiled(&#dialect), op: #op, version: #since,
        inputs: &[#(&[#(#inputs),*]),*], attrs: &[#(#attrs),*], outputs: #outputs,
    })
}

impl ToTokens for Operand {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let variant = match self {
            Self::Input(index) => quote!(Input(#index)),
            Self::Attr(index) => quote!(Attr(#index)),
            Self::Output(step, index) => quote!(Output(#step, #index)),
            Self::Constant(index, dtype) => quote!(Constant(#index, #dtype)),
        };
        tokens.extend(quote!(rt::body::Operand::#variant));
    }
}

impl ToTokens for ConstantType {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let variant = match self {
            Self::Fixed(dtype) | Self::Open(dtype) => {
                let dtype = format_ident!("{}", dtype.variant());
                quote!(Fixed(::opspec::DType::#dtype))
            }
            Self::Argument(index) => quote!(Argument(#index)),
            Self::Like(operand) => quote!(Like(&#operand)),
        };
        tokens.extend(quote!(rt::body::ConstantType::#variant));
    }
}
