//! The tables of bodies.

use opspec::__private::body::{
    Argument, Callee, Case, ConstantType, Local, Loop, Operand, Setting, Step,
};
use opspec_compiler::{plan::CasePlan, typed::body as typed};

use crate::{
    rules::Functions,
    statics::{attr_kind, dtype, leak, slice, text},
};

/// The dialect of the op in a call.
pub(crate) type Callees<'a> = &'a dyn Fn(&typed::Call) -> Callee;

pub(crate) fn cases(
    cases: &[typed::Case],
    plans: Vec<CasePlan>,
    functions: Functions,
    callees: Callees<'_>,
) -> &'static [Case] {
    let argument = |(argument, plan): (&typed::Argument, _)| Argument {
        kind: argument.ty.map(attr_kind),
        text: text(&argument.text),
        locals: slice(argument.locals.iter().map(|(_, each)| local(each))),
        rules: functions.rules(plan),
    };
    slice(cases.iter().zip(plans).map(|(case, plans)| Case {
        when: case.when,
        arguments: slice(case.arguments.iter().zip(plans).map(argument)),
        steps: slice(case.calls.iter().map(|call| step(call, callees))),
        loops: slice(case.loops.iter().map(|each| Loop {
            over: local(&each.over),
            start: each.start.as_ref().map(operand),
            each: operand(&each.each),
            steps: each.calls.clone(),
            loops: each.loops.clone(),
        })),
        results: operands(&case.results),
    }))
}

fn local(typed: &typed::Local) -> Local {
    match *typed {
        typed::Local::Tensor(ref one) => Local::Tensor(leak(operand(one))),
        typed::Local::Tensors(ref all) => Local::Tensors(leak(operand(all))),
        typed::Local::Argument(index) => Local::Argument(index),
        typed::Local::Item(index) => Local::Item(index),
        typed::Local::Member(ref pair, place) => Local::Member(leak(local(pair)), place),
    }
}

fn step(call: &typed::Call, callees: Callees<'_>) -> Step {
    Step {
        dialect: callees(call),
        op: text(&call.op),
        version: call.since,
        inputs: slice(call.inputs.iter().map(|members| operands(members))),
        attrs: slice(call.attrs.iter().map(|(name, value)| (text(name), setting(value)))),
        outputs: call.outputs,
    }
}

fn setting(setting: &typed::Setting) -> Setting {
    match *setting {
        typed::Setting::Argument(index) => Setting::Argument(index),
        typed::Setting::Attr(index) => Setting::Attr(index),
        typed::Setting::Constant(index, ref ty) => Setting::Constant(index, constant_type(ty)),
    }
}

fn operands(operands: &[typed::Operand]) -> &'static [Operand] {
    slice(operands.iter().map(operand))
}

fn operand(operand: &typed::Operand) -> Operand {
    match *operand {
        typed::Operand::Input(index) => Operand::Input(index),
        typed::Operand::Attr(index) => Operand::Attr(index),
        typed::Operand::Output(step, index) => Operand::Output(step, index),
        typed::Operand::Constant(index, ref ty) => Operand::Constant(index, constant_type(ty)),
        typed::Operand::Picked(index) => Operand::Picked(index),
        typed::Operand::Group(ref all) => Operand::Group(operands(all)),
        typed::Operand::Choice(index, ref arms) => Operand::Choice(index, operands(arms)),
        typed::Operand::Loop(index) => Operand::Loop(index),
        typed::Operand::SoFar(index) => Operand::SoFar(index),
    }
}

fn constant_type(ty: &typed::ConstantType) -> ConstantType {
    match *ty {
        typed::ConstantType::Fixed(fixed) | typed::ConstantType::Open(fixed) => {
            ConstantType::Fixed(dtype(fixed))
        }
        typed::ConstantType::Argument(index) => ConstantType::Argument(index),
        typed::ConstantType::Like(ref other) => ConstantType::Like(leak(operand(other))),
    }
}
