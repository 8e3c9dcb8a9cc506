//! Checking one version of an op, and putting its rules in the order in which they run.

use std::collections::HashSet;

use super::{
    body,
    checker::Checker,
    definitions::entry_type,
    fit, formula,
    library::Library,
    map,
    message::{self, Message},
    notation,
    output::is_whole,
    pattern::{Bound, Patterns, find_element, report_element},
    place::Place,
    progress::Checked,
    scope::{Evaluated, Scope},
};
use crate::{
    model::{Constraint, EnumValue, Infer, Kernel, Kinds, Op, Output, Version, element_of},
    source::{Span, Text, one_line},
    typed::{self, CheckedVersion, Element, Expr, Kind, Pattern, Rule, Source, Ty},
};

pub(super) struct VersionChecker<'a> {
    version: &'a Version,
    pub scope: Scope,
    /// The entries of the scope that a kernel may receive: the names in patterns, and the `let`s.
    pub offered: Vec<usize>,
    patterns: Vec<Option<Pattern>>,
    evaluated: Evaluated,
    /// All but the patterns and the definitions.
    checked: CheckedVersion,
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
        let (scope, offered, evaluated) = Default::default();
        let pattern_names = names.iter().map(|bound| bound.name.to_string()).collect();
        let checked = CheckedVersion { pattern_names, ..Default::default() };
        let mut this = Self { version, scope, offered, patterns, evaluated, checked };
        this.declare(op, &names, library);
        for &index in &this.offered {
            entry_type(index, this.scope.name(index).span, &mut this.scope, library);
        }
        for constraint in &version.constraints {
            this.constraint(constraint, library);
        }
        for (index, output) in
            version.outputs.iter().enumerate().filter(|(_, output)| output.present)
        {
            match version.infer {
                Infer::Rules => this.output(index, output, library),
                Infer::Rust | Infer::Body => this.described_output(index, output, library),
            };
        }
        this.check_axes(library);
        fit::check(version, library.diagnostics);
        this.checked.kernel = this.kernel(op, library).unwrap_or_default();
        let cost = version.cost.as_ref().and_then(|cost| this.rule(cost, Some(&Ty::Int), library));
        this.checked.cost = cost.map(|cost| this.isolated(cost, library));
        this.checked.lowerings = body::lowerings(op, version, &mut this.scope, library);
        Some(this)
    }

    /// Later names take over from earlier ones.
    fn declare(&mut self, op: &Op, names: &[Bound], library: &mut Library<'_>) {
        let version = self.version;
        for (index, variable) in version.types.iter().enumerate() {
            self.scope.declare(&variable.name, Some(Ty::DType), Source::TypeVariable(index));
            if self.binds(index, true) {
                library.used.insert(variable.name.span);
            }
        }
        for (index, attr) in version.attrs.iter().enumerate() {
            let ty = Ty::of_attr(attr).optional_if(op.may_lack_attr(index));
            self.scope.declare(&attr.name, Some(ty), Source::Attr(index));
        }
        for (index, input) in version.inputs.iter().enumerate() {
            let ty = self.patterns[index].as_ref().map(|_| match input.variadic {
                true => input_type(op, version, index).list(),
                false => input_type(op, version, index).optional_if(op.may_lack_input(index)),
            });
            self.scope.declare(&input.name, ty, Source::Input(index));
        }
        for (index, Bound { name, is_list, optional }) in names.iter().enumerate() {
            let ty = Ty::Int.list_if(*is_list).optional_if(*optional);
            self.offered.push(self.scope.declare(name, Some(ty), Source::Dim(index)));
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
    ) -> Option<Checked> {
        Checker::new(library, &mut self.scope, text).check(wanted)
    }

    /// An expression as the next rule to run.
    fn schedule(&mut self, checked: Checked, library: &mut Library<'_>) -> Rule {
        self.scope.schedule(checked, &mut self.evaluated, library)
    }

    /// Likewise, for a rule that may not run, so that those after it cannot count on what it needs.
    fn isolated(&self, checked: Checked, library: &mut Library<'_>) -> Rule {
        self.scope.schedule(checked, &mut self.evaluated.clone(), library)
    }

    fn constraint(&mut self, constraint: &Constraint, library: &mut Library<'_>) -> Option<()> {
        let checker = Checker::new(library, &mut self.scope, &constraint.check);
        let rule = checker.at(Place::Constraint).check(Some(&Ty::Bool));
        let text = one_line(&constraint.check);
        let Message { pieces, rules } = match &constraint.message {
            Some(message) => message::parse(message, library.diagnostics)?,
            None => Message { pieces: vec![format!("`{text}` does not hold")], rules: vec![] },
        };
        let shown: Vec<_> = rules.iter().map(|rule| self.rule(rule, None, library)).collect();
        let (rule, shown) = (rule?, shown.into_iter().collect::<Option<Vec<_>>>()?);
        let check = self.schedule(rule, library);
        let shown = shown.into_iter().map(|shown| self.isolated(shown, library)).collect();
        let id = constraint.id.as_ref().map(Text::to_string);
        self.checked.constraints.push(typed::Constraint { id, text, check, pieces, shown });
        Some(())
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
        let mut member_rule = |text: &Text, check: &dyn Fn(Checker<'_, '_>) -> Option<Checked>| {
            let mut checker = Checker::new(library, &mut self.scope, text);
            if let Some((name, (_, item))) = &items {
                checker.bind_local(Text::clone(name), item.clone());
            }
            check(checker)
        };
        let kinds = output.kinds();
        let values = output.values.as_ref();
        let values = values.map(|text| member_rule(text, &|checker| checker.elements(kinds)));
        // A value that is given whole brings its own element type.
        let whole = values.as_ref().and_then(Option::as_ref);
        let whole = whole.filter(|values| is_whole(&values.expr.ty, kinds)).map(|_| kinds);
        let may_be_open = whole.is_some() || kinds != Kinds::TENSOR;
        let ty = member_rule(&output.ty, &|checker| {
            checker.output_type(version, &|variable| bound[variable] || may_be_open)
        });
        let ty = ty?;

        // What only an optional output needs is evaluated only when that is asked for.
        let before = self.evaluated.clone();
        let each = items.map(|(_, (list, _))| self.schedule(list, library));
        let ty = self.schedule(ty, library);
        let values = match values {
            Some(values) => Some(self.isolated(values?, library)),
            None => None,
        };
        let &Output { optional, variadic, .. } = output;
        if optional {
            self.evaluated = before;
        }
        self.checked.outputs.push(typed::Output {
            index,
            optional,
            variadic,
            each,
            ty,
            values,
            whole,
        });
        Some(())
    }

    /// A wrong axis fails inference, even if only the kernel uses it.
    fn check_axes(&mut self, library: &mut Library<'_>) {
        let wraps = |&index: &usize| self.scope.uses(index).is_some_and(|uses| uses.axis);
        let wrapping = self.offered.iter().copied().filter(wraps);
        self.checked.axis_checks = self.scope.evaluate(wrapping, &mut self.evaluated, library);
    }

    /// The list of an `each`, and the type of its items.
    fn each(&mut self, text: &Text, library: &mut Library<'_>) -> Option<(Checked, Ty)> {
        let list = self.rule(text, None, library)?;
        let Ty::List(item) = &list.expr.ty else {
            library
                .diagnostics
                .error(text.span, format!("`each` needs a list, found {}", list.expr.ty));
            return None;
        };
        let item = item.settled();
        Some((list, item))
    }

    /// With `infer: rust` or `body`, the dims of an output need not be rules.
    fn described_output(
        &mut self,
        index: usize,
        output: &Output,
        library: &mut Library<'_>,
    ) -> Option<()> {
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
        let ty = Checker::new(library, &mut self.scope, &output.ty).described_type(self.version)?;
        let (ty, &Output { optional, variadic, .. }) = (self.isolated(ty, library), output);
        // Of any value but a tensor, the type says too little.
        let whole = Some(output.kinds()).filter(|&kinds| kinds != Kinds::TENSOR);
        let described =
            typed::Output { index, optional, variadic, each: None, ty, values: None, whole };
        match self.version.infer {
            Infer::Body => self.checked.outputs.push(described),
            _ => self.checked.described_outputs.push(described),
        }
        Some(())
    }

    fn kernel(&mut self, op: &Op, library: &mut Library<'_>) -> Option<typed::Kernel> {
        let version = self.version;
        Some(match version.kernel.as_deref()? {
            Kernel::View => typed::Kernel::View,
            Kernel::Values => typed::Kernel::Values,
            Kernel::Rust => typed::Kernel::Rust,
            Kernel::Map(_) | Kernel::Formula(_) if self.patterns.contains(&None) => return None,
            Kernel::Formula(entries) => {
                let span = version.kernel.as_ref()?.span;
                typed::Kernel::Formula(formula::check(
                    entries,
                    span,
                    version,
                    &mut self.scope,
                    library,
                )?)
            }
            Kernel::Map(text) => {
                typed::Kernel::Map(map::check(text, version, &mut self.scope, library)?)
            }
            Kernel::Body(node) => {
                typed::Kernel::Body(body::cases(node, op, version, None, &mut self.scope, library)?)
            }
            Kernel::Permute { axes, shape } => {
                let ints = Ty::Int.list();
                let axes = self.rule(axes, Some(&ints), library);
                let shape = match shape {
                    Some(shape) => Some(self.rule(shape, Some(&ints), library)?),
                    None => None,
                };
                let shape = shape.map(|shape| self.isolated(shape, library));
                typed::Kernel::Permute { axes: self.isolated(axes?, library), shape }
            }
        })
    }

    /// Ends the rules by handing the named values to the kernel, and to a host that asks.
    pub fn finish(
        mut self,
        exports: &[(Text, Ty)],
        library: &mut Library<'_>,
    ) -> Option<CheckedVersion> {
        let offered = exports.iter().map(|(name, ty)| Some(self.offers(name, ty)?.0));
        let (offered, mut entries) = (Vec::from_iter(offered), Vec::new());
        if self.version.has_rust_kernel() {
            entries = offered.into_iter().collect::<Option<_>>()?;
        } else if !offered.is_empty() {
            let needs = self.scope.evaluate_free(offered.iter().flatten(), &self.evaluated);
            self.checked.lets = Some(typed::Lets { needs, entries: offered });
        }
        if let typed::Kernel::Formula(formula) = &self.checked.kernel {
            entries.extend(&formula.names);
        }
        if let (Some(kernel), [_, ..]) = (&self.version.kernel, &entries[..]) {
            self.checked.exports = Some(self.listed(&entries, kernel.span, library)?);
        }
        let patterns = self.patterns.into_iter().collect::<Option<_>>()?;
        Some(CheckedVersion {
            patterns,
            definitions: self.scope.into_definitions()?,
            ..self.checked
        })
    }

    /// A rule that lists the values of these entries.
    fn listed(&self, entries: &[usize], span: Span, library: &mut Library<'_>) -> Option<Rule> {
        let name = |&entry: &usize| {
            let ty = self.scope.ty(entry)?.clone();
            Some(Expr { kind: Kind::Name(entry), args: Vec::new(), ty, span })
        };
        let args = entries.iter().map(name).collect::<Option<_>>()?;
        let needs = self.scope.evaluate(entries.to_vec(), &mut self.evaluated.clone(), library);
        Some(Rule { needs, expr: Expr { kind: Kind::List, args, ty: Ty::Any.list(), span } })
    }
}

/// The type of one tensor of an input. A version that lacks the input takes it from one that has it.
fn input_type(op: &Op, version: &Version, index: usize) -> Ty {
    let mut versions = std::iter::once(version).chain(&op.versions);
    let version = versions.find(|version| version.inputs[index].present).unwrap_or(version);
    let own = &version.inputs[index].values;
    if !own.is_empty() {
        // The versions share their rules, so each knows the values of the others.
        let others = op.versions.iter().flat_map(|version| &version.inputs[index].values);
        let mut seen = HashSet::new();
        let values = own.iter().chain(others).filter(|&name| seen.insert(name)).map(|name| {
            EnumValue { name: name.clone(), rust_name: String::new(), present: own.contains(name) }
        });
        return Ty::Tensor(Ty::Enum(values.collect()).into());
    }
    match find_element(element_of(&version.inputs[index].patterns[0]), version) {
        Some(Element::Fixed(dtype)) => Ty::tensor(&[dtype]),
        Some(Element::Variable(variable)) => Ty::tensor(&version.types[variable].domain),
        None => Ty::tensor(&[]),
    }
}
