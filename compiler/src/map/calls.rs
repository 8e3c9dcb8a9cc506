//! The functions that an expression may call.

use quote::{format_ident, quote};

use super::formula::{Formula, Kind, Value};
use super::names::name_of;

/// How a function is computed.
#[derive(Clone, Copy)]
enum Form {
    /// By the lane's method of the same name, from this many numbers.
    Method(usize),
    /// Likewise, from one number to a bool.
    Test,
    /// By rounding in this direction.
    Round(&'static str),
    /// By this type in the runtime's `map::function`.
    Real(&'static str),
    Clamp,
}

const FUNCTIONS: &[(&str, Form)] = &[
    ("abs", Form::Method(1)),
    ("sign", Form::Method(1)),
    ("min", Form::Method(2)),
    ("max", Form::Method(2)),
    ("modulo", Form::Method(2)),
    ("pow", Form::Method(2)),
    ("clamp", Form::Clamp),
    ("is_inf", Form::Test),
    ("is_nan", Form::Test),
    ("floor", Form::Round("Floor")),
    ("ceil", Form::Round("Ceil")),
    ("trunc", Form::Round("Trunc")),
    ("round", Form::Round("Even")),
    ("sqrt", Form::Real("Sqrt")),
    ("exp", Form::Real("Exp")),
    ("expm1", Form::Real("Expm1")),
    ("log", Form::Real("Log")),
    ("log1p", Form::Real("Log1p")),
    ("sin", Form::Real("Sin")),
    ("cos", Form::Real("Cos")),
    ("tan", Form::Real("Tan")),
    ("asin", Form::Real("Asin")),
    ("acos", Form::Real("Acos")),
    ("atan", Form::Real("Atan")),
    ("sinh", Form::Real("Sinh")),
    ("cosh", Form::Real("Cosh")),
    ("tanh", Form::Real("Tanh")),
    ("asinh", Form::Real("Asinh")),
    ("acosh", Form::Real("Acosh")),
    ("atanh", Form::Real("Atanh")),
    ("erf", Form::Real("Erf")),
    ("sigmoid", Form::Real("Sigmoid")),
    ("softplus", Form::Real("Softplus")),
];

/// Rust's names for some of the functions, as methods of its floats.
const RUST_NAMES: [(&str, &str); 7] = [
    ("ln", "log"),
    ("ln_1p", "log1p"),
    ("exp_m1", "expm1"),
    ("powf", "pow"),
    ("powi", "pow"),
    ("signum", "sign"),
    ("is_infinite", "is_inf"),
];

pub(super) fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|(name, _)| *name)
}

/// The function that someone who wrote `name` wants, if that is plain.
fn meant_by(name: &str) -> Option<&'static str> {
    let renamed = RUST_NAMES.iter().find(|(rust, _)| *rust == name).map(|(_, own)| *own);
    renamed.or_else(|| function_names().find(|&own| own == name))
}

impl Formula<'_> {
    pub(super) fn call(&mut self, call: &syn::ExprCall) -> Option<Value> {
        let Some(name) = name_of(&call.func) else {
            return self.fail(&call.func, "expected the name of a function");
        };
        let Some(&(_, form)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            let message = format!("a `map` expression has no function `{name}`");
            let error = self.error(&call.func, message);
            match meant_by(&name) {
                Some(function) => error.label(format!("did you mean `{function}`?")),
                None => error.suggest(&name, function_names()),
            };
            return None;
        };
        let arity = match form {
            Form::Method(arity) => arity,
            Form::Clamp => 3,
            _ => 1,
        };
        if call.args.len() != arity {
            let (noun, given) =
                (if arity == 1 { "argument" } else { "arguments" }, call.args.len());
            return self.fail(call, &format!("`{name}` takes {arity} {noun}, got {given}"));
        }
        let arguments: Vec<_> = call.args.iter().map(|arg| self.typed(Kind::Number, arg)).collect();
        let arguments = arguments.into_iter().collect::<Option<Vec<_>>>()?;
        let (x, method) = (&arguments[0], format_ident!("{name}"));
        Some(match form {
            Form::Method(_) => self.emit(Kind::Number, quote!(#method(#(#arguments),*))),
            Form::Test => self.emit(Kind::Bool, quote!(#method(#x))),
            Form::Round(how) => {
                let how = format_ident!("{how}");
                self.emit(Kind::Number, quote!(round(map::Rounding::#how, #x)))
            }
            Form::Real(function) => {
                self.needs_fractions(&call.func);
                let function = format_ident!("{function}");
                self.emit(Kind::Number, quote!(call::<map::function::#function>(#x)))
            }
            Form::Clamp => {
                let (low, high) = (&arguments[1], &arguments[2]);
                let raised = self.emit(Kind::Number, quote!(max(#x, #low)));
                self.emit(Kind::Number, quote!(min(#raised, #high)))
            }
        })
    }

    pub(super) fn unknown_method(&mut self, call: &syn::ExprMethodCall) -> Option<Value> {
        let (name, count) = (call.method.to_string(), call.args.len());
        let methods = ["unwrap_or", "is_some", "is_none", "sum", "min", "max", "len"];
        let error = self.error(&call.method, format!("no method `{name}` takes these arguments"));
        match meant_by(&name) {
            Some(function) => {
                error.label(format!("it is a function: `{function}(x{})`", ", ..".repeat(count)))
            }
            None => error.suggest(&name, methods),
        };
        None
    }
}
