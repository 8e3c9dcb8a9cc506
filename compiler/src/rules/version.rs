//! Checking one version of an op, and putting its rules in the order in which they run.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{
    body::{self, Bodies},
    checker::{Checker, Rule, Typed},
    library::Library,
    message::{self, Message},
    notation,
    pattern::{Bound, Element, Pattern, Patterns, find_element, report_element},
    scope::{Evaluated, Scope},
    ty::Ty,
};
use crate::{
    map::{self, Map},
    model::{Constraint, Infer, Kernel, Op, Output, Version, element_of},
    source::{Text, one_line},
};

/// A version of an op whose rules are sound.
pub(crate) struct CheckedVersion {
    /// One for each input.
    pub patterns: Vec<Pattern>,
    /// The names that the patterns bind.
    pub pattern_names: Vec<String>,
    /// The body of a function of `cx`.
    pub rules: TokenStream,
    pub map: Option<Map>,
    pub bodies: Bodies,
}

pub(super) struct VersionChecker<'a> {
    version: &'a Version,
    pub scope: Scope,
    /// The entries of the scope that a kernel may receive: the names in patterns, and the `let`s.
    pub offered: Vec<usize>,
    patterns: Vec<Option<Pattern>>,
    pattern_names: Vec<String>,
    evaluated: Evaluated,
    rules: TokenStream,
    map: Option<Map>,
    bodies: Bodies,
}

impl<'a> VersionChecker<'a> {
    /// Checks all of the version. Gives nothing if its signature is too broken to go on.
    pub fn check(op: &Op, version: &'a Version, library: &mut Library<'_>) -> Option<Self> {
        if library.is_past_limit() {
            return None;
        }
        let mut reader = Patterns {
            version,
            diagnostics: library.diagnostics,
            names: vec![],
            incomplete: false,
        };
        let inputs = version.inputs.iter().enumerate();
        let patterns =
            inputs.map(|(index, input)| reader.input(input, op.may_lack_input(index))).collect();
        let Patterns { names, incomplete: false, .. } = reader else { return None };
        let (scope, offered, evaluated, rules, map, bodies) = Default::default();
        let mut this = Self {
            version,
            scope,
            offered,
            patterns,
            pattern_names: names.iter().map(|bound| bound.name.to_string()).collect(),
            evaluated,
            rules,
            map,
            bodies,
        };
        this.declare(op, &names, library);
        for &index in &this.offered {
            this.scope.rule(index, this.scope.name(index).span, library);
        }
        for constraint in &version.constraints {
            this.constraint(constraint, library);
        }
        for (index, output) in
            version.outputs.iter().enumerate().filter(|(_, output)| output.present)
        {
            match version.infer {
                Infer::Rules => this.output(index, output, library),
                Infer::Rust => this.described_output(output, library),
            };
        }
        this.check_axes(library);
        super::fit::check(version, library.diagnostics);
        this.kernel(library);
        this.bodies = body::check(op, version, &mut this.scope, library);
        Some(this)
    }

