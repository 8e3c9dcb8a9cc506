//! The tables of bodies.

use opspec::__private::body::{Callee, Case, ConstantType, Operand, Setting, Step};
use opspec_compiler::{plan::Statement, typed::body as typed};

use crate::{
    rules::Functions,
    statics::{attr_kind, dtype, leak, slice, text},
};

/// The dialect of the op in a call.
pub(crate) type Callees<'a> = &'a dyn Fn(&typed::Call) -> Callee;

pub(crate) fn cases(
    cases: &[typed::Case],
    plans: Vec<Vec<Statement>>,
    functions: Functions,
    callees: Callees<'_>,
) -> &'static [Case] {
    slice(cases.iter().zip(plans).map(|(case, plan)| Case {
        when: case.when.as_ref().map(|(_, written)| text(written)),
        rules: functions.rules(plan),
        arguments: slice(case.arguments.iter().map(|each| (attr_kind(each.ty), text(&each.text)))),
        steps: slice(case.calls.iter().map(|call| step(call, callees))),
        results: operands(&case.results),
    }))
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
