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
use crate::{Result, Source};

impl Imported<'_> {
    /// The model with the inferred types in its `value_info` and on its outputs.
    ///
    /// A dim that is an expression is written as the name of a symbol. Where nothing was inferred,
    /// what the model declares stays, unless the options changed an input's static size.
    pub fn annotated(&self) -> Result<Model> {
        let mut model = self.with_given_inputs()?;
        let main = model.graph_mut();
        let declared = main.value_info.iter().map(|info| proto::decode(info, "a value_info"));
        let mut infos = declared.collect::<Result<Vec<Whole<ValueInfoProto>>>>()?;
        let listed: HashSet<_> =
            infos.iter().chain(&main.output).map(|info| info.name.clone()).collect();
        let graph = &self.graph;
        let computed = graph.values().filter(|&id| matches!(graph.source(id), Source::Node(_)));
        let unlisted =
            computed.filter_map(|id| graph.name(id)).filter(|&name| !listed.contains(name));
        infos.extend(unlisted.map(|name| Whole::from(ValueInfoProto::named(name))));

        let types: HashMap<_, _> = self.tensors().collect();
        for info in infos.iter_mut().chain(&mut main.output) {
            if let Some(ty) = types.get(&*info.name) {
                types::declare(info, ty);
            }
        }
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
