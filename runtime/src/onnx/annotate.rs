//! Writing inferred types into a model.

use std::collections::{HashMap, HashSet};

use super::{
    Imported, Model,
    proto::{self, ValueInfoProto},
    types,
};
use crate::{Result, Source};

impl Imported<'_> {
    /// The model with the inferred types in its `value_info` and on its outputs.
    ///
    /// A dim that is an expression is written as the name of a symbol. Where nothing was inferred,
    /// what the model declares stays.
    pub fn annotated(&self) -> Result<Model> {
        let mut main = self.model.graph().clone();
        for input in &mut main.input {
            if let Some(ty) = self.retyped.get(&input.name) {
                types::declare(input, ty);
            }
        }
        let declared = main.value_info.iter().map(|info| proto::decode(info, "a value_info"));
        let mut infos = declared.collect::<Result<Vec<ValueInfoProto>>>()?;
        let listed: HashSet<_> =
            infos.iter().chain(&main.output).map(|info| info.name.clone()).collect();
        let graph = &self.graph;
        let computed = graph.values().filter(|&id| matches!(graph.source(id), Source::Node(_)));
        let unlisted =
            computed.filter_map(|id| graph.name(id)).filter(|&name| !listed.contains(name));
        infos.extend(
            unlisted.map(|name| ValueInfoProto { name: name.to_owned(), ..Default::default() }),
        );

        let types: HashMap<_, _> = self.tensors().collect();
        for info in infos.iter_mut().chain(&mut main.output) {
            if let Some(ty) = types.get(&*info.name) {
                types::declare(info, ty);
            }
        }
        let says_something =
            |info: &&ValueInfoProto| info.r#type.is_some() || listed.contains(&info.name);
        main.value_info = infos.iter().filter(says_something).map(proto::encode).collect();
        Ok(self.model.with_graph(main))
    }
}
