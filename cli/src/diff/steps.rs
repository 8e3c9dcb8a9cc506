//! A body as [terms](super::terms), in which the names and the order of its steps mean nothing.

use std::collections::HashMap;

use opspec_compiler::typed::{
    Kind,
    body::{Case, ConstantType, Local, Operand, Setting},
};

use super::{meaning::Meaning, terms::Term};

/// The cases that can apply, each with its guard and its results.
pub(super) fn body(cases: &[Case], meaning: &mut Meaning<'_>) -> Vec<Term> {
    let mut all = Vec::new();
    for case in cases {
        let mut steps = Steps { case, meaning, known: HashMap::new() };
        let guard = match case.when {
            Some(guard) => steps.part(Part::Argument(guard)),
            None => steps.meaning.terms.constant(Kind::Bool(true)),
        };
        let parts = [steps.operands(&case.results), vec![guard]].concat();
        if !meaning.terms.is(guard, &Kind::Bool(false)) {
            all.push(meaning.terms.node("case", parts));
        }
        if meaning.terms.is(guard, &Kind::Bool(true)) {
            break;
        }
    }
    all
}

/// What the rest of a case refers to by its index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Argument(usize),
    Call(usize),
    Loop(usize),
}

struct Steps<'a, 'm> {
    case: &'a Case,
    meaning: &'a mut Meaning<'m>,
    known: HashMap<Part, Term>,
}

impl Steps<'_, '_> {
    fn part(&mut self, part: Part) -> Term {
        if let Some(&known) = self.known.get(&part) {
            return known;
        }
        let case = self.case;
        let term = match part {
            Part::Argument(at) => {
                let locals = case.arguments[at].locals.iter();
                let mut locals = locals.map(|(id, local)| (*id, self.local(local))).collect();
                self.meaning.expr(&case.arguments[at].rule.expr, &mut locals)
            }
            Part::Call(at) => self.call(at),
            Part::Loop(at) => {
                let each = &case.loops[at];
                let mut parts = vec![self.local(&each.over), self.operand(&each.each)];
                parts.extend(each.start.as_ref().map(|start| self.operand(start)));
                self.meaning.terms.node(format!("loop {at}"), parts)
            }
        };
        self.known.insert(part, term);
        term
    }

    fn call(&mut self, index: usize) -> Term {
        let (call, mut parts) = (&self.case.calls[index], Vec::new());
        for (at, group) in call.inputs.iter().enumerate() {
            let members = self.operands(group);
            parts.extend(self.given(format!("input {at}"), members));
        }
        let mut attrs: Vec<_> = call.attrs.iter().collect();
        attrs.sort_by_key(|(name, _)| name);
        for (name, setting) in attrs {
            let value = match setting {
                &Setting::Argument(at) => self.part(Part::Argument(at)),
                &Setting::Attr(at) => self.meaning.attr(at),
                Setting::Constant(at, ty) => self.constant(*at, ty),
            };
            parts.extend(self.given(format!("attribute {name}"), vec![value]));
        }
        self.meaning.terms.node(format!("{}.{}::<{}>", call.dialect, call.op, call.since), parts)
    }

    /// What a call is given for a parameter, unless that is absent.
    fn given(&mut self, parameter: String, mut values: Vec<Term>) -> Option<Term> {
        values.retain(|&value| self.meaning.terms.presence(value) != Some(false));
        (!values.is_empty()).then(|| self.meaning.terms.node(parameter, values))
    }

    fn local(&mut self, local: &Local) -> Term {
        match local {
            Local::Tensor(operand) | Local::Tensors(operand) => self.operand(operand),
            &Local::Argument(at) => self.part(Part::Argument(at)),
            Local::Item(at) => self.meaning.terms.leaf(format!("item of loop {at}")),
            Local::Member(pair, at) => {
                let pair = self.local(pair);
                self.meaning.terms.of_kind(&Kind::Member(*at), vec![pair])
            }
        }
    }

    fn operands(&mut self, operands: &[Operand]) -> Vec<Term> {
        operands.iter().map(|operand| self.operand(operand)).collect()
    }

    fn operand(&mut self, operand: &Operand) -> Term {
        let (label, parts) = match operand {
            &Operand::Input(at) => return self.meaning.input(at),
            &Operand::Attr(at) => return self.meaning.attr(at),
            Operand::Constant(at, ty) => return self.constant(*at, ty),
            &Operand::Picked(at) => return self.part(Part::Argument(at)),
            &Operand::Loop(at) => return self.part(Part::Loop(at)),
            &Operand::Output(call, at) => {
                (format!("output {at}"), vec![self.part(Part::Call(call))])
            }
            Operand::SoFar(at) => (format!("so far in loop {at}"), Vec::new()),
            Operand::Group(all) => ("group".into(), self.operands(all)),
            Operand::Choice(at, all) => {
                let (position, all) = (self.part(Part::Argument(*at)), self.operands(all));
                let is_taken =
                    |at: &usize| self.meaning.terms.is(position, &Kind::Int(*at as i128));
                if let Some(taken) = (0..all.len()).find(is_taken) {
                    return all[taken];
                }
                ("choice".into(), [vec![position], all].concat())
            }
        };
        self.meaning.terms.node(label, parts)
    }

    fn constant(&mut self, at: usize, ty: &ConstantType) -> Term {
        let ty = match ty {
            &ConstantType::Fixed(dtype) | &ConstantType::Open(dtype) => {
                self.meaning.terms.constant(Kind::DType(dtype))
            }
            &ConstantType::Argument(at) => self.part(Part::Argument(at)),
            ConstantType::Like(other) => self.operand(other),
        };
        let value = self.part(Part::Argument(at));
        self.meaning.terms.node("constant", vec![value, ty])
    }
}
