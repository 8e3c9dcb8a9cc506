//! Literals, names and fields.

use quote::{ToTokens, format_ident, quote};
use syn::{Expr, ExprField, ExprPath, Lit, Member, ext::IdentExt};

use super::{
    builtins::BUILTINS,
    checker::{Checker, Typed},
    ty::Ty,
};
use crate::model::DType;

const TENSOR_FIELDS: [&str; 6] = ["shape", "rank", "size", "dtype", "value", "values"];

impl Checker<'_, '_> {
    pub(super) fn literal(&mut self, literal: &Lit, negated: bool) -> Option<Typed> {
        let sign = if negated { "-" } else { "" };
        let problem = match literal {
            _ if !literal.suffix().is_empty() => {
                "a literal takes no suffix; write `2 * n` to multiply"
            }
            Lit::Int(int) => match format!("{sign}{}", int.base10_digits()).parse() {
                Ok(value) => return Some(Typed::int(value)),
                Err(_) => "this does not fit in 64 bits",
            },
            Lit::Float(float) => match format!("{sign}{}", float.base10_digits()).parse::<f64>() {
                Ok(value) if value.is_finite() => {
                    return Some(Typed::new(Ty::Float, quote!(rt::Val::float(#value))));
                }
                _ => "this is too large for a float",
            },
            Lit::Bool(flag) => return Some(Typed::bool(flag.value)),
            Lit::Str(text) => return Some(self.call(Ty::String, "text", &[&text.value()])),
            _ => "strings are written in double quotes",
        };
        self.error(literal, problem);
        None
    }

    pub(super) fn path(&mut self, path: &ExprPath) -> Option<Typed> {
        if let Some(name) = path.path.get_ident().filter(|_| path.qself.is_none()) {
            return self.name(&name.unraw().to_string(), path);
        }
        match path.to_token_stream().to_string().replace(' ', "").as_str() {
            "i64::MAX" => Some(Typed::int(i64::MAX)),
            "i64::MIN" => Some(Typed::int(i64::MIN)),
            _ => {
                self.error(path, "the only paths in rules are `i64::MAX` and `i64::MIN`")
                    .help("the value of an enum is a string, as in `mode == \"edge\"`");
                None
            }
        }
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.locals.iter().any(|(local, _)| local == name) || self.scope.find(name).is_some()
    }

    fn name(&mut self, name: &str, node: &dyn ToTokens) -> Option<Typed> {
        if let Some((_, value)) = self.locals.iter().rfind(|(local, _)| local == name) {
            return Some(value.clone());
        }
        match (self.scope.find(name), DType::parse(name)) {
            (Some(index), _) => self.entry(index, self.span(node)),
            (None, Some(dtype)) => Some(Typed::dtype(dtype)),
            (None, None) if name == "None" => Some(Typed::absent()),
            (None, None) => {
                let locals = self.locals.iter().map(|(local, _)| local.as_str());
                let known: Vec<_> = self.scope.names().chain(locals).map(String::from).collect();
                let is_enum_value = self.scope.has_enum_value(name);
                let error =
                    self.error(node, format!("no input, attribute or dim is named `{name}`"));
                match name {
                    _ if is_enum_value => {
                        error.label(format!("for the enum's value, write `\"{name}\"`"))
                    }
                    "True" | "False" => error.suggest(name, ["true", "false"]),
                    "null" | "none" => error.label("did you mean `None`?"),
                    _ => error.suggest(name, known),
                };
                None
            }
        }
    }

    /// The value of an entry of the scope.
    pub(super) fn entry(&mut self, index: usize, place: crate::source::Span) -> Option<Typed> {
        self.library.used.insert(self.scope.name(index).span);
        let rule = self.scope.rule(index, place, self.library)?;
        self.uses.names.insert(index);
        self.uses.data |= rule.uses.data;
        Some(Typed::new(rule.ty.clone(), self.scope.variable(index).into_token_stream()))
    }

    pub(super) fn field(&mut self, field: &ExprField) -> Option<Typed> {
        let base = self.expr(&field.base)?;
        let name = match &field.member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(index) => index.index.to_string(),
        };
        let ty = match (&base.ty, name.as_str()) {
            (Ty::Pair(first, second), "0" | "1") => {
                let (place, ty) = if name == "0" { (0_usize, first) } else { (1, second) };
                return Some(self.call(Ty::clone(ty), "item", &[&base, &place]));
            }
            (Ty::Tensor(_), "shape") => Ty::Int.list(),
            (Ty::Tensor(_), "rank" | "size") => Ty::Int,
            (Ty::Tensor(_), "dtype") => Ty::DType,
            (Ty::Tensor(element), "value") => Ty::clone(element),
            (Ty::Tensor(element), "values") => Ty::List(element.clone()),
            _ => return self.no_field(field, &base.ty, &name),
        };
        Some(self.call(ty, &name, &[&base]))
    }

    fn no_field(&mut self, field: &ExprField, base: &Ty, name: &str) -> Option<Typed> {
        let message = format!("{base} has no field `{name}`");
        let is_method = BUILTINS.iter().any(|builtin| builtin.is_method && builtin.name == name);
        match base {
            Ty::Tensor(_) => self.error(&field.member, message).suggest(name, TENSOR_FIELDS),
            Ty::List(_) | Ty::Optional(_) if is_method => {
                self.error(&field.member, message).label(format!("write `{name}()`"))
            }
            Ty::Optional(_) => return self.misuse(&field.base, base, message),
            _ if matches!(name, "value" | "values") => {
                self.error(&field.member, message).label("leave this out; only a tensor needs it")
            }
            _ => self.error(&field.member, message),
        };
        None
    }

    /// Reports a string that is compared with an enum which has no such value.
    pub(super) fn check_enum_value(&mut self, ty: &Ty, other: &Expr) -> Option<()> {
        let ty = if let Ty::Optional(inner) = ty { inner } else { ty };
        if let (Ty::Enum(values), Expr::Lit(literal)) = (ty, other)
            && let Lit::Str(text) = &literal.lit
            && values.iter().all(|value| *value.name != text.value())
        {
            self.error(text, format!("the enum has no value {:?}", text.value()))
                .suggest(&text.value(), values.iter().map(|value| &value.name));
            return None;
        }
        Some(())
    }
}

impl Typed {
    pub fn dtype(dtype: DType) -> Self {
        let variant = format_ident!("{}", dtype.variant());
        Self::new(Ty::DType, quote!(rt::Val::dtype(::opspec::DType::#variant)))
    }
}

/// Whether a tensor has this field.
pub(super) fn is_tensor_field(name: &str) -> bool {
    TENSOR_FIELDS.contains(&name)
}