    /// Later names take over from earlier ones.
    fn declare(&mut self, op: &Op, names: &[Bound], library: &mut Library<'_>) {
        let version = self.version;
        for (index, variable) in version.types.iter().enumerate() {
            self.scope.declare(&variable.name, Some(Ty::DType), quote!(cx.type_variable(#index)));
            if self.binds(index, true) {
                library.used.insert(variable.name.span);
            }
        }
        for (index, attr) in version.attrs.iter().enumerate() {
            let ty = Ty::of_attr(attr).optional_if(op.may_lack_attr(index));
            self.scope.declare(&attr.name, Some(ty), quote!(cx.attr(#index)));
        }
        for (index, input) in version.inputs.iter().enumerate() {
            let ty = self.patterns[index].as_ref().map(|_| match input.variadic {
                true => input_type(op, version, index).list(),
                false => input_type(op, version, index).optional_if(op.may_lack_input(index)),
            });
            self.scope.declare(&input.name, ty, quote!(cx.input(#index)));
        }
        for (index, Bound { name, is_list, optional }) in names.iter().enumerate() {
            let ty = Ty::Int.list_if(*is_list).optional_if(*optional);
            self.offered.push(self.scope.declare(name, Some(ty), quote!(cx.name(#index))));
        }
        for binding in &version.lets {
            self.offered.push(self.scope.declare_let(&binding.name, &binding.rule));
        }
    }

    /// Whether an input or attribute has the type variable at this index. A `mixed` input leaves it
    /// open, and so counts only as a `mention`.
    fn binds(&self, variable: usize, mention: bool) -> bool {
        let Version { inputs, attrs, types, .. } = self.version;
        attrs.iter().any(|attr| attr.binds.as_ref() == Some(&types[variable].name))
            || inputs.iter().zip(&self.patterns).any(|(input, pattern)| {
                pattern.as_ref().is_none_or(|pattern| {
                    pattern.element == Element::Variable(variable)
                        && (mention || input.present && !input.mixed)
                })
            })
    }

    fn rule(
        &mut self,
        text: &Text,
        wanted: Option<&Ty>,
        library: &mut Library<'_>,
    ) -> Option<Rule> {
        Checker::new(library, &mut self.scope, text).check(wanted)
    }

    /// A block with a rule's value. What it evaluates is not kept for the code after it.
    fn isolated(&self, rule: &Rule, library: &mut Library<'_>) -> TokenStream {
        let (statements, value) =
            (self.scope.statements(rule, &mut self.evaluated.clone(), library), &rule.value);
        quote!({ #statements #value })
    }

    fn constraint(&mut self, constraint: &Constraint, library: &mut Library<'_>) -> Option<()> {
        let mut checker = Checker::new(library, &mut self.scope, &constraint.check);
        checker.in_constraint = true;
        let rule = checker.check(Some(&Ty::Bool));
        let text = one_line(&constraint.check);
        let Message { pieces, rules } = match &constraint.message {
            Some(message) => message::parse(message, library.diagnostics)?,
            None => Message { pieces: vec![format!("`{text}` does not hold")], rules: vec![] },
        };
        let shown: Vec<_> = rules.iter().map(|rule| self.rule(rule, None, library)).collect();
        let (rule, shown) = (rule?, shown.into_iter().collect::<Option<Vec<_>>>()?);

        let (statements, holds) =
            (self.scope.statements(&rule, &mut self.evaluated, library), &rule.value);
        let shown: Vec<_> = shown.iter().map(|rule| self.shown(rule, library)).collect();
        let id = match constraint.id.as_ref().map(|id| id.as_str()) {
            Some(id) => quote!(Some(#id)),
            None => quote!(None),
        };
        self.rules.extend(quote! {
            #statements
            if !cx.check(#holds, #text) {
                let shown = [#(#shown),*];
                return cx.reject(#id, &[#(#pieces),*], &shown);
            }
        });
        Some(())
    }

    fn shown(&self, rule: &Rule, library: &mut Library<'_>) -> TokenStream {
        if rule.statements.is_empty() && rule.uses.names.is_subset(&self.evaluated) {
            return rule.value.clone();
        }
        let block = self.isolated(rule, library);
        quote!(cx.for_message(&mut |cx| #block))
    }

    fn output(&mut self, index: usize, output: &Output, library: &mut Library<'_>) -> Option<()> {
        let version = self.version;
        let items = match &output.each {
            Some((name, list)) => Some((name, self.each(list, library)?)),
            None => None,
        };
        let bound: Vec<_> = (0..version.types.len())
            .map(|variable| {
                self.binds(variable, false) || version.types[variable].domain.len() == 1
            })
            .collect();
        let mut member_rule = |text: &Text, check: &dyn Fn(Checker<'_, '_>) -> Option<Rule>| {
            let mut checker = Checker::new(library, &mut self.scope, text);
            if let Some((name, (_, item))) = &items {
                checker.bind_local(name, Typed::new(item.clone(), quote!(item)));
            }
            check(checker)
        };
        let ty = member_rule(&output.ty, &|checker| {
            checker.output_type(version, &|variable| bound[variable])
        });
        let values =
            output.values.as_ref().map(|text| member_rule(text, &|checker| checker.elements()));
        let ty = ty?;

        // What only an optional output needs is evaluated only when that is asked for.
        let before = self.evaluated.clone();
        let mut code = items.as_ref().map_or_else(TokenStream::new, |(_, (list, _))| {
            self.scope.statements(list, &mut self.evaluated, library)
        });
        code.extend(self.scope.evaluate(&ty.uses.names, &mut self.evaluated, library));
        let Rule { statements, value, .. } = &ty;
        let mut member = quote!(#statements cx.output(#index, #value););
        if let Some(values) = values {
            let always = matches!(version.kernel.as_deref(), Some(Kernel::Values));
            let values = self.isolated(&values?, library);
            member.extend(quote!(if cx.wants_values(#always) { let values = #values; cx.output_values(values); }));
        }
        code.extend(match (output.variadic, items) {
            (false, _) => member,
            (true, items) => {
                let items = items.map_or(quote!(rt::Val::Unknown), |(_, (list, _))| list.value);
                quote!(cx.each_output(#items, &mut |cx, item| { #member });)
            }
        });
        if output.optional {
            self.evaluated = before;
            code = quote!(if cx.wants_output() { #code });
        }
        self.rules.extend(code);
        Some(())
    }

    /// A wrong axis fails inference, even if only the kernel uses it.
    fn check_axes(&mut self, library: &mut Library<'_>) {
        let wrapping = self.offered.iter().copied().filter(|&index| self.scope.wraps_axis(index));
        self.rules.extend(self.scope.evaluate(&wrapping.collect(), &mut self.evaluated, library));
    }

    /// The list of an `each`, and the type of its items.
    fn each(&mut self, text: &Text, library: &mut Library<'_>) -> Option<(Rule, Ty)> {
        let list = self.rule(text, None, library)?;
        let Ty::List(item) = &list.ty else {
            library.diagnostics.error(text.span, format!("`each` needs a list, found {}", list.ty));
            return None;
        };
        let item = item.settled();
        Some((list, item))
    }

    /// With `infer: rust`, the dims of an output are there for the reader.
    fn described_output(&mut self, output: &Output, library: &mut Library<'_>) -> Option<()> {
        let element = notation::split(&output.ty, library.diagnostics)?.element;
        match find_element(&element, self.version) {
            Some(Element::Variable(index)) => {
                _ = library.used.insert(self.version.types[index].name.span)
            }
            None if notation::is_name(&element) => {
                report_element(&element, self.version, library.diagnostics)?
            }
            _ => {}
        }
        Some(())
    }

    fn kernel(&mut self, library: &mut Library<'_>) -> Option<()> {
        match self.version.kernel.as_deref()? {
            Kernel::Map(expr) if !self.patterns.contains(&None) => {
                self.map = map::compile(expr, self.version, library.diagnostics);
            }
            Kernel::Permute { axes, shape } => {
                let ints = Ty::Int.list();
                let axes = self.rule(axes, Some(&ints), library);
                let shape = match shape {
                    Some(shape) => self
                        .rule(shape, Some(&ints), library)
                        .map(|rule| self.isolated(&rule, library))?,
                    None => Typed::absent().atom,
                };
                let axes = self.isolated(&axes?, library);
                self.rules.extend(quote!(if cx.wants_exports() { let exports = [#shape, #axes]; cx.export(&exports); }));
            }
            _ => {}
        }
        Some(())
    }

    /// Ends the rules by handing the named values to a `rust` kernel.
    pub fn finish(mut self, exports: &[&str], library: &mut Library<'_>) -> Option<CheckedVersion> {
        if matches!(self.version.kernel.as_deref(), Some(Kernel::Rust)) && !exports.is_empty() {
            let entries =
                exports.iter().map(|name| self.scope.find(name)).collect::<Option<Vec<_>>>()?;
            let statements = self.scope.evaluate(
                &BTreeSet::from_iter(entries.clone()),
                &mut self.evaluated,
                library,
            );
            let values =
                entries.iter().map(|&entry| self.scope.variable(entry).into_token_stream());
            self.rules
                .extend(quote!(if cx.wants_exports() { #statements cx.export(&[#(#values),*]); }));
        }
        let patterns = self.patterns.into_iter().collect::<Option<_>>()?;
        Some(CheckedVersion {
            patterns,
            pattern_names: self.pattern_names,
            rules: self.rules,
            map: self.map,
            bodies: self.bodies,
        })
    }
}

/// The type of one tensor of an input. A version that lacks the input takes it from one that has it.
fn input_type(op: &Op, version: &Version, index: usize) -> Ty {
    let mut versions = std::iter::once(version).chain(&op.versions);
    let version = versions.find(|version| version.inputs[index].present).unwrap_or(version);
    match find_element(element_of(&version.inputs[index].patterns[0]), version) {
        Some(Element::Fixed(dtype)) => Ty::tensor(&[dtype]),
        Some(Element::Variable(variable)) => Ty::tensor(&version.types[variable].domain),
        None => Ty::tensor(&[]),
    }
}
