//! Literals, names and fields.

use quote::ToTokens;
use syn::{Expr as Syntax, ExprField, ExprPath, Lit, Member, ext::IdentExt};

use super::{checker::Checker, definitions::entry_type, elements::constant, place::Place};
use crate::{
    model::DType,
    source::Span,
    typed::{Builtin, Expr, Field, Kind, Ty},
};

impl Checker<'_, '_> {
    pub(super) fn literal(&mut self, literal: &Lit, negated: bool) -> Option<Expr> {
        let sign = if negated { "-" } else { "" };
        let in_map = self.is_in_map();
        let number = |ty| if in_map { Ty::Number } else { ty };
        let problem = match literal {
            _ if !literal.suffix().is_empty() && in_map => {
                "a number takes no suffix; the inputs decide the precision"
            }
            _ if !literal.suffix().is_empty() => {
                "a literal takes no suffix; write `2 * n` to multiply"
            }
            Lit::Int(int) => match format!("{sign}{}", int.base10_digits()).parse::<i128>() {
                Ok(value) if i64::try_from(value).is_ok() || in_map && value <= u64::MAX.into() => {
                    return Some(self.node(Kind::Int(value), [], number(Ty::Int)));
                }
                _ => "this does not fit in 64 bits",
            },
            Lit::Float(float) => match format!("{sign}{}", float.base10_digits()).parse::<f64>() {
                Ok(value) if value.is_finite() => {
                    return Some(self.node(Kind::Float(value), [], number(Ty::Float)));
                }
                _ => "this is too large for a float",
            },
            Lit::Bool(flag) => return Some(self.node(Kind::Bool(flag.value), [], Ty::Bool)),
            Lit::Str(text) => return Some(self.node(Kind::Text(text.value()), [], Ty::String)),
            _ => "strings are written in double quotes",
        };
        self.error(literal, problem);
        None
    }

    pub(super) fn path(&mut self, path: &ExprPath) -> Option<Expr> {
        if let Some(name) = path.path.get_ident().filter(|_| path.qself.is_none()) {
            return self.name(&name.unraw().to_string(), path);
        }
        match path.to_token_stream().to_string().replace(' ', "").as_str() {
            _ if self.is_in_map() => self.fail(path, "expected the name of an input or attribute"),
            "i64::MAX" => Some(self.node(Kind::Int(i64::MAX.into()), [], Ty::Int)),
            "i64::MIN" => Some(self.node(Kind::Int(i64::MIN.into()), [], Ty::Int)),
            _ => {
                self.error(path, "the only paths in rules are `i64::MAX` and `i64::MIN`")
                    .help("the value of an enum is a string, as in `mode == \"edge\"`");
                None
            }
        }
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.locals.iter().any(|(local, _)| *local.name == name) || self.scope.find(name).is_some()
    }

    fn name(&mut self, name: &str, node: &dyn ToTokens) -> Option<Expr> {
        if let Some((local, ty)) = self.locals.iter().rfind(|(local, _)| *local.name == name) {
            return Some(self.node(Kind::Local(local.clone()), [], ty.clone()));
        }
        if let Place::Map(version) = self.place {
            return self.element_name(name, node, version);
        }
        match (self.scope.find(name), DType::parse(name)) {
            (Some(index), _) => self.entry(index, self.here()),
            (None, Some(dtype)) => Some(self.dtype(dtype)),
            (None, None) if name == "None" => Some(self.absent()),
            (None, None) if let Some(value) = constant(name).filter(|_| self.is_in_formula()) => {
                Some(self.node(Kind::Float(value), [], Ty::Float))
            }
            (None, None) => {
                let tables = if let Place::Formula(setting) = self.place {
                    &setting.tables[..]
                } else {
                    &[]
                };
                if tables.iter().any(|table| *table.name == name) {
                    self.error(node, format!("only the elements of `{name}` can be read"))
                        .label(format!("write `{name}[i, j]` or `{name}.get(i, j)`"));
                    return None;
                }
                let locals = self.locals.iter().map(|(local, _)| local.name.as_str());
                let locals = locals.chain(tables.iter().map(|table| table.name.as_str()));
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
    fn entry(&mut self, index: usize, place: Span) -> Option<Expr> {
        self.library.used.insert(self.scope.name(index).span);
        let ty = entry_type(index, place, self.scope, self.library)?;
        self.uses.names.insert(index);
        self.uses.data |= self.scope.uses(index).is_some_and(|uses| uses.data);
        Some(self.node(Kind::Name(index), [], self.type_in_formula(index, ty)))
    }

    pub(super) fn dtype(&self, dtype: DType) -> Expr {
        self.node(Kind::DType(dtype), [], Ty::DType)
    }

    pub(super) fn absent(&self) -> Expr {
        self.node(Kind::Absent, [], Ty::Any.optional())
    }

    pub(super) fn field(&mut self, field: &ExprField) -> Option<Expr> {
        let base = self.expr(&field.base)?;
        let name = match &field.member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(index) => index.index.to_string(),
        };
        let (kind, ty) = match (&base.ty, name.as_str(), tensor_field(&name)) {
            (Ty::Pair(first, _), "0", _) => (Kind::Member(0), Ty::clone(first)),
            (Ty::Pair(_, second), "1", _) => (Kind::Member(1), Ty::clone(second)),
            (Ty::Tensor(element), _, Some(field)) => {
                let ty = match field {
                    Field::Shape => Ty::Int.list(),
                    Field::Rank | Field::Size => Ty::Int,
                    Field::DType => Ty::DType,
                    Field::Value => element.as_in_rules(),
                    Field::Values => element.as_in_rules().list(),
                };
                (Kind::Field(field), ty)
            }
            _ => return self.no_field(field, &base.ty, &name),
        };
        Some(self.node(kind, [base], ty))
    }

    fn no_field(&mut self, field: &ExprField, base: &Ty, name: &str) -> Option<Expr> {
        let message = format!("{base} has no field `{name}`");
        let is_method = Builtin::overloads(name, true).next().is_some();
        match base {
            Ty::Tensor(_) => self
                .error(&field.member, message)
                .suggest(name, Field::ALL.iter().map(|field| field.text())),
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
    pub(super) fn check_enum_value(&mut self, ty: &Ty, other: &Syntax) -> Option<()> {
        if let (Ty::Enum(values), Syntax::Lit(literal)) = (ty.present(), other)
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

/// The field of a tensor that has this name.
pub(super) fn tensor_field(name: &str) -> Option<Field> {
    Field::ALL.iter().copied().find(|field| field.text() == name)
}
