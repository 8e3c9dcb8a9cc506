//! The tables that checked bodies become.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::{
    Bodies,
    call::{Call, Setting},
    case::CheckedCase,
    operand::{ConstantType, Operand},
};

impl Bodies {
    /// The cases of the `body` kernel of an op of `dialect`.
    pub fn kernel(&self, dialect: &str) -> TokenStream {
        cases(self.kernel.as_deref().unwrap_or_default(), dialect)
    }

    /// The lowering rules of an op of `dialect`.
    pub fn lowerings(&self, dialect: &str) -> TokenStream {
        let rules = self.lowerings.iter().map(|(target, all)| {
            let (target, all) = (target.as_str(), cases(all, dialect));
            quote!((#target, #all))
        });
        quote!(&[#(#rules),*])
    }
}

fn cases(cases: &[CheckedCase], dialect: &str) -> TokenStream {
    let cases = cases.iter().map(|CheckedCase { when, rules, arguments, calls, results }| {
        let when = when.as_ref().map_or_else(|| quote!(None), |when| quote!(Some(#when)));
        let arguments = arguments.iter().map(|(ty, text)| {
            let kind = format_ident!("{}", format!("{ty:?}"));
            quote!((::opspec::AttrKind::#kind, #text))
        });
        let steps = calls.iter().map(|call| step(call, dialect));
        quote!(rt::body::Case {
            when: #when, rules: |cx| { #rules }, arguments: &[#(#arguments),*],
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
        dialect: &#dialect, op: #op, version: #since,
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
