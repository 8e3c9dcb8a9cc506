//! From a [`Graph`] to a model's messages.
//!
//! What a graph still has of the model that it came from is written as the file had it, so that
//! weights are not read and nothing that the graph does not model is lost.

mod attributes;
mod graphs;
mod nodes;

use std::collections::{BTreeMap, HashSet};

use prost::Message;

use self::graphs::Original;
use crate::onnx::{
    Imported, Model,
    external::{Folder, locations},
    fold::names::Namer,
    import::{LATEST_OPSET, canonical},
    proto::{ModelProto, OpsetProto},
    types,
    whole::Whole,
};
use crate::{Graph, Result};

/// The first opset of the default domain that needs each IR version from 5 on.
const FIRST_OPSETS: [u32; 9] = [10, 11, 12, 15, 19, 21, 23, 24, 25];
/// The IR version from which an initializer need not be an input.
const LEAST_IR_VERSION: i64 = 4;
/// By how many bytes a model with external data may grow before its new weights go there too.
const INLINE_GROWTH: usize = 1 << 20;

struct Writer {
    namer: Namer,
    /// The names that the graph being written and those around it define.
    visible: HashSet<String>,
    /// The version of each domain that the model imports, or that a node needs.
    opsets: BTreeMap<String, u32>,
    used_domains: HashSet<String>,
    /// Whether an op with no spec holds a graph, which may use any domain or function.
    has_unread_graphs: bool,
    /// Whether the default domain has another version than the original nodes were written for.
    is_raised: bool,
    /// Whether the last error was that a node has no form in this opset.
    wants_another_opset: bool,
}

impl Model {
    /// A model that computes what a graph does. The ops of a dialect such as `com_example` go in
    /// the domain `com.example`.
    ///
    /// ONNX's own ops are written as of `opset`, or of the first later one that can express them all.
    pub fn from_graph(graph: &Graph, opset: u32) -> Result<Self> {
        let import = OpsetProto { domain: Some(String::new()), version: Some(opset.into()) };
        let proto = ModelProto {
            ir_version: Some(ir_version(opset)),
            producer_name: Some("opspec".into()),
            opset_import: vec![import.into()],
            ..ModelProto::default()
        };
        let mut model = Self { proto: proto.into(), folder: Folder::default() };
        write(graph, None, &mut model.proto)?;
        Ok(model)
    }

    /// The version of the default domain.
    pub(super) fn opset(&self) -> Option<u32> {
        opsets(&self.proto).get("").copied()
    }
}

impl Imported<'_> {
    /// The model with another graph, which is this one's after changes.
    ///
    /// It keeps its metadata, the names of its tensors and nodes, and its external data. Calls of its
    /// functions are written inlined. Its opset is raised only if a new node needs that, and then
    /// each node is brought to the new one; it is an error if an op has changed its meaning.
    pub fn with_graph(&self, graph: &Graph) -> Result<Model> {
        self.model.check_is_not_trained()?;
        // ONNX's checker wants a shape on each output.
        let mut outputs = self.model.graph().output.iter().map(|output| types::declared(output));
        let source = match outputs.any(|ty| ty.is_ok_and(|ty| ty.shape().rank().is_none())) {
            true => self.with_types_renewed()?,
            false => self.with_given_inputs()?,
        };
        let mut model = source.clone();
        let proto = source.proto.graph.as_ref().expect("a file without a graph is refused");
        write(graph, Some(Original { proto, graph: &self.graph }), &mut model.proto)?;
        model.folder.spared.extend(locations(&source.proto)?);
        model.folder.is_outgrown |= !model.folder.spared.is_empty()
            && model.proto.encoded_len() > source.proto.encoded_len() + INLINE_GROWTH;
        Ok(model)
    }
}

fn opsets(model: &ModelProto) -> BTreeMap<String, u32> {
    let mut versions = BTreeMap::new();
    for import in &model.opset_import {
        let version = versions.entry(canonical(import.domain()).to_owned()).or_insert(0);
        *version = u32::try_from(import.version()).unwrap_or(0).max(*version);
    }
    versions
}

fn ir_version(opset: u32) -> i64 {
    LEAST_IR_VERSION + FIRST_OPSETS.iter().filter(|&&first| first <= opset).count() as i64
}

fn write(graph: &Graph, original: Option<Original<'_>>, model: &mut ModelProto) -> Result<()> {
    let imported = opsets(model);
    let own = imported.get("").copied().unwrap_or(1);
    let (mut opset, mut first_failure) = (own, None);
    let (mut writer, main) = loop {
        let mut writer = Writer {
            namer: original.map_or(Ok(Namer::default()), |original| Namer::of(original.proto))?,
            visible: HashSet::new(),
            opsets: imported.clone(),
            used_domains: HashSet::from([String::new()]),
            has_unread_graphs: false,
            is_raised: opset != own,
            wants_another_opset: false,
        };
        writer.opsets.insert(String::new(), opset);
        match writer.graph(graph, original, None) {
            Ok(main) => break (writer, main),
            Err(error) if !writer.wants_another_opset => return Err(error),
            Err(error) if opset < LATEST_OPSET => _ = first_failure.get_or_insert(error),
            Err(last) => {
                let first =
                    first_failure.map_or(String::new(), |first| format!("; in {own}, {first}"));
                let message = format!("no opset suits every node: in {opset}, {last}{first}");
                return Err(crate::Error::unsupported(message));
            }
        }
        opset += 1;
    };
    if !writer.has_unread_graphs {
        writer.opsets.retain(|domain, _| writer.used_domains.contains(domain));
        model.functions.clear();
    }
    let import = |(domain, version): (String, u32)| {
        Whole::from(OpsetProto { domain: Some(domain), version: Some(version.into()) })
    };
    model.opset_import = writer.opsets.into_iter().map(import).collect();
    let least = if writer.is_raised { ir_version(opset) } else { LEAST_IR_VERSION };
    model.ir_version = model.ir_version.max(Some(least));
    model.graph = Some(main);
    Ok(())
}
