//! The tables that checked bodies become.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::{option, rules::Rules};
use crate::{
    plan::CasePlan,
    typed::body::{Argument, Call, Case, ConstantType, Local, Loop, Operand, Setting},
};

/// The cases of a body of an op of `dialect`, each with its plan.
pub(super) fn cases(
    cases: &[Case],
    plans: &[CasePlan],
    rules: Rules<'_>,
    dialect: &str,
) -> TokenStream {
    let cases = cases.iter().zip(plans).map(|(case, plans)| {
        let Case { when, arguments, calls, loops, results } = case;
        let arguments =
            arguments.iter().zip(plans).map(|(Argument { ty, text, locals, .. }, plan)| {
                let kind = ty.map(|ty| format_ident!("{}", format!("{ty:?}")));
                let kind = option(kind.map(|kind| quote!(::opspec::AttrKind::#kind)));
                let (locals, rules) =
                    (locals.iter().map(|(_, local)| local), rules.statements(plan));
                quote!(rt::body::Argument {
                    kind: #kind, text: #text, locals: &[#(#locals),*],
                    rules: rt::body::Rules::Compiled(|cx| { #rules }),
                })
            });
        let (when, steps) = (option(*when), calls.iter().map(|call| step(call, dialect)));
        quote!(rt::body::Case {
            when: #when, arguments: &[#(#arguments),*],
            steps: &[#(#steps),*], loops: &[#(#loops),*], results: &[#(#results),*],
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
            Self::Picked(index) => quote!(Picked(#index)),
            Self::Group(all) => quote!(Group(&[#(#all),*])),
            Self::Choice(index, arms) => quote!(Choice(#index, &[#(#arms),*])),
            Self::Loop(index) => quote!(Loop(#index)),
            Self::SoFar(index) => quote!(SoFar(#index)),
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

impl ToTokens for Local {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let variant = match self {
            Self::Tensor(operand) => quote!(Tensor(&#operand)),
            Self::Tensors(operand) => quote!(Tensors(&#operand)),
            Self::Argument(index) => quote!(Argument(#index)),
            Self::Item(index) => quote!(Item(#index)),
            Self::Member(pair, place) => quote!(Member(&#pair, #place)),
        };
        tokens.extend(quote!(rt::body::Local::#variant));
    }
}

impl ToTokens for Loop {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { over, start, each, calls, loops } = self;
        let start = option(start.as_ref());
        let [steps, loops] = [calls, loops].map(|&Range { start, end }| quote!(#start..#end));
        tokens.extend(quote!(rt::body::Loop {
            over: #over, start: #start, each: #each, steps: #steps, loops: #loops,
        }));
    }
}
