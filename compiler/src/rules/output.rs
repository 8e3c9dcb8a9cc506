//! The type of an output: an expression for its element type, and one for each dim.

use syn::Expr as Syntax;

use super::{
    checker::Checker,
    lists::{splice, spliced},
    notation::{self, Notation, is_name},
    pattern::{find_element, report_element},
    progress::Checked,
};
use crate::{
    model::{Kinds, Version},
    source::{Span, Text},
    typed::{Element, Expr, Kind, Ty},
};

impl Checker<'_, '_> {
    /// Checks the text as an output's type. Its value is a pair: the element type and the dims.
    pub(super) fn output_type(
        mut self,
        version: &Version,
        is_bound: &dyn Fn(usize) -> bool,
    ) -> Option<Checked> {
        let span = self.text.span;
        let Notation { element, dims } = notation::split(&self.text, self.library.diagnostics)?;
        let dtype = self.element_type(element, version, is_bound);
        let dims = match dims {
            None => self.node(Kind::Unknown, [], Ty::Int.list()),
            Some(dims) => {
                let parts: Vec<_> = dims.into_iter().map(|dim| self.dim(dim)).collect();
                let parts = parts.into_iter().collect::<Option<Vec<_>>>()?;
                self.list(parts, Ty::Int)
            }
        };
        Some(self.finish(tensor_type(dtype?, dims, span)))
    }

    /// As [`output_type`](Self::output_type), for a type that is written for the reader. What is
    /// no rule in it is unknown.
    pub(super) fn described_type(mut self, version: &Version) -> Option<Checked> {
        let span = self.text.span;
        let Notation { element, dims } = notation::split(&self.text, self.library.diagnostics)?;
        let unknown = |ty| Expr { kind: Kind::Unknown, args: Vec::new(), ty, span };
        let dtype = self.quietly(|this| this.element_type(element, version, &|_| true));
        let part = |dim: Text| {
            let one = (!dim.starts_with("..")).then(|| unknown(Ty::Int));
            self.quietly(|this| this.dim(dim)).or(one)
        };
        let dims = match dims.and_then(|dims| dims.into_iter().map(part).collect()) {
            Some(parts) => self.list(parts, Ty::Int),
            None => unknown(Ty::Int.list()),
        };
        Some(self.finish(tensor_type(dtype.unwrap_or_else(|| unknown(Ty::DType)), dims, span)))
    }

    /// Checks the text as the `values` of an output.
    pub(super) fn elements(mut self, kinds: Kinds) -> Option<Checked> {
        let tree = self.parse(self.text.clone())?;
        let values = self.expr(&tree)?;
        if is_whole(&values.ty, kinds) {
            return Some(self.finish(values));
        }
        if kinds != Kinds::TENSOR {
            let wanted =
                if kinds.has_sequence() { "a tensor or a list of them" } else { "a tensor" };
            self.error(&tree, format!("`values` needs {wanted}, found {}", values.ty));
            return None;
        }
        if ![Ty::Float, Ty::Bool].into_iter().any(|item| values.ty.fits(&item.list().optional())) {
            self.error(
                &tree,
                format!("`values` needs a list of numbers or bools, found {}", values.ty),
            );
            return None;
        }
        Some(self.finish(values))
    }

    fn element_type(
        &mut self,
        element: Text,
        version: &Version,
        is_bound: &dyn Fn(usize) -> bool,
    ) -> Option<Expr> {
        let span = element.span;
        let leaf = |kind| Some(Expr { kind, args: Vec::new(), ty: Ty::DType, span });
        match find_element(&element, version) {
            Some(Element::Fixed(dtype)) => leaf(Kind::DType(dtype)),
            Some(Element::Variable(index)) => {
                let declaration = version.types[index].name.span;
                self.library.used.insert(declaration);
                if !is_bound(index) {
                    let message = format!("nothing says which element type `{element}` is");
                    (self.library.diagnostics.error(element.span, message))
                        .related(declaration, "it may be any of several")
                        .help(format!("use it in an input's type, or give a `dtype` attribute `binds: {element}`"));
                    return None;
                }
                leaf(Kind::TypeVariable(index))
            }
            None if element.as_str() == "?" => leaf(Kind::Unknown),
            None if is_name(&element) && !self.is_defined(&element) => {
                report_element(&element, version, self.library.diagnostics)
            }
            None => self.parse(element).and_then(|rule| self.expect(&rule, &Ty::DType)),
        }
    }

    fn dim(&mut self, dim: Text) -> Option<Expr> {
        let tree = match dim.as_str() {
            "?" => return Some(Expr { span: dim.span, ..self.node(Kind::Unknown, [], Ty::Int) }),
            ".." => {
                (self
                    .library
                    .diagnostics
                    .error(dim.span, "`..` does not say which dims these are"))
                .label("name them, as in `..batch`, here and in an input's type")
                .help("an output of unknown rank is `T[*]`");
                return None;
            }
            _ => self.parse(dim)?,
        };
        if let Some(list) = spliced(&tree) {
            return self.expect(list, &Ty::Int.list()).map(splice);
        }
        if let Syntax::Range(range) = &tree {
            let (ends, closed) = self.ends(range)?;
            return Some(self.node(Kind::Between { closed }, ends, Ty::Int));
        }
        let size = self.expr(&tree)?;
        match &size.ty {
            Ty::Int | Ty::Any => return Some(size),
            ty @ Ty::List(_) => {
                self.error(&tree, format!("a dim is an int, found {ty}"))
                    .label("put `..` before it to splice its items");
            }
            ty => self.mismatch(&tree, ty, &Ty::Int),
        }
        None
    }
}

/// Whether `values` of this type give an output itself, and not its elements.
pub(super) fn is_whole(values: &Ty, kinds: Kinds) -> bool {
    let tensor = Ty::tensor(&[]);
    match values {
        Ty::Optional(value) => matches!(**value, Ty::Tensor(_)),
        Ty::List(_) => kinds.has_sequence() && values.fits(&tensor.list()),
        _ => matches!(values, Ty::Tensor(_)),
    }
}

fn tensor_type(dtype: Expr, dims: Expr, span: Span) -> Expr {
    let ty = Ty::Pair(Ty::DType.into(), Ty::Int.list().into());
    Expr { kind: Kind::Pair, args: vec![dtype, Expr { span, ..dims }], ty, span }
}
