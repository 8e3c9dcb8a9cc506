//! Inlining calls of a model's own functions.

use std::{collections::HashMap, rc::Rc};

use super::{
    Importer,
    attributes::Attribute,
    malformed,
    nodes::{Inputs, Outputs, label},
    scope::{Call, Opsets, Scope, canonical},
};
use crate::{
    Error, ErrorKind, Graph, Result,
    onnx::proto::{self, AttributeProto, FunctionProto, NodeProto, check_depth},
};

/// How many nodes all calls together may expand to. A few nested functions can ask for billions.
const MAX_INLINED: usize = 500_000;

pub(super) struct Function<'m> {
    proto: &'m FunctionProto,
    opsets: Opsets<'m>,
}

pub(super) struct Functions<'m> {
    by_id: HashMap<[String; 3], Rc<Function<'m>>>,
    /// Those that are being inlined, outermost first.
    open: Vec<Rc<Function<'m>>>,
    inlined: usize,
}

fn id(domain: &str, name: &str, overload: &str) -> [String; 3] {
    [canonical(domain), name, overload].map(str::to_owned)
}

impl<'m> Functions<'m> {
    pub fn new(functions: &'m [FunctionProto]) -> Result<Self> {
        let mut by_id = HashMap::new();
        for proto in functions {
            let function = Rc::new(Function { proto, opsets: Opsets::new(&proto.opset_import) });
            if by_id.insert(id(proto.domain(), proto.name(), proto.overload()), function).is_some()
            {
                return Err(malformed(format!("the function {:?} is defined twice", proto.name())));
            }
        }
        Ok(Self { by_id, open: Vec::new(), inlined: 0 })
    }

    pub fn callee(&self, node: &NodeProto) -> Option<Rc<Function<'m>>> {
        if self.by_id.is_empty() {
            return None;
        }
        self.by_id.get(&id(&node.domain, &node.op_type, &node.overload)).cloned()
    }

    /// Counts an inlined node, and one with very many or very long names as several.
    pub fn charge(&mut self, node: &NodeProto) -> Result<()> {
        let names = node.input.iter().chain(&node.output).chain([&node.name, &node.op_type]);
        let size = names.map(|name| name.len() + 16).sum::<usize>() + 16 * node.attribute.len();
        self.inlined += size.div_ceil(512);
        if self.inlined > MAX_INLINED {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("function calls expand to over {MAX_INLINED} nodes"),
            ));
        }
        Ok(())
    }
}

impl<'m> Importer<'m> {
    /// Adds the function's nodes, and returns a new value for each of its outputs.
    pub(super) fn inline(
        &mut self,
        function: Rc<Function<'m>>,
        node: &NodeProto,
        inputs: &Inputs,
        attributes: &[Attribute],
        outer: &Scope<'_>,
        graph: &mut Graph,
    ) -> Result<Outputs> {
        let (body, name) = (function.proto, function.proto.name());
        if self.functions.open.iter().any(|open| Rc::ptr_eq(open, &function)) {
            return Err(malformed(format!("the function {name:?} calls itself")));
        }
        check_depth(outer.depth + 1)?;
        if inputs.iter().skip(body.input.len()).any(Option::is_some) {
            let (most, given) = (body.input.len(), inputs.len());
            return Err(malformed(format!(
                "the function {name:?} takes at most {most} inputs, got {given}"
            )));
        }
        let caller = outer.call.map_or(label(node), |call| &call.node).to_owned();
        let call = Call { node: caller, arguments: arguments(body, attributes)? };
        let scope = Scope::new(&function.opsets, 0);
        let mut scope =
            Scope { call: Some(&call), depth: outer.depth + 1, names_values: false, ..scope };
        for (index, name) in body.input.iter().enumerate() {
            scope.define(name.clone(), inputs.get(index).copied().flatten())?;
        }
        self.functions.open.push(Rc::clone(&function));
        self.add_nodes(&body.node, &mut scope, graph)?;
        self.functions.open.pop();

        let mut outputs = Outputs::new();
        for name in body.output.iter().take(node.output.len()) {
            let mut value = scope.result(name)?;
            // A value has one name, so one that is passed through or returned twice is copied.
            if inputs.contains(&Some(value)) || outputs.contains(&value) {
                value = graph.add(self.ops.identity()?, [value])?;
            }
            outputs.push(value);
        }
        Ok(outputs)
    }
}

/// The call's attributes, over the function's defaults.
fn arguments(
    function: &FunctionProto,
    given: &[Attribute],
) -> Result<HashMap<String, bytes::Bytes>> {
    let mut arguments = HashMap::new();
    for encoded in &function.attribute_proto {
        let default: AttributeProto = proto::decode(encoded, "an attribute")?;
        arguments.insert(default.name, encoded.clone());
    }
    for attribute in given {
        let AttributeProto { name, g, graphs, .. } = attribute.decode()?;
        // Its outer names are the caller's, and the function's own could hide them.
        if g.is_some() || !graphs.is_empty() {
            return Err(Error::unsupported(format!(
                "a graph cannot be passed to a function, as {name:?} is"
            )));
        }
        arguments.insert(name, attribute.encoded.clone());
    }
    Ok(arguments)
}
