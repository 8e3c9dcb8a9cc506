//! Writing the attributes of a node.

use bytes::Bytes;

use super::{
    Writer,
    graphs::{Original, initializer},
    nodes::Old,
};
use crate::{
    AnyOp, Attr, Error, Graph, Result,
    onnx::{
        proto::{self, AttributeProto, GraphProto, attribute_type::*},
        types,
        whole::Whole,
    },
};

impl Writer {
    /// Those that the node had stay as they were written, and of the others the defaults are left out.
    pub fn attributes(
        &mut self,
        op: &AnyOp,
        old: Option<&Old<'_>>,
        captured: &[String],
    ) -> Result<Vec<Bytes>> {
        let written = old.iter().flat_map(|(_, proto)| &proto.attribute);
        let written = written.map(|encoded| Ok((proto::decode(encoded, "an attribute")?, encoded)));
        let written: Vec<(AttributeProto, _)> = written.collect::<Result<_>>()?;
        let mut all = Vec::new();
        for def in op.signature().attrs.iter().filter(|def| def.present) {
            let Some(attr) = op.attribute(def.name) else { continue };
            let before = old.and_then(|(node, _)| node.op()?.attribute(def.name));
            let written = written.iter().find(|(attribute, _)| attribute.name == def.name);
            let mut attribute = AttributeProto { name: def.name.into(), ..Default::default() };
            if let Some(graph) = Graph::in_attribute(attr) {
                let encoded = written.and_then(|(attribute, _)| attribute.g.as_ref());
                let proto: Option<Whole<GraphProto>> =
                    encoded.map(|encoded| proto::decode(encoded, "a subgraph")).transpose()?;
                let original = proto.as_ref().zip(before.and_then(Graph::in_attribute));
                let original = original.map(|(proto, graph)| Original { proto, graph });
                attribute.g = Some(proto::encode(&self.graph(graph, original, Some(captured))?));
                attribute.r#type = GRAPH;
            } else if let Some((_, encoded)) = written.filter(|_| before == Some(attr)) {
                all.push(Bytes::clone(encoded));
                continue;
            } else if def.default_value().as_ref() == Some(attr) {
                continue;
            } else {
                set(&mut attribute, attr).map_err(|error| error.within(def.name))?;
            }
            all.push(proto::encode(&attribute));
        }
        Ok(all)
    }
}

fn set(to: &mut AttributeProto, attr: &Attr) -> Result<()> {
    let text = |text: &String| Bytes::from(text.clone());
    let code = |&dtype: &_| i64::from(types::code(dtype));
    match attr {
        &Attr::Int(n) => (to.r#type, to.i) = (INT, Some(n)),
        &Attr::Bool(flag) => (to.r#type, to.i) = (INT, Some(flag.into())),
        Attr::DType(dtype) => (to.r#type, to.i) = (INT, Some(code(dtype))),
        &Attr::Float(x) => (to.r#type, to.f) = (FLOAT, Some(x as f32)),
        Attr::String(one) => (to.r#type, to.s) = (STRING, Some(text(one))),
        Attr::Ints(all) => (to.r#type, to.ints) = (INTS, all.clone()),
        Attr::Bools(all) => (to.r#type, to.ints) = (INTS, all.iter().map(|&b| b.into()).collect()),
        Attr::DTypes(all) => (to.r#type, to.ints) = (INTS, all.iter().map(code).collect()),
        Attr::Floats(all) => {
            (to.r#type, to.floats) = (FLOATS, all.iter().map(|&x| x as f32).collect())
        }
        Attr::Strings(all) => (to.r#type, to.strings) = (STRINGS, all.iter().map(text).collect()),
        Attr::Tensor(value) => (to.r#type, to.t) = (TENSOR, Some(initializer("", value)?)),
        Attr::Graph(_) => return Err(Error::unsupported("only a `Graph` can be written")),
    }
    Ok(())
}
