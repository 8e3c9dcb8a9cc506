//! How an expression reads the op's inputs and attributes.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use syn::{Expr, Lit, LitStr, Pat, ext::IdentExt};

use super::formula::{Formula, Kind, Value};
use crate::diagnostic::one_of;
use crate::model::{Attr, AttrType, DType, Input, Version, domain_of};
use crate::syntax::MAX_ARMS;

/// An argument of the generated function: a variant of the runtime's `Operand` or `Uniform`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Source {
    variant: &'static str,
    pub(super) index: usize,
}

impl Source {
    pub(super) fn variable(&self) -> Ident {
        format_ident!("{}{}", self.variant.to_lowercase(), self.index)
    }

    pub(super) fn variant(&self, of: &str) -> TokenStream {
        let [of, variant] = [of, self.variant].map(|name| format_ident!("{name}"));
        let index = Literal::usize_unsuffixed(self.index);
        quote!(map::#of::#variant(#index))
    }

    /// Adds this to a list of arguments, unless it is there.
    fn read(self, arguments: &mut Vec<Self>, kind: Kind) -> Value {
        position_in(arguments, self);
        Value { variable: self.variable(), kind }
    }
}

fn position_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|other| *other == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// The element types that an input may have.
pub(super) fn domain(input: &Input, version: &Version) -> Vec<DType> {
    input.patterns.iter().flat_map(|pattern| domain_of(pattern, version)).collect()
}

pub(super) fn may_be_absent(input: &Input, version: &Version) -> bool {
    let stand_in = input.or_attr.map(|index| &version.attrs[index]);
    (input.optional || !input.present) && !stand_in.is_some_and(|a| a.present && !a.optional)
}

fn attr_may_be_absent(attr: &Attr) -> bool {
    attr.default.is_none() && (attr.optional || !attr.present)
}

/// The name that an expression consists of.
pub(super) fn name_of(expr: &Expr) -> Option<String> {
    let Expr::Path(path) = expr else { return None };
    Some(path.path.get_ident()?.unraw().to_string())
}

/// An input or attribute, by index.
#[derive(Clone, Copy)]
enum Declared {
    Input(usize),
    Attr(usize),
}

impl Formula<'_> {
    fn declared(&mut self, expr: &Expr) -> Option<Declared> {
        let Some(name) = name_of(expr) else {
            return self.fail(expr, "expected the name of an input or attribute");
        };
        let Version { inputs, attrs, lets, .. } = self.version;
        if let Some(index) = inputs.iter().position(|input| input.name.value == name) {
            return Some(Declared::Input(index));
        }
        if let Some(index) = attrs.iter().position(|attr| attr.name.value == name) {
            return Some(Declared::Attr(index));
        }
        let names = inputs.iter().map(|i| &i.name).chain(attrs.iter().map(|a| &a.name));
        let locals = self.locals.iter().map(|(name, _)| name.clone());
        let names: Vec<_> = names.map(ToString::to_string).chain(locals).collect();
        let error = self.error(expr, format!("no input or attribute is named `{name}`"));
        match lets.iter().any(|rule| rule.name.value == name) {
            true => error.help("a `map` expression does not see the op's `let` rules"),
            false => error.suggest(&name, names),
        };
        None
    }

