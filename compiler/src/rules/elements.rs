//! What a `map` expression sees: one element of each input, attributes as numbers, and functions.

use std::f64::consts::PI;

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Expr as Syntax, ExprMethodCall, ext::IdentExt};

use super::checker::Checker;
use crate::{
    model::{Attr, AttrType, DType, Version},
    syntax::name_of,
    typed::{Builtin, ELEMENT_FUNCTIONS, ElementFunction, Expr, Form, Kind, Source, Ty},
};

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

const METHODS: [&str; 7] = ["unwrap_or", "is_some", "is_none", "sum", "min", "max", "len"];

pub(super) fn function_names() -> impl Iterator<Item = &'static str> {
    ELEMENT_FUNCTIONS.iter().map(|function| function.name)
}

/// The function that someone who wrote `name` wants, if that is plain.
pub(super) fn meant_by(name: &str) -> Option<&'static str> {
    let renamed = RUST_NAMES.iter().find(|(rust, _)| *rust == name).map(|(_, own)| *own);
    renamed.or_else(|| function_names().find(|&own| own == name))
}

/// The number with this name.
pub(super) fn constant(name: &str) -> Option<f64> {
    match name {
        "PI" => Some(PI),
        "INFINITY" => Some(f64::INFINITY),
        "NAN" => Some(f64::NAN),
        _ => None,
    }
}

/// An input or an attribute: its entry of the scope, and its index in the version.
#[derive(Clone, Copy)]
enum Argument {
    Input(usize, usize),
    Attr(usize, usize),
}

impl Checker<'_, '_> {
    pub(super) fn element_name(
        &mut self,
        name: &str,
        node: &dyn ToTokens,
        version: &Version,
    ) -> Option<Expr> {
        if let Some(value) = constant(name).filter(|_| self.scope.find_argument(name).is_none()) {
            return Some(self.node(Kind::Float(value), [], Ty::Number));
        }
        let argument = self.argument_named(name, node, version)?;
        let value = self.read(argument, node, version)?;
        let may_be_absent = match argument {
            Argument::Input(_, index) => version.may_lack_input(index),
            Argument::Attr(_, index) => version.attrs[index].may_be_absent(),
        };
        if may_be_absent {
            self.error(node, format!("`{name}` may be absent"))
                .label(format!("give a fallback, as in `{name}.unwrap_or(0)`"));
            return None;
        }
        Some(value)
    }

    fn argument(&mut self, expr: &Syntax, version: &Version) -> Option<Argument> {
        match name_of(expr) {
            Some(name) => self.argument_named(&name, expr, version),
            None => self.fail(expr, "expected the name of an input or attribute"),
        }
    }

    fn argument_named(
        &mut self,
        name: &str,
        node: &dyn ToTokens,
        Version { inputs, attrs, lets, .. }: &Version,
    ) -> Option<Argument> {
        match self.scope.find_argument(name) {
            Some((entry, &Source::Input(index))) => return Some(Argument::Input(entry, index)),
            Some((entry, &Source::Attr(index))) => return Some(Argument::Attr(entry, index)),
            _ => {}
        }
        let names = inputs.iter().map(|i| &i.name).chain(attrs.iter().map(|a| &a.name));
        let locals = self.locals.iter().map(|(local, _)| &local.name);
        let names: Vec<_> = names.chain(locals).map(ToString::to_string).collect();
        let error = self.error(node, format!("no input or attribute is named `{name}`"));
        match lets.iter().any(|rule| rule.name.value == name) {
            true => error.help("a `map` expression does not see the op's `let` rules"),
            false => error.suggest(name, names),
        };
        None
    }

    fn named(&self, argument: Argument, node: &dyn ToTokens, ty: Ty) -> Expr {
        let (Argument::Input(entry, _) | Argument::Attr(entry, _)) = argument;
        Expr { kind: Kind::Name(entry), args: Vec::new(), ty, span: self.span(node) }
    }

    /// An argument's value, where it has one.
    fn read(&mut self, argument: Argument, node: &dyn ToTokens, version: &Version) -> Option<Expr> {
        let ty = match argument {
            Argument::Input(_, index) if version.inputs[index].variadic => {
                self.error(node, format!("`{}` is a list of tensors", version.inputs[index].name))
                    .label("use its `sum()`, `min()`, `max()` or `len()`");
                return None;
            }
            Argument::Input(_, index) => self.element_of(index, node, version)?,
            Argument::Attr(_, index) => match &version.attrs[index] {
                Attr { ty: AttrType::Int | AttrType::Float, .. } => Ty::Number,
                Attr { ty: AttrType::Bool, .. } => Ty::Bool,
                Attr { ty: AttrType::Enum, .. } => {
                    return self
                        .fail(node, "an enum can only be matched, or compared with a string");
                }
                Attr { name, ty, .. } => {
                    self.error(node, format!("`{name}` has type `{}`", ty.name()))
                        .label("a `map` expression reads ints, floats, bools and enums");
                    return None;
                }
            },
        };
        Some(self.named(argument, node, ty))
    }

