//! From a model's messages to a [`Graph`].

mod attributes;
mod captures;
mod constants;
mod functions;
mod inputs;
mod nodes;
mod ops;
mod options;
mod order;
mod scope;

use std::{collections::HashMap, fmt, sync::Arc};

pub(super) use captures::names_used;
pub(super) use ops::{LATEST_OPSET, dialect_of};
pub use options::ImportOptions;
pub(super) use order::sorted;
pub(super) use scope::{Names, canonical};

use self::{
    constants::Constants,
    functions::Functions,
    inputs::Inputs,
    nodes::Importer,
    ops::Ops,
    scope::{Opsets, Scope},
};
use super::{
    Model,
    proto::{self, ValueInfoProto},
    types,
};
use crate::{Dim, Graph, Registry, Result, TensorType, ValueId};

/// The inferred graph of a [`Model`].
pub struct Imported<'m> {
    pub(super) model: &'m Model,
    pub(super) graph: Graph,
    pub(super) names: Names,
    pub(super) inputs: Inputs<'m>,
    pub(super) warnings: Vec<String>,
}

impl Imported<'_> {
    /// The graph. Its values have the names of the model's tensors.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The graph, to keep or to change.
    pub fn into_graph(self) -> Graph {
        self.graph
    }

    /// The name and type of each input, initializer and node output, in that order.
    pub fn tensors(&self) -> impl Iterator<Item = (&str, TensorType)> {
        self.graph.values().filter_map(|id| Some((self.graph.name(id)?, self.graph.ty(id))))
    }

    /// The inputs that were taken to keep their default values.
    pub fn defaulted_inputs(&self) -> impl ExactSizeIterator<Item = &str> {
        self.inputs.defaulted.iter().map(|&(name, _)| name)
    }

    /// What is doubtful, such as the ops that have no spec. Nothing is known of their outputs.
    pub fn warnings(&self) -> impl ExactSizeIterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }
}

impl fmt::Debug for Imported<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.graph.fmt(f)
    }
}

impl Model {
    /// Builds and infers the model's graph, with the ops of `registry`.
    ///
    /// The default domain is the dialect `onnx`, and a domain such as `com.example` is the dialect
    /// `com_example`. Calls of the model's own functions are inlined.
    pub fn import(&self, registry: &Registry) -> Result<Imported<'_>> {
        self.import_with(registry, &ImportOptions::new())
    }

    /// As [`import`](Self::import), with options.
    pub fn import_with(
        &self,
        registry: &Registry,
        options: &ImportOptions,
    ) -> Result<Imported<'_>> {
        import(self, registry, options)
    }
}

fn import<'m>(
    model: &'m Model,
    registry: &Registry,
    options: &ImportOptions,
) -> Result<Imported<'m>> {
    let main = model.graph();
    let (ops, functions) = (Ops::new(registry, options.strict), Functions::new(&model.proto)?);
    let mut folder = model.folder.clone();
    folder.streams = options.stream_weights;
    let folder = Arc::new(folder);
    let constants = Constants { folder, hides_large_sparse: options.for_folding };
    let mut importer = Importer { constants: &constants, ops, functions };
    let opsets = Opsets::of_model(&model.proto);
    let mut scope =
        Scope::new(&opsets, main.node.len() + main.initializer.len() + main.input.len());
    let mut graph = Graph::new();

    let initializers = constants.initializers(main)?;
    let inputs = inputs::plan(model, options, &initializers)?;
    for &(name, ref ty) in &inputs.types {
        scope.define(name.to_owned(), Some(graph.input(name, ty.clone())?))?;
    }
    scope.add_initializers(&mut graph, initializers)?;
    if options.trust_declared && !inputs.outdate_declared {
        scope.declared = declared_types(model)?;
    }
    importer.add_nodes(&main.node, &mut scope, &mut graph)?;

    let mut warnings = importer.ops.warnings();
    if options.trust_declared && inputs.outdate_declared {
        warnings.push("the declared types are for other input sizes, so they are not used".into());
    }
    if let Some(error) = constants.folder.first_failure() {
        warnings.push(format!("types may be less exact without the external data: {error}"));
    }
    for output in &main.output {
        let id = scope.result(&output.name)?;
        graph.output(id)?;
        if inputs.retyped.is_empty() {
            warnings.extend(contradiction(output, id, &graph));
        }
    }
    Ok(Imported { model, graph, names: scope.names, inputs, warnings })
}

fn declared_types(model: &Model) -> Result<HashMap<String, TensorType>> {
    let main = model.graph();
    let inner = main.value_info.iter().map(|info| proto::decode(info, "a value_info"));
    let all = inner.chain(main.output.iter().map(|output| Ok(output.known.clone())));
    all.map(|info: Result<ValueInfoProto>| {
        let info = info?;
        types::declared(&info).map(|ty| (info.name, ty))
    })
    .collect()
}

fn contradiction(output: &ValueInfoProto, id: ValueId, graph: &Graph) -> Option<String> {
    let (declared, inferred) = (types::declared(output).ok()?, graph.ty(id));
    // A declared symbol says little: exporters name the dims of outputs freely.
    let sizes = declared.shape().map(|dim| dim.as_static().map_or(Dim::unknown(), Dim::from));
    (!TensorType::new(declared.dtype(), sizes).admits(&inferred)).then(|| {
        format!("output {:?} is declared as {declared}, but it is {inferred}", output.name)
    })
}
