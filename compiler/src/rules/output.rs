//! The type of an output: an expression for its element type, and one for each dim.

use quote::quote;
use syn::Expr;

use super::{
    checker::{Checker, Rule, Typed},
    lists::{Part, spliced},
    notation::{self, Notation, is_name},
    pattern::{Element, find_element, report_element},
    ty::Ty,
};
use crate::{model::Version, source::Text};

impl Checker<'_, '_> {
    /// Checks the text as an output's type. The rule's value is two arguments: dtype and dims.
    pub(super) fn output_type(
        mut self,
        version: &Version,
        is_bound: &dyn Fn(usize) -> bool,
    ) -> Option<Rule> {
        let Notation { element, dims } = notation::split(&self.text, self.library.diagnostics)?;
        let dtype = self.element_type(element, version, is_bound);
        let dims = match dims {
            None => unknown(),
            Some(dims) => {
                let parts: Vec<_> = dims.into_iter().map(|dim| self.dim(dim)).collect();
                let parts = parts.into_iter().collect::<Option<Vec<_>>>()?;
                self.join_parts(Ty::Int.list(), &parts)
            }
        };
        let dtype = dtype?;
        Some(self.finish(Typed::new(Ty::Any, quote!(#dtype, #dims))))
    }

    /// Checks the text as the `values` of an output.
    pub(super) fn elements(mut self) -> Option<Rule> {
        let tree = self.parse(self.text.clone())?;
        let values = self.expr(&tree)?;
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
    ) -> Option<Typed> {
        match find_element(&element, version) {
            Some(Element::Fixed(dtype)) => Some(Typed::dtype(dtype)),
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
                Some(self.call(Ty::DType, "type_variable", &[&index]))
            }
            None if element.as_str() == "?" => Some(unknown()),
            None if is_name(&element) && !self.is_defined(&element) => {
                report_element(&element, version, self.library.diagnostics)
            }
            None => self.parse(element).and_then(|rule| self.expect(&rule, &Ty::DType)),
        }
    }

    fn dim(&mut self, dim: Text) -> Option<Part> {
        let tree = match dim.as_str() {
            "?" => return Some(Part::Item(Typed::new(Ty::Int, quote!(rt::Val::any_size())))),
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
            return self.expect(list, &Ty::Int.list()).map(Part::Splice);
        }
        if let Expr::Range(range) = &tree {
            let ((low, end), one) = (self.ends(range)?, Typed::int(1));
            let high = self.call(Ty::Int, "sub", &[&end, &one]);
            return Some(Part::Item(self.call(Ty::Int, "between", &[&low, &high])));
        }
        let size = self.expr(&tree)?;
        match &size.ty {
            Ty::Int | Ty::Any => return Some(Part::Item(size)),
            ty @ Ty::List(_) => {
                self.error(&tree, format!("a dim is an int, found {ty}"))
                    .label("put `..` before it to splice its items");
            }
            ty => self.mismatch(&tree, ty, &Ty::Int),
        }
        None
    }
}

fn unknown() -> Typed {
    Typed::new(Ty::Any, quote!(rt::Val::Unknown))
}
