//! What the names in a list of nodes mean.

use std::collections::{BTreeMap, HashMap, hash_map::Entry};

use bytes::Bytes;

use crate::{
    Graph, Result, Source, TensorType, Value, ValueId,
    onnx::{
        malformed,
        proto::{FunctionProto, ModelProto, OpsetProto},
        whole::Whole,
    },
};

/// The value of each name. An input that a function's caller left out has none.
pub(in crate::onnx) type Names = HashMap<String, Option<ValueId>>;

/// The default domain has two spellings.
pub(in crate::onnx) fn canonical(domain: &str) -> &str {
    if domain == "ai.onnx" { "" } else { domain }
}

/// The version at which each domain is imported.
pub(super) struct Opsets<'m>(BTreeMap<&'m str, i64>);

impl<'m> Opsets<'m> {
    pub fn of_model(model: &'m ModelProto) -> Self {
        let mut opsets = Self::new(&model.opset_import);
        // Before IR version 3 there were no imports, and one opset.
        if model.opset_import.is_empty() {
            opsets.0.insert("", 1);
        }
        opsets
    }

    /// A function need not import the default domain again.
    pub fn of_function(function: &'m FunctionProto, model: &Self) -> Self {
        let mut opsets = Self::new(&function.opset_import);
        if let Some(&version) = model.0.get("") {
            opsets.0.entry("").or_insert(version);
        }
        opsets
    }

    fn new(imports: &'m [Whole<OpsetProto>]) -> Self {
        let mut versions = BTreeMap::new();
        for import in imports {
            // Of several imports of one domain, the highest holds.
            let version = versions.entry(canonical(import.domain())).or_insert(i64::MIN);
            *version = import.version().max(*version);
        }
        Self(versions)
    }

    pub fn version(&self, domain: &str) -> Result<u32> {
        let shown = if domain.is_empty() { "ai.onnx" } else { domain };
        match self.0.get(canonical(domain)) {
            None => Err(malformed(format!("no opset is imported for the domain {shown:?}"))),
            Some(&version) => u32::try_from(version).map_err(|_| {
                malformed(format!("the domain {shown:?} is imported at version {version}"))
            }),
        }
    }
}

/// The call that a function's nodes are inlined for.
pub(super) struct Call {
    /// The name of the outermost calling node.
    pub node: String,
    /// The encoded attribute for each of the function's parameters that has a value.
    pub arguments: HashMap<String, Bytes>,
}

pub(super) struct Scope<'a> {
    pub names: Names,
    pub opsets: &'a Opsets<'a>,
    pub call: Option<&'a Call>,
    /// How many subgraphs and calls lie around these nodes.
    pub depth: usize,
    /// Whether the graph's values take these names. A function's are not unique in its caller.
    pub names_values: bool,
    /// The types to take on trust.
    pub declared: HashMap<String, TensorType>,
}

impl<'a> Scope<'a> {
    pub fn new(opsets: &'a Opsets<'a>, capacity: usize) -> Self {
        let (names, declared) = (Names::with_capacity(capacity), HashMap::new());
        Self { names, opsets, call: None, depth: 0, names_values: true, declared }
    }

    pub fn define(&mut self, name: String, value: Option<ValueId>) -> Result<()> {
        match self.names.entry(name) {
            Entry::Occupied(taken) => {
                Err(malformed(format!("the tensor {:?} is defined twice", taken.key())))
            }
            Entry::Vacant(free) => {
                free.insert(value);
                Ok(())
            }
        }
    }

    /// Adds each initializer, unless an input of the graph has its name.
    pub fn add_initializers(
        &mut self,
        graph: &mut Graph,
        initializers: Vec<(String, Value)>,
    ) -> Result<()> {
        for (name, value) in initializers {
            let earlier = self.names.get(&name).copied().flatten();
            if earlier.is_none_or(|id| graph.source(id) != Source::Input) {
                let id = graph.constant(value);
                graph.set_name(id, &*name);
                self.define(name, Some(id))?;
            }
        }
        Ok(())
    }

    /// The value that a node's input names, or none if it is left out.
    pub fn look_up(&self, name: &str) -> Result<Option<ValueId>> {
        if name.is_empty() {
            return Ok(None);
        }
        self.names.get(name).copied().ok_or_else(|| {
            malformed(format!("it reads {name:?}, which no input, initializer or node defines"))
        })
    }

    /// The value that an output of the graph or function names.
    pub fn result(&self, name: &str) -> Result<ValueId> {
        let value = self.names.get(name).copied().flatten();
        value.ok_or_else(|| malformed(format!("nothing defines the output {name:?}")))
    }
}
