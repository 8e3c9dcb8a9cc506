//! A model's own functions, and the limits on inlining them.

use std::{collections::HashMap, rc::Rc};

use super::{
    attributes::Attribute,
    scope::{Opsets, canonical},
};
use crate::{
    Error, ErrorKind, Result, ValueId,
    onnx::{
        malformed,
        proto::{self, AttributeProto, FunctionProto, ModelProto, NodeProto},
    },
};

/// How many nodes all calls together may expand to. A few nested functions can ask for billions.
const MAX_INLINED: usize = 500_000;

pub(super) struct Function<'m> {
    pub proto: &'m FunctionProto,
    pub opsets: Opsets<'m>,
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
    pub fn new(model: &'m ModelProto) -> Result<Self> {
        let (mut by_id, opsets) = (HashMap::new(), Opsets::of_model(model));
        for proto in &model.functions {
            let function = Rc::new(Function { proto, opsets: Opsets::of_function(proto, &opsets) });
            if by_id.insert(id(proto.domain(), proto.name(), proto.overload()), function).is_some()
            {
                return Err(malformed(format!("the function {:?} is defined twice", proto.name())));
            }
        }
        Ok(Self { by_id, open: Vec::new(), inlined: 0 })
    }

    /// The function to inline for a node. There is none if the node passes a graph: the outer names
    /// in that are the caller's, and the function's own could hide them.
    pub fn callee(
        &self,
        node: &NodeProto,
        attributes: &[Attribute],
    ) -> Result<Option<Rc<Function<'m>>>> {
        if self.by_id.is_empty() {
            return Ok(None);
        }
        let Some(function) = self.by_id.get(&id(&node.domain, &node.op_type, &node.overload))
        else {
            return Ok(None);
        };
        for attribute in attributes {
            let AttributeProto { g, graphs, .. } = attribute.decode()?;
            if g.is_some() || !graphs.is_empty() {
                return Ok(None);
            }
        }
        Ok(Some(Rc::clone(function)))
    }

    /// Checks a call, which is open until [`leave`](Self::leave).
    pub fn enter(&mut self, function: &Rc<Function<'m>>, inputs: &[Option<ValueId>]) -> Result<()> {
        let (body, name) = (function.proto, function.proto.name());
        if self.open.iter().any(|open| Rc::ptr_eq(open, function)) {
            return Err(malformed(format!("the function {name:?} calls itself")));
        }
        if inputs.iter().skip(body.input.len()).any(Option::is_some) {
            let (most, given) = (body.input.len(), inputs.len());
            return Err(malformed(format!(
                "the function {name:?} takes at most {most} inputs, got {given}"
            )));
        }
        self.charge((body.input.len() + body.attribute_proto.len()) / 16)?;
        self.open.push(Rc::clone(function));
        Ok(())
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }

    /// Counts an inlined node, and one with many or long names or attributes as several.
    pub fn charge_node(
        &mut self,
        node: &NodeProto,
        attributes: &[Attribute],
        depth: usize,
    ) -> Result<()> {
        let names = node.input.iter().chain(&node.output).chain([&node.name, &node.op_type]);
        let names = names.map(|name| name.len() + 16);
        // Most of a long attribute is raw data, which costs little.
        let attributes = attributes.iter().map(|attribute| attribute.encoded.len() / 8 + 16);
        // It is inferred again for each subgraph around it.
        let subgraphs = depth - self.open.len();
        self.charge(names.chain(attributes).sum::<usize>().div_ceil(512) + subgraphs)
    }

    pub fn charge(&mut self, nodes: usize) -> Result<()> {
        self.inlined += nodes;
        if self.inlined > MAX_INLINED {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("function calls expand to over {MAX_INLINED} nodes"),
            ));
        }
        Ok(())
    }
}

/// The call's attributes, over the function's defaults.
pub(super) fn arguments(
    function: &FunctionProto,
    given: &[Attribute],
) -> Result<HashMap<String, bytes::Bytes>> {
    let mut arguments = HashMap::new();
    for encoded in &function.attribute_proto {
        let default: AttributeProto = proto::decode(encoded, "an attribute")?;
        arguments.insert(default.name, encoded.clone());
    }
    for attribute in given {
        arguments.insert(attribute.decode()?.name, attribute.encoded.clone());
    }
    Ok(arguments)
}
