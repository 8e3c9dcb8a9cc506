//! Saying what a node does in another version of its op.

use super::{AnyOp, OpVersion};
use crate::{Attr, AttrKind, DType, Error, Operands, Result, Value};

/// The versions at which an ONNX op changed in a way that its signature does not show.
const NEW_MEANING: [(&str, u32); 11] = [
    ("Attention", 24),
    ("DFT", 20),
    ("GridSample", 20),
    ("GroupNormalization", 21),
    ("Hardmax", 13),
    ("LogSoftmax", 13),
    ("Resize", 11),
    ("RoiAlign", 16),
    ("Scan", 9),
    ("Softmax", 13),
    ("TopK", 10),
];

/// An input of an op in another version.
#[derive(Clone)]
pub(crate) enum Fed<V> {
    Given(V),
    /// It was an attribute.
    Constant(Value),
}

impl<V: Copy> Fed<V> {
    /// What is known of it, where `of` tells that of a given input.
    pub fn value(&self, of: &dyn Fn(V) -> Value) -> Value {
        match self {
            &Self::Given(input) => of(input),
            Self::Constant(value) => value.clone(),
        }
    }
}

impl AnyOp {
    /// The op as of another version of its dialect, and the inputs on which it does the same. The
    /// caller checks that the new version accepts their types.
    pub(crate) fn at_version<V: Copy>(
        &self,
        version: u32,
        given: &Operands<V>,
        value: &dyn Fn(V) -> Value,
    ) -> Result<(Self, Operands<Fed<V>>)> {
        let target = self.def.version(Some(version))?;
        if target.since == self.version.since {
            return Ok((self.clone(), given.map(|&each| Fed::Given(each))));
        }
        let refuse = |why: &str| {
            let from = self.version();
            Error::unsupported(format!("version {from} cannot be written as {version}: {why}"))
        };
        let values = given.map(|&each| value(each));
        if self.changes_meaning(target, &values) {
            return Err(refuse("the op means something else there"));
        }
        let stand_ins = self.stand_ins(&values.each_ref())?;
        let (mut attrs, mut inputs) = (self.attrs.to_vec(), Operands::new());
        let new = &target.signature;
        for (index, def) in new.inputs.iter().enumerate() {
            let stand_in = stand_ins.iter().find(|(at, _)| *at == index);
            let stand_in = stand_in.zip(self.signature().inputs[index].or_attr);
            match (stand_in, values.group(index)) {
                (Some(((_, constant), at)), _)
                    if !new.attrs[at].present && attrs[at] != new.attrs[at].default_value() =>
                {
                    let is_typed = |value: &Value| value.ty().dtype().is_some();
                    let is_float = constant.ty().dtype().is_some_and(DType::is_float);
                    if !def.present || is_float && !values.members().iter().all(is_typed) {
                        return Err(refuse(&format!("`{}` cannot be made an input", def.name)));
                    }
                    attrs[at] = None;
                    inputs.push([Fed::Constant(constant.clone())]);
                }
                (_, [input, ..]) if !def.present => {
                    let attr = def.or_attr.filter(|&at| new.attrs[at].present);
                    let attr = attr.and_then(|at| Some((at, as_attr(input, new.attrs[at].kind)?)));
                    let problem = || refuse(&format!("`{}` cannot be made an attribute", def.name));
                    let (at, attr) = attr.ok_or_else(problem)?;
                    attrs[at] = Some(attr);
                    inputs.push(None);
                }
                _ => inputs.push(given.group(index).iter().map(|&each| Fed::Given(each))),
            }
        }
        let mut builder = self.def.builder().version(version);
        if let Some(count) = self.outputs {
            builder = builder.with_outputs(count);
            // The number of equal parts used to go without saying.
            let is_even = values.group(1).is_empty() && stand_ins.is_empty();
            if self.name() == "onnx.Split" && is_even && self.version() < 18 && version >= 18 {
                builder = builder.attribute("num_outputs", count as i64);
            }
        }
        for (def, attr) in new.attrs.iter().zip(attrs) {
            match attr {
                Some(attr) if def.present => builder = builder.attribute(def.name, attr),
                Some(attr) if Some(&attr) != def.default_value().as_ref() => {
                    return Err(refuse(&format!("it has no `{}`", def.name)));
                }
                _ => {}
            }
        }
        Ok((builder.build()?, inputs))
    }

    /// Whether asking for more outputs would leave those that it has as they are.
    pub(crate) fn is_same_with_more_outputs(&self) -> bool {
        let is_variadic = self.signature().outputs.iter().any(|output| output.variadic);
        !is_variadic && self.name() != "onnx.BatchNormalization"
    }

    fn changes_meaning(&self, target: &OpVersion, inputs: &Operands<Value>) -> bool {
        if self.def.dialect != "onnx" {
            return self.version.meaning_since != target.meaning_since;
        }
        let (name, own, other) = (self.def.name(), self.version(), target.since);
        let crosses = |at: u32| own.min(other) < at && at <= own.max(other);
        let rank = inputs.members().first().and_then(|input| input.ty().shape().rank());
        let is_exempt = match (name, self.attribute("axis")) {
            ("Softmax" | "LogSoftmax" | "Hardmax", Some(&Attr::Int(axis))) => {
                axis == -1 || rank.is_some_and(|rank| axis == rank as i64 - 1)
            }
            ("Attention", _) => inputs.group(3).is_empty() || masks_each_key(inputs),
            _ => false,
        };
        let gives_statistics = name == "BatchNormalization" && self.outputs != Some(1);
        gives_statistics && crosses(14)
            || !is_exempt && NEW_MEANING.iter().any(|&(op, at)| op == name && crosses(at))
    }
}

/// Whether an attention's mask is as long as its keys. The versions stretch a shorter one differently.
fn masks_each_key(inputs: &Operands<Value>) -> bool {
    let size = |input: usize, from_end: usize| {
        let dims = inputs.group(input).first()?.ty().shape().dims()?;
        dims.iter().rev().nth(from_end).copied().filter(|dim| !dim.is_anonymous())
    };
    inputs.group(4).is_empty() && size(3, 0).is_some_and(|mask| size(1, 1) == Some(mask))
}

/// A constant as an attribute, if that loses nothing.
fn as_attr(value: &Value, kind: AttrKind) -> Option<Attr> {
    let tensor = value.tensor().ok()??;
    let ints = || Some(tensor.cast(DType::I64).ok()?.as_slice::<i64>().ok()?.to_vec());
    let floats = || Some(tensor.cast(DType::F64).ok()?.as_slice::<f64>().ok()?.to_vec());
    let is_single = matches!(tensor.dtype(), DType::F32 | DType::F16);
    let is_integer = tensor.dtype().is_integer();
    match (kind, tensor.len()) {
        (AttrKind::Int, 1) if is_integer => Some(Attr::Int(ints()?[0])),
        (AttrKind::Float, 1) if is_single => Some(Attr::Float(floats()?[0])),
        // Runtimes take an empty list for one that is left out.
        (AttrKind::Ints, 1..) if is_integer => ints().map(Attr::Ints),
        (AttrKind::Floats, 1..) if is_single => floats().map(Attr::Floats),
        _ => None,
    }
}