    fn element_of(&mut self, index: usize, node: &dyn ToTokens, version: &Version) -> Option<Ty> {
        let input = &version.inputs[index];
        if input.shape_only {
            return self.fail(node, "this input is `shape_only`, so its elements cannot be read");
        }
        let is_bool = input.domain(version).iter().all(|&dtype| dtype == DType::Bool);
        Some(if is_bool { Ty::Bool } else { Ty::Number })
    }

    pub(super) fn enum_attr(&mut self, expr: &Syntax, version: &Version) -> Option<Expr> {
        match self.argument(expr, version)? {
            argument @ Argument::Attr(_, index) if version.attrs[index].ty == AttrType::Enum => {
                let attr = &version.attrs[index];
                Some(self.named(
                    argument,
                    expr,
                    Ty::of_attr(attr).optional_if(attr.may_be_absent()),
                ))
            }
            _ => self.fail(expr, "expected an attribute of type `enum`"),
        }
    }

    pub(super) fn element_method(
        &mut self,
        call: &ExprMethodCall,
        version: &Version,
    ) -> Option<Expr> {
        let (method, receiver) = (call.method.to_string(), &*call.receiver);
        let (args, ty) = match (method.as_str(), &Vec::from_iter(&call.args)[..]) {
            ("unwrap_or", [fallback]) => {
                let argument = self.argument(receiver, version)?;
                let own = self.read(argument, receiver, version)?;
                let (fallback, ty) = (self.expect(fallback, &own.ty)?, own.ty.clone());
                (vec![own, fallback], ty)
            }
            ("is_some" | "is_none", []) => {
                let argument = self.argument(receiver, version)?;
                (vec![self.named(argument, receiver, Ty::Number.optional())], Ty::Bool)
            }
            ("sum" | "min" | "max" | "len", []) => match self.argument(receiver, version)? {
                argument @ Argument::Input(_, index) if version.inputs[index].variadic => {
                    let item = match method.as_str() {
                        "len" => Ty::Number,
                        _ => self.element_of(index, receiver, version)?,
                    };
                    let ty = if method == "sum" { Ty::Number } else { item.clone() };
                    (vec![self.named(argument, receiver, item.list())], ty)
                }
                _ => return self.fail(receiver, format!("only a variadic input has `{method}()`")),
            },
            (_, args) => {
                let error =
                    self.error(&call.method, format!("no method `{method}` takes these arguments"));
                match meant_by(&method) {
                    Some(function) => error.label(format!(
                        "it is a function: `{function}(x{})`",
                        ", ..".repeat(args.len())
                    )),
                    None => error.suggest(&method, METHODS),
                };
                return None;
            }
        };
        Some(self.node(Kind::Builtin(Builtin::overloads(&method, true).next()?), args, ty))
    }

    pub(super) fn element_call(&mut self, ident: &Ident, arguments: &[&Syntax]) -> Option<Expr> {
        let name = ident.unraw().to_string();
        let Some(function) = ElementFunction::named(&name) else {
            let error = self.error(ident, format!("a `map` expression has no function `{name}`"));
            match meant_by(&name) {
                Some(function) => error.label(format!("did you mean `{function}`?")),
                None => error.suggest(&name, function_names()),
            };
            return None;
        };
        let args = self.numbers(ident, function, arguments)?;
        let ty = if function.form == Form::Test { Ty::Bool } else { Ty::Number };
        Some(self.node(Kind::ElementFunction(function), args, ty))
    }

    /// The arguments of a function of elements.
    pub(super) fn numbers(
        &mut self,
        name: &Ident,
        function: &ElementFunction,
        arguments: &[&Syntax],
    ) -> Option<Vec<Expr>> {
        let signature = format!("{name}({})", vec!["number"; function.arity()].join(", "));
        self.check_arity(name, function.arity(), arguments.len(), &signature)?;
        let args: Vec<_> = arguments.iter().map(|argument| self.number(argument)).collect();
        args.into_iter().collect()
    }
}
