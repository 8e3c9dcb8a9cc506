//! The plans of a version's rules, of its bodies, and of a function.

use super::{
    calls::{Argument, Atom, Block, Statement, Variable},
    flatten::Flattener,
};
use crate::typed::{CheckedVersion, Constraint, Function, Kernel, Lets, Output, Rule, body::Case};

/// All that a version does with the `Context`.
#[derive(Debug)]
pub struct VersionPlan {
    /// Checks the constraints, adds the outputs, and exports what the kernel needs.
    pub rules: Vec<Statement>,
    /// For each case of a `body` kernel.
    pub cases: Vec<CasePlan>,
    /// Likewise for each lowering rule.
    pub lowerings: Vec<Vec<CasePlan>>,
}

/// For each argument of a case, the statements that export its value.
pub type CasePlan = Vec<Vec<Statement>>;

/// The plan of a function.
pub fn function(function: &Function) -> Block {
    let mut flattener = Flattener::new(&[]);
    let parameters = 0..function.params.len();
    flattener.locals.extend(parameters.map(|at| (at, Atom::Variable(Variable::Parameter(at)))));
    flattener.block(|this| this.expr(&function.body))
}

impl VersionPlan {
    /// Plans a version for the macro.
    pub fn new(version: &CheckedVersion) -> Self {
        Self::with(version, true)
    }

    /// Plans a version that has no stubs to call.
    pub fn without_rust(version: &CheckedVersion) -> Self {
        Self::with(version, false)
    }

    fn with(version: &CheckedVersion, has_rust: bool) -> Self {
        let mut flattener = Flattener::new(&version.definitions);
        let (rules, ()) = flattener.apart(|this| this.version(version, has_rust));
        let mut cases =
            |cases: &[Case]| -> Vec<_> { cases.iter().map(|case| flattener.case(case)).collect() };
        let kernel =
            if let Kernel::Body(body) = &version.kernel { cases(body) } else { Vec::new() };
        let lowerings = version.lowerings.iter().map(|(_, body)| cases(body)).collect();
        Self { rules, cases: kernel, lowerings }
    }
}

impl Flattener<'_> {
    fn version(&mut self, version: &CheckedVersion, has_rust: bool) {
        version.constraints.iter().for_each(|constraint| self.constraint(constraint));
        let described = version.described_outputs.iter().filter(|_| !has_rust);
        for output in version.outputs.iter().chain(described) {
            let always = matches!(version.kernel, Kernel::Values);
            let (statements, ()) = self.apart(|this| this.output(output, always));
            match output.optional {
                true => self.statements.push(Statement::IfOutputIsWanted(statements)),
                false => self.statements.extend(statements),
            }
        }
        self.evaluate(&version.axis_checks);
        let (exports, ()) = self.apart(|this| this.exports(version));
        if !exports.is_empty() {
            self.statements.push(Statement::IfExportsAreWanted(exports));
        }
        if let Some(Lets { needs, entries }) = version.lets.as_ref().filter(|_| has_rust) {
            let (mut lets, ()) = self.apart(|this| this.evaluate(needs));
            let value = |&entry: &Option<_>| {
                entry.map_or(Atom::Unknown, |entry| Atom::Variable(Variable::Definition(entry)))
            };
            lets.push(Statement::Export(entries.iter().map(value).collect()));
            self.statements.push(Statement::IfLetsAreWanted(lets));
        }
        if let Some(cost) = &version.cost {
            let (mut statements, cost) = self.apart(|this| this.rule(cost));
            statements.push(Statement::Export(vec![cost]));
            self.statements.push(Statement::IfCostIsWanted(statements));
        }
    }

    fn isolated(&mut self, rule: &Rule) -> Block {
        self.block(|this| this.rule(rule))
    }

    fn constraint(&mut self, Constraint { id, text, check, pieces, shown }: &Constraint) {
        let holds = self.rule(check);
        let shown = shown.iter().map(|rule| self.isolated(rule)).collect();
        let (id, text, pieces) = (id.clone(), text.clone(), pieces.clone());
        self.statements.push(Statement::Check { holds, text, id, pieces, shown });
    }

    fn output(&mut self, output: &Output, always: bool) {
        let items = output.each.as_ref().map_or(Atom::Unknown, |list| self.rule(list));
        self.evaluate(&output.ty.needs);
        let (member, ()) = self.apart(|this| {
            this.locals.insert(0, Atom::Variable(Variable::Item));
            let ty = this.exprs(&output.ty.expr.args);
            this.statements.push(Statement::Output(output.index, ty[0], ty[1]));
            if let Some(kinds) = output.whole {
                let value = output.values.as_ref().map_or(Atom::Unknown, |rule| this.rule(rule));
                this.apply("output_whole", [value, Atom::Int(kinds.bits().into())]);
            } else if let Some(values) = &output.values {
                let values = this.isolated(values);
                this.statements.push(Statement::OutputValues { always, values });
            }
        });
        match output.variadic {
            true => self.statements.push(Statement::EachOutput(items, member)),
            false => self.statements.extend(member),
        }
    }

    fn exports(&mut self, version: &CheckedVersion) {
        let named = version.exports.as_ref().map_or(Vec::new(), |Rule { needs, expr }| {
            self.evaluate(needs);
            self.exprs(&expr.args)
        });
        if let Kernel::Permute { axes, shape } = &version.kernel {
            let axes = self.isolated(axes);
            let shape = shape.as_ref().map_or(Atom::Absent.into(), |shape| self.isolated(shape));
            let all = named.into_iter().map(Block::from).chain([shape, axes]);
            self.statements.push(Statement::ExportEach(all.collect()));
        } else if !named.is_empty() {
            self.statements.push(Statement::Export(named));
        }
    }

    fn case(&mut self, case: &Case) -> CasePlan {
        let plans = case.arguments.iter().map(|argument| {
            self.apart(|this| {
                for (place, &(id, _)) in argument.locals.iter().enumerate() {
                    let value = this.call("local", [Argument::Index(place)]);
                    this.locals.insert(id, value);
                }
                let value = this.rule(&argument.rule);
                this.statements.push(Statement::Export(vec![value]));
            })
        });
        plans.map(|(statements, ())| statements).collect()
    }
}