    pub(super) fn name(&mut self, expr: &Expr) -> Option<Value> {
        let name = name_of(expr).unwrap_or_default();
        if let Some((_, value)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return Some(value.clone());
        }
        if let Some(constant) = self.constant(&name) {
            self.needs_fractions(expr);
            return Some(self.emit(Kind::Number, quote!(float(#constant))));
        }
        let declared = self.declared(expr)?;
        let value = self.read(declared, expr)?;
        if self.is_optional(declared) {
            self.error(expr, format!("`{name}` may be absent"))
                .label(format!("give a fallback, as in `{name}.unwrap_or(0)`"));
            return None;
        }
        Some(value)
    }

    /// A named number, unless the op has taken the name.
    fn constant(&self, name: &str) -> Option<TokenStream> {
        let Version { inputs, attrs, .. } = self.version;
        let mut taken = inputs.iter().map(|i| &i.name).chain(attrs.iter().map(|a| &a.name));
        match name {
            _ if taken.any(|taken| taken.value == name) => None,
            "PI" => Some(quote!(::core::f64::consts::PI)),
            "INFINITY" => Some(quote!(::core::primitive::f64::INFINITY)),
            "NAN" => Some(quote!(::core::primitive::f64::NAN)),
            _ => None,
        }
    }

    fn is_optional(&self, declared: Declared) -> bool {
        match declared {
            Declared::Input(index) => may_be_absent(&self.version.inputs[index], self.version),
            Declared::Attr(index) => attr_may_be_absent(&self.version.attrs[index]),
        }
    }

    fn read(&mut self, declared: Declared, at: &Expr) -> Option<Value> {
        match declared {
            Declared::Input(index) if self.version.inputs[index].variadic => {
                let name = &self.version.inputs[index].name;
                self.error(at, format!("`{name}` is a list of tensors"))
                    .label("use its `sum()`, `min()`, `max()` or `len()`");
                None
            }
            Declared::Input(index) => self.operand("Input", index, at),
            Declared::Attr(index) => {
                let Attr { name, ty, .. } = &self.version.attrs[index];
                match ty {
                    AttrType::Float => self.needs_fractions(at),
                    AttrType::Int | AttrType::Bool => {}
                    AttrType::Enum => {
                        let hint = "an enum can only be matched, or compared with a string";
                        return self.fail(at, hint);
                    }
                    _ => {
                        self.error(at, format!("`{name}` has type `{}`", ty.name()))
                            .label("a `map` expression reads ints, floats, bools and enums");
                        return None;
                    }
                }
                let kind = if *ty == AttrType::Bool { Kind::Bool } else { Kind::Number };
                Some(self.param("Param", index, kind))
            }
        }
    }

    fn operand(&mut self, variant: &'static str, index: usize, at: &Expr) -> Option<Value> {
        let input = &self.version.inputs[index];
        if input.shape_only {
            return self.fail(at, "this input is `shape_only`, so its elements cannot be read");
        }
        let is_bool = domain(input, self.version).iter().all(|&dtype| dtype == DType::Bool);
        let kind = if is_bool && variant != "Sum" { Kind::Bool } else { Kind::Number };
        Some(Source { variant, index }.read(&mut self.operands, kind))
    }

    fn param(&mut self, variant: &'static str, attr: usize, kind: Kind) -> Value {
        let index = position_in(&mut self.attrs, attr);
        Source { variant, index }.read(&mut self.uniforms, kind)
    }

    fn count(&mut self, index: usize) -> Value {
        Source { variant: "Count", index }.read(&mut self.uniforms, Kind::Number)
    }

    fn is_given(&mut self, declared: Declared) -> Value {
        match declared {
            Declared::Attr(index) => self.param("HasParam", index, Kind::Bool),
            Declared::Input(index) => {
                let (zero, count) = (self.int(0), self.count(index));
                self.emit(Kind::Bool, quote!(lt(#zero, #count)))
            }
        }
    }

    pub(super) fn method(&mut self, call: &syn::ExprMethodCall) -> Option<Value> {
        let (method, receiver) = (call.method.to_string(), &*call.receiver);
        let arguments: Vec<_> = call.args.iter().collect();
        match (method.as_str(), &arguments[..]) {
            ("unwrap_or", [fallback]) => {
                let declared = self.declared(receiver)?;
                let given = self.is_given(declared);
                let own = self.arm(|this| this.read(declared, receiver))?;
                let arms = [own, self.arm(|this| this.value(fallback))?];
                self.choose(&given, arms, fallback)
            }
            ("is_some" | "is_none", []) => {
                let declared = self.declared(receiver)?;
                let given = self.is_given(declared);
                Some(if method == "is_some" { given } else { self.not(&given) })
            }
            ("sum" | "min" | "max" | "len", []) => match self.declared(receiver)? {
                Declared::Input(index) if self.version.inputs[index].variadic => {
                    match method.as_str() {
                        "sum" => self.operand("Sum", index, receiver),
                        "min" => self.operand("Min", index, receiver),
                        "max" => self.operand("Max", index, receiver),
                        _ => Some(self.count(index)),
                    }
                }
                _ => self.fail(receiver, &format!("only a variadic input has `{method}()`")),
            },
            _ => self.unknown_method(call),
        }
    }

    fn enum_attr(&mut self, expr: &Expr) -> Option<usize> {
        match self.declared(expr)? {
            Declared::Attr(index) if self.version.attrs[index].ty == AttrType::Enum => Some(index),
            _ => self.fail(expr, "expected an attribute of type `enum`"),
        }
    }

    /// The position of a value among those of an enum attribute.
    fn enum_value(&mut self, attr: usize, value: &LitStr) -> Option<usize> {
        let (Attr { name, values, .. }, wanted) = (&self.version.attrs[attr], value.value());
        let found = values.iter().position(|value| value.name.value == wanted);
        if found.is_none() {
            self.error(value, format!("`{name}` has no value `{wanted}`"))
                .suggest(&wanted, values.iter().map(|value| &value.name));
        }
        found
    }

    fn has_value(&mut self, attr: usize, position: usize) -> Value {
        let (param, position) = (self.param("Param", attr, Kind::Number), self.int(position as _));
        let equal = self.emit(Kind::Bool, quote!(eq(#param, #position)));
        if !attr_may_be_absent(&self.version.attrs[attr]) {
            return equal;
        }
        let given = self.is_given(Declared::Attr(attr));
        self.emit(Kind::Bool, quote!(min(#given, #equal)))
    }

    pub(super) fn enum_is(&mut self, attr: &Expr, value: &LitStr) -> Option<Value> {
        let attr = self.enum_attr(attr)?;
        let position = self.enum_value(attr, value)?;
        Some(self.has_value(attr, position))
    }

    /// The positions of the values that a pattern accepts, or of all for `_`.
    fn pattern(&mut self, attr: usize, pattern: &Pat) -> Option<Vec<usize>> {
        match pattern {
            Pat::Wild(_) => Some((0..self.version.attrs[attr].values.len()).collect()),
            Pat::Lit(syn::ExprLit { lit: Lit::Str(value), .. }) => {
                Some(vec![self.enum_value(attr, value)?])
            }
            Pat::Or(or) => {
                let cases = or.cases.iter().map(|case| self.pattern(attr, case));
                Some(cases.collect::<Option<Vec<_>>>()?.concat())
            }
            _ => self.fail(pattern, "expected a value of the enum in double quotes, or `_`"),
        }
    }

    pub(super) fn match_enum(&mut self, choice: &syn::ExprMatch) -> Option<Value> {
        let index = self.enum_attr(&choice.expr)?;
        let attr = &self.version.attrs[index];
        let patterns = choice.arms.iter().map(|arm| self.pattern(index, &arm.pat));
        let patterns = patterns.collect::<Option<Vec<_>>>()?;

        let covered = patterns.concat();
        let missing = attr.values.iter().enumerate();
        let missing = missing.filter(|(at, value)| value.present && !covered.contains(at));
        let missing: Vec<_> = missing.map(|(_, value)| value.name.to_string()).collect();
        if !missing.is_empty() {
            return self.fail(&choice.expr, &format!("no arm handles {}", one_of(&missing)));
        }
        let (last, earlier) = match choice.arms.split_last() {
            Some(arms) if choice.arms.len() <= MAX_ARMS => arms,
            _ => return self.fail(&choice.expr, &format!("a `match` has 1 to {MAX_ARMS} arms")),
        };
        if attr_may_be_absent(attr) && !matches!(last.pat, Pat::Wild(_)) {
            return self.fail(&choice.expr, "this may be absent, so the last arm must be `_`");
        }

        let mut rest = (self.arm(|this| this.value(&last.body))?, &last.body);
        for (arm, positions) in earlier.iter().zip(&patterns).rev() {
            let chosen = self.arm(|this| {
                let tests: Vec<_> = positions.iter().map(|&at| this.has_value(index, at)).collect();
                let either = |a, b| this.emit(Kind::Bool, quote!(max(#a, #b)));
                let matches = tests.into_iter().reduce(either)?;
                let arms = [this.arm(|this| this.value(&arm.body))?, rest.0];
                this.choose(&matches, arms, rest.1)
            });
            rest = (chosen?, &arm.body);
        }
        Some(self.enter(rest.0))
    }
}
