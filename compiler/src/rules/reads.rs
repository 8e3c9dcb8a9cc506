//! What a formula has beyond the rule language: elements at positions, and functions of those.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Expr as Syntax, ExprIndex, ExprMethodCall};

use super::{
    checker::Checker,
    lists::{splice, spliced},
    place::{Place, Setting, TableType},
};
use crate::{
    model::ranks_of,
    syntax::name_of,
    typed::{ElementFunction, Expr, Form, Kind, Source, Ty},
};

impl Checker<'_, '_> {
    /// The type of an entry of the scope, whose tensors hold what the setting says.
    pub(super) fn type_in_formula(&self, entry: usize, ty: Ty) -> Ty {
        let (Place::Formula(setting), Some(&Source::Input(input))) =
            (self.place, self.scope.source(entry))
        else {
            return ty;
        };
        let Some(version) = setting.version else { return ty };
        ty.replacing(&|part| {
            matches!(part, Ty::Tensor(_))
                .then(|| Ty::Tensor(setting.element_of(input, version).into()))
        })
    }

    /// The table that an expression names, unless something else has taken the name.
    fn table<'s>(&self, expr: &Syntax, setting: &'s Setting<'_>) -> Option<(usize, &'s TableType)> {
        let name = name_of(expr).filter(|name| !self.is_defined(name))?;
        setting.tables.iter().enumerate().find(|(_, table)| *table.name == name)
    }

    /// A tensor or a table, or else any other value.
    fn subject_of_read(&mut self, expr: &Syntax, setting: &Setting<'_>) -> Option<Expr> {
        match self.table(expr, setting) {
            Some((index, table)) if table.is_readable => {
                let table = self.node(Kind::Table(index), [], table.element.clone());
                Some(Expr { span: self.span(expr), ..table })
            }
            Some(_) => self.fail(expr, "a variadic output cannot be read"),
            None => self.expr(expr),
        }
    }

    /// `x[i, ..rest]`, which may also be an item or a slice of a list.
    pub(super) fn index_in_formula(
        &mut self,
        index: &ExprIndex,
        setting: &Setting<'_>,
    ) -> Option<Expr> {
        let subject = self.subject_of_read(&index.expr, setting)?;
        if let (Ty::Optional(_), Ty::Tensor(_)) = (&subject.ty, subject.ty.present()) {
            self.error(&index.expr, "this tensor may be absent")
                .label("write `.map_or(0, |x| x[i])`");
            return None;
        }
        if !is_tensor(&subject) {
            return self.index_into(Some(subject), index);
        }
        let parts = match &*index.index {
            Syntax::Array(list) => list.elems.iter().collect(),
            one => vec![one],
        };
        self.read_at(subject, &parts, index, false, setting)
    }

    /// `x.get(i, ..rest)`
    pub(super) fn get(&mut self, call: &ExprMethodCall, setting: &Setting<'_>) -> Option<Expr> {
        let subject = self.subject_of_read(&call.receiver, setting)?;
        if !is_tensor(&subject) {
            return self.misuse(
                &call.receiver,
                &subject.ty,
                format!("{} has no method `get`", subject.ty),
            );
        }
        self.read_at(subject, &Vec::from_iter(&call.args), call, true, setting)
    }

    fn read_at(
        &mut self,
        subject: Expr,
        parts: &[&Syntax],
        whole: &dyn ToTokens,
        optional: bool,
        setting: &Setting<'_>,
    ) -> Option<Expr> {
        let parts = parts.iter().map(|&part| match spliced(part) {
            Some(list) => self.expect(list, &Ty::Int.list()).map(splice),
            None => self.index_part(part),
        });
        let parts = parts.collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>()?;
        let singles = parts.iter().filter(|part| !matches!(part.kind, Kind::Splice)).count();
        if let Some(problem) = self.misread(&subject, singles, singles < parts.len(), setting) {
            return self.fail(whole, problem);
        }
        let element = match &subject.ty {
            Ty::Tensor(element) => element.as_element()?,
            element => element.clone(),
        };
        let args: Vec<_> = std::iter::once(subject).chain(parts).collect();
        Some(self.node(Kind::Read { optional }, args, element.optional_if(optional)))
    }

    fn index_part(&mut self, part: &Syntax) -> Option<Expr> {
        let value = self.expr(part)?;
        if let Ty::List(_) = value.ty {
            self.error(part, format!("an index is an int, found {}", value.ty))
                .label("put `..` before a list of indices");
            return None;
        }
        self.require(value, part, &Ty::Int)
    }

    /// What is plainly wrong with reading a tensor by so many indices.
    fn misread(
        &self,
        subject: &Expr,
        singles: usize,
        has_rest: bool,
        setting: &Setting<'_>,
    ) -> Option<String> {
        let entry = match subject.kind {
            Kind::Table(index) => {
                let TableType { name, ranks, .. } = &setting.tables[index];
                return TableType::misfit(name, ranks, singles, has_rest);
            }
            Kind::Name(entry) => entry,
            _ => return None,
        };
        let &Source::Input(index) = self.scope.source(entry)? else { return None };
        let input = &setting.version?.inputs[index];
        if input.shape_only {
            return Some(format!(
                "`{}` is `shape_only`, so its elements cannot be read",
                input.name
            ));
        }
        let misfits = input
            .patterns
            .iter()
            .map(|pattern| TableType::misfit(&input.name, &ranks_of(pattern), singles, has_rest));
        misfits.collect::<Option<Vec<_>>>()?.pop()
    }

    /// A size, or a list of them. The work of a formula does not follow from data unless it says so.
    pub(super) fn size(&mut self, expr: &Syntax, wanted: &Ty) -> Option<Expr> {
        let value = self.expr(expr)?;
        self.check_is_no_element(&value, expr)?;
        self.require(value, expr, wanted)
    }

    pub(super) fn check_is_no_element(&mut self, value: &Expr, written: &Syntax) -> Option<()> {
        if value.ty.parts().iter().any(|part| part.is_element()) {
            self.error(written, "an element is used as a size")
                .label("write `as int` if the size is to depend on data");
            return None;
        }
        Some(())
    }

    /// A function of elements. On ints and floats alone it means what it does in rules.
    pub(super) fn call_on_elements(
        &mut self,
        name: &Ident,
        function: &'static ElementFunction,
        arguments: &[&Syntax],
    ) -> Option<Expr> {
        let args = self.numbers(name, function, arguments)?;
        let given = args.iter().try_fold(Ty::Int, |ty, arg| ty.unify(&arg.ty))?;
        let real = given.unify(&Ty::Float)?;
        let (taken, result) = match (function.form, &given) {
            (Form::Real(_), _) => (real.clone(), real),
            (Form::Test, _) => (real, Ty::Bool),
            (Form::Round(_), Ty::Float) => (Ty::Float, Ty::Int),
            (_, Ty::Int) if function.name == "pow" => (Ty::Integer, Ty::Int),
            _ => (given.clone(), given),
        };
        let args: Vec<_> = args.into_iter().map(|arg| arg.widened(&taken)).collect();
        Some(self.node(Kind::ElementFunction(function), args, result))
    }
}

fn is_tensor(subject: &Expr) -> bool {
    matches!(subject.kind, Kind::Table(_)) || matches!(subject.ty, Ty::Tensor(_))
}
