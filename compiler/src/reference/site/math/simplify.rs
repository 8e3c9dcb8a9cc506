//! Rules as they stand in one version. Versions share their rules, which therefore ask about
//! arguments that a version lacks.

use crate::model::{Literal, Version};
use crate::typed::{Binary, Binding, CheckedVersion, Expr, Kind, Source};

/// What the arguments that a version lacks read as.
#[derive(Default)]
pub(in super::super) struct Fixed(Vec<Option<Kind>>);

impl Fixed {
    pub fn new(version: &Version, checked: &CheckedVersion) -> Self {
        let values = checked.definitions.iter().map(|definition| match definition.source {
            Source::Input(at) => {
                let input = &version.inputs[at];
                (!input.present
                    && !input.variadic
                    && input.or_attr.is_none()
                    && input.default.is_none())
                .then_some(Kind::Absent)
            }
            Source::Attr(at) if !version.attrs[at].present => match &version.attrs[at].default {
                None => Some(Kind::Absent),
                Some(Literal::Int(int)) => Some(Kind::Int((*int).into())),
                Some(Literal::Float(float)) => Some(Kind::Float(*float)),
                Some(Literal::Bool(flag)) => Some(Kind::Bool(*flag)),
                Some(Literal::String(text)) => Some(Kind::Text(text.clone())),
                Some(Literal::DType(dtype)) => Some(Kind::DType(*dtype)),
                Some(_) => None,
            },
            _ => None,
        });
        Self(values.collect())
    }

    /// Whether a check cannot fail in this version.
    pub fn settles(&self, check: &Expr) -> bool {
        matches!(self.simplified(check).kind, Kind::Bool(true))
    }

    /// The expression without the choices that this version has made, and without what only
    /// guides inference.
    pub fn simplified(&self, expr: &Expr) -> Expr {
        let mut args: Vec<_> = expr.args.iter().map(|arg| self.simplified(arg)).collect();
        let kinds: Vec<_> = args.iter().map(|arg| &arg.kind).collect();
        let leaf = |kind| Expr { kind, args: vec![], ty: expr.ty.clone(), span: expr.span };
        let kept = match (&expr.kind, kinds.as_slice()) {
            (Kind::Name(at), _) => match self.0.get(*at) {
                Some(Some(kind)) => return leaf(kind.clone()),
                _ => None,
            },
            (Kind::Widen, _) => Some(0),
            (Kind::Closure(bindings), _) if bindings.is_empty() => Some(0),
            (Kind::Not, [Kind::Bool(flag)]) => return leaf(Kind::Bool(!flag)),
            (Kind::If, [Kind::Bool(true), ..]) => Some(1),
            (Kind::If, [Kind::Bool(false), ..]) | (Kind::IfPresent(_), [Kind::Absent, ..]) => {
                Some(2)
            }
            (Kind::Binary(op @ (Binary::And | Binary::Or)), [left, right]) => {
                let decides = *op == Binary::Or;
                match (left, right) {
                    (Kind::Bool(flag), _) => Some(usize::from(*flag != decides)),
                    (_, Kind::Bool(flag)) => Some(usize::from(*flag == decides)),
                    _ => None,
                }
            }
            (Kind::Binary(op @ (Binary::Eq | Binary::Ne)), [left, right]) => {
                match equal(left, right) {
                    Some(is_equal) => return leaf(Kind::Bool(is_equal == (*op == Binary::Eq))),
                    None => None,
                }
            }
            (Kind::Builtin(builtin), [first, ..]) => match (builtin.name, first) {
                ("presume" | "usually", _) => Some(0),
                ("unwrap_or" | "map_or", Kind::Absent) => Some(1),
                ("is_none" | "is_none_or", Kind::Absent) => return leaf(Kind::Bool(true)),
                ("is_some" | "is_some_and", Kind::Absent) => return leaf(Kind::Bool(false)),
                _ => None,
            },
            _ => None,
        };
        match (kept, &expr.kind) {
            (Some(at), _) => args.swap_remove(at),
            (None, Kind::Block(bindings)) => {
                with_terms_in_place(bindings, Expr { args, ..leaf(Kind::Absent) })
            }
            (None, kind) => Expr { args, ..leaf(kind.clone()) },
        }
    }
}

fn equal(left: &Kind, right: &Kind) -> Option<bool> {
    match (left, right) {
        (Kind::Int(left), Kind::Int(right)) => Some(left == right),
        (Kind::Text(left), Kind::Text(right)) => Some(left == right),
        _ => None,
    }
}

/// A block in which each list of terms that is named only to be summed stands under its sum.
fn with_terms_in_place(bindings: &[Binding], mut block: Expr) -> Expr {
    let mut kept = Vec::new();
    for binding in bindings {
        let at = kept.len();
        let is_named = |expr: &Expr| match (binding, &expr.kind) {
            (Binding::Name(bound), Kind::Local(local)) => bound.id == local.id,
            _ => false,
        };
        let is_reduced = |expr: &Expr| is_reduction(expr) && is_named(&expr.args[0]);
        let is_map = matches!(block.args[at].kind, Kind::Builtin(b) if b.name == "map");
        if is_map
            && block.walk().filter(|e| is_named(e)).count() == 1
            && block.walk().any(is_reduced)
        {
            let terms = block.args.remove(at);
            replace(&mut block, &is_named, &terms);
        } else {
            kept.push(binding.clone());
        }
    }
    Expr { kind: Kind::Block(kept), ..block }
}

fn is_reduction(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Builtin(builtin)
        if builtin.is_method() && matches!(builtin.name, "sum" | "product" | "min" | "max" | "argmin" | "argmax"))
}

fn replace(expr: &mut Expr, is_wanted: &impl Fn(&Expr) -> bool, by: &Expr) {
    if is_wanted(expr) {
        *expr = by.clone();
    } else {
        expr.args.iter_mut().for_each(|arg| replace(arg, is_wanted, by));
    }
}
