//! Writing inferred types into a model.

use std::collections::{HashMap, HashSet};

use bytes::Bytes;

use super::{
    Imported, Model,
    proto::{self, ModelProto, ValueInfoProto},
    types,
    visit::{Part, edit_parts},
    whole::Whole,
};
use crate::{Result, Shape, Source, TensorType, graph::Certain};

/// The trait of an op that a runtime gets wrong once it is told the shape of the output.
const SHAPE_WITHHELD: &str = "shape_withheld";

impl Imported<'_> {
    /// The model with inferred types in its `value_info` and on its outputs.
    ///
    /// Runtimes optimize by these types, so they hold for every input that the model accepts: they
    /// rest on no [presumption](crate::Graph::presumptions), and on no default value of an input.
    ///
    /// A dim that is an expression is written as the name of a symbol. Where nothing was inferred,
    /// what the model declares stays, unless the options changed an input's static size.
    pub fn annotated(&self) -> Result<Model> {
        self.with_types(&self.certain_types()?, true)
    }

    /// As [`annotated`](Self::annotated), with the types of [`tensors`](Self::tensors). For inputs
    /// that break what those presume, a runtime may then compute wrong values.
    pub fn annotated_presuming(&self) -> Result<Model> {
        self.with_types(&self.tensors().collect(), true)
    }

    /// As [`annotated`](Self::annotated), for the tensors that the model lists already.
    pub(super) fn with_types_renewed(&self) -> Result<Model> {
        self.with_types(&self.certain_types()?, false)
    }

    fn certain_types(&self) -> Result<HashMap<&str, TensorType>> {
        let id_of = |name: &str| self.names.get(name).copied().flatten();
        let defaulted = self.inputs.defaulted.iter();
        let replaceable = defaulted.filter_map(|(name, ty)| Some((id_of(name)?, ty.clone())));
        let certain = Certain::with_inputs(&self.graph, replaceable)?;
        let withheld = certain.feeding_invalid_subgraphs()?;
        let outputs: HashMap<_, _> =
            self.model.graph().output.iter().map(|output| (&*output.name, output)).collect();
        let named = self.graph.values().filter_map(|id| Some((self.graph.name(id)?, id)));
        let typed = named.map(|(name, id)| {
            let ty = certain.graph().ty(id);
            // A name that the model gives an output's dim says more than an invented one.
            let is_named =
                |output: &ValueInfoProto| types::declared(output).is_ok_and(|ty| has_all_dims(&ty));
            let ty = match self.graph.source(id) {
                Source::Node(node) if withheld.contains(&node) => {
                    TensorType::new(ty.dtype(), Shape::unranked())
                }
                _ if outputs.get(name).is_some_and(|&output| is_named(output)) => {
                    certain.settled_ty(id)
                }
                _ => ty,
            };
            (name, ty)
        });
        Ok(typed.collect())
    }

    fn with_types(&self, types: &HashMap<&str, TensorType>, lists_all: bool) -> Result<Model> {
        let mut model = self.with_given_inputs()?;
        let main = model.graph_mut();
        let declared = main.value_info.iter().map(|info| proto::decode(info, "a value_info"));
        let mut infos = declared.collect::<Result<Vec<Whole<ValueInfoProto>>>>()?;
        let listed: HashSet<_> =
            infos.iter().chain(&main.output).map(|info| info.name.clone()).collect();
        let graph = &self.graph;
        let computed = graph.values().filter(|&id| matches!(graph.source(id), Source::Node(_)));
        let unlisted = computed
            .filter_map(|id| graph.name(id))
            .filter(|&name| lists_all && !listed.contains(name));
        infos.extend(unlisted.map(|name| Whole::from(ValueInfoProto::named(name))));

        for info in infos.iter_mut().chain(&mut main.output) {
            if let Some(ty) = types.get(&*info.name) {
                types::declare(info, ty);
            }
        }
        let withheld: HashSet<_> = (graph.nodes())
            .filter(|node| node.op().is_some_and(|op| op.version_def().has_trait(SHAPE_WITHHELD)))
            .flat_map(|node| node.outputs().iter().filter_map(|&id| graph.name(id)))
            .collect();
        infos.retain(|info| !withheld.contains(&*info.name));
        let says_something =
            |info: &&Whole<ValueInfoProto>| info.r#type.is_some() || listed.contains(&info.name);
        main.value_info = infos.iter().filter(says_something).map(proto::encode).collect();
        Ok(model)
    }

    /// The model with the input types of the options, and without the sizes that those outdate.
    pub(super) fn with_given_inputs(&self) -> Result<Model> {
        let mut model = self.model.clone();
        let mut inputs = std::mem::take(&mut model.graph_mut().input);
        for input in &mut inputs {
            if let Some(ty) = self.inputs.retyped.get(&input.name) {
                types::forget_sizes(input);
                types::declare(input, ty);
            }
        }
        if self.inputs.outdate_declared {
            forget_all_sizes(&mut model.proto)?;
        }
        model.graph_mut().input = inputs;
        Ok(model)
    }
}

fn has_all_dims(ty: &TensorType) -> bool {
    ty.shape().dims().is_some_and(|dims| !dims.iter().any(|dim| dim.is_anonymous()))
}

fn forget_all_sizes(model: &mut ModelProto) -> Result<()> {
    fn forget(encoded: &mut Bytes) -> Result<()> {
        let mut info: Whole<ValueInfoProto> = proto::decode(encoded, "a value_info")?;
        types::forget_sizes(&mut info);
        *encoded = proto::encode(&info);
        Ok(())
    }
    model
        .functions
        .iter_mut()
        .flat_map(|function| &mut function.value_info)
        .try_for_each(forget)?;
    edit_parts(model, &mut |part| {
        let Part::Graph(graph) = part else { return Ok(false) };
        graph.input.iter_mut().chain(&mut graph.output).for_each(|info| types::forget_sizes(info));
        graph.value_info.iter_mut().try_for_each(forget)?;
        Ok(true)
    })
}
