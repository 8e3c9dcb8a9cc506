//! A graph of MIL ops as an ML Program. Each op is written from its signature.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use opspec::{Graph, Node, Source, Tensor, Value, ValueId};

use crate::{names::Names, proto, tensors, weights::Weights};

// Both stand for version 18 of MIL, in which the rules write their ops.
const OPSET: &str = "CoreML8";
const SPECIFICATION_VERSION: i32 = 9;

/// A graph of MIL ops, and the names that its outputs had in ONNX.
pub struct Converted {
    pub graph: Graph,
    pub output_names: Vec<String>,
}

/// The model that computes the graph. Its large constants go to `weights`.
pub fn model(converted: &Converted, weights: &mut Weights) -> Result<proto::Model> {
    let Converted { graph, output_names } = converted;
    let (names, named, operations) = Default::default();
    let mut writer = Writer { graph, weights, names, named, operations };

    // Inputs and outputs choose their names first, since callers use those.
    let mut description = proto::Description::default();
    let mut inputs = Vec::new();
    for id in graph.inputs() {
        let (input, ty) = (writer.declare(id, "input")?, graph.ty(id));
        ensure!(ty.shape().rank() != Some(0), "input {:?} needs at least one axis", input.name);
        description.inputs.push(tensors::feature(&input.name, &ty)?);
        inputs.push(input);
    }
    let (mut outputs, mut copies) = (Vec::new(), Vec::new());
    for (&id, wanted) in graph.outputs().iter().zip(output_names) {
        let name = writer.names.fresh(wanted);
        description.outputs.push(tensors::feature(&name, &graph.ty(id))?);
        if matches!(graph.source(id), Source::Node(_)) && !writer.named.contains_key(&id) {
            writer.named.insert(id, name.clone());
        } else {
            copies.push((id, name.clone()));
        }
        outputs.push(name);
    }
    for node in graph.nodes() {
        let place = || format!("{} {:?}", node.op_name(), node.name().unwrap_or_default());
        writer.node(node).with_context(place)?;
    }
    copies.into_iter().try_for_each(|(id, name)| writer.copy(id, name))?;

    let blocks = [(OPSET.into(), proto::Block { outputs, operations: writer.operations })].into();
    let main = proto::Function { inputs, opset: OPSET.into(), blocks };
    Ok(proto::Model {
        specification_version: SPECIFICATION_VERSION,
        description: Some(description),
        program: Some(proto::Program { version: 1, functions: [("main".into(), main)].into() }),
    })
}

struct Writer<'a> {
    graph: &'a Graph,
    weights: &'a mut Weights,
    names: Names,
    named: HashMap<ValueId, String>,
    operations: Vec<proto::Operation>,
}

impl Writer<'_> {
    fn node(&mut self, node: Node<'_>) -> Result<()> {
        let op = node.op().context("it has no spec")?;
        let kind = op.def().name();
        let outputs = node.outputs().iter().map(|&id| self.declare(id, kind));
        let outputs = outputs.collect::<Result<Vec<_>>>()?;
        let name = outputs.first().context("it has no output")?.name.clone();

        // Core ML has no defaults of its own, so those of the spec are written out.
        let given = node.inputs().map(|&id| self.graph.value(id));
        let complete = op.complete_inputs(given.each_ref())?;
        let mut inputs = BTreeMap::new();
        for (place, input) in op.signature().inputs().iter().enumerate() {
            let mut bindings = Vec::new();
            for (member, value) in complete.group(place).iter().enumerate() {
                let id = node.inputs().group(place).get(member).copied();
                let name = self.argument(id, value, &format!("{name}_{}", input.name()));
                bindings.push(proto::Binding { name: name.context(input.name())? });
            }
            if !bindings.is_empty() {
                inputs.insert(input.name().into(), proto::Argument { bindings });
            }
        }
        let operation =
            proto::Operation { r#type: kind.into(), inputs, outputs, ..Default::default() };
        self.push(operation, &name)
    }

    /// Gives an output an op of its own, which an input, a constant or an earlier output lacks.
    fn copy(&mut self, id: ValueId, name: String) -> Result<()> {
        let value = self.graph.value(id);
        let bindings = vec![proto::Binding { name: self.argument(Some(id), &value, &name)? }];
        let inputs = [("x".into(), proto::Argument { bindings })].into();
        let ty = Some(tensors::value_type(value.ty())?);
        let outputs = vec![proto::NamedType { name: name.clone(), r#type: ty }];
        let operation =
            proto::Operation { r#type: "identity".into(), inputs, outputs, ..Default::default() };
        self.push(operation, &name)
    }

    /// The name and type of a value that an op or the caller gives.
    fn declare(&mut self, id: ValueId, fallback: &str) -> Result<proto::NamedType> {
        let wanted = self.graph.name(id).unwrap_or(fallback);
        let ty = tensors::value_type(&self.graph.ty(id)).with_context(|| format!("{wanted:?}"))?;
        let name = self.named.entry(id).or_insert_with(|| self.names.fresh(wanted));
        Ok(proto::NamedType { name: name.clone(), r#type: Some(ty) })
    }

    /// The name of what an op reads. A constant is written before its first reader. A default has no id.
    fn argument(&mut self, id: Option<ValueId>, value: &Value, fallback: &str) -> Result<String> {
        if let Some(name) = id.and_then(|id| self.named.get(&id)) {
            return Ok(name.clone());
        }
        let name = self.names.fresh(id.and_then(|id| self.graph.name(id)).unwrap_or(fallback));
        self.named.extend(id.map(|id| (id, name.clone())));

        let constant = tensors::constant(value, self.weights)?;
        let outputs =
            vec![proto::NamedType { name: name.clone(), r#type: constant.r#type.clone() }];
        let attributes = [("val".into(), constant)].into();
        let operation =
            proto::Operation { r#type: "const".into(), outputs, attributes, ..Default::default() };
        self.push(operation, &name)?;
        Ok(name)
    }

    fn push(&mut self, mut operation: proto::Operation, name: &str) -> Result<()> {
        let name = tensors::constant(&Tensor::from_strings(&[], &[name])?.into(), self.weights)?;
        operation.attributes.insert("name".into(), name);
        self.operations.push(operation);
        Ok(())
    }
}
