//! The attributes of nodes.

use std::sync::Arc;

use bytes::Bytes;
use smallvec::SmallVec;

use super::{constants::Constants, scope::Scope};
use crate::{
    Attr, AttrKind, Error, Graph, Result, Signature,
    onnx::{
        malformed,
        proto::{self, AttributeProto, NodeProto, attribute_type::*},
        types,
    },
};

/// An attribute that is not decoded yet.
pub(super) struct Attribute {
    /// Its name on this node, if its value is a function's argument.
    pub renamed: Option<String>,
    pub encoded: Bytes,
}

impl Attribute {
    pub fn decode(&self) -> Result<AttributeProto> {
        let mut attribute: AttributeProto = proto::decode(&self.encoded, "an attribute")?;
        if let Some(name) = &self.renamed {
            attribute.name.clone_from(name);
        }
        Ok(attribute)
    }
}

/// Takes a node's attributes. In a function, references to its parameters give way to the caller's
/// arguments, or are dropped where there is none.
pub(super) fn bind(node: &mut NodeProto, scope: &Scope<'_>) -> Result<SmallVec<[Attribute; 4]>> {
    let own = node.attribute.drain(..).map(|encoded| Attribute { renamed: None, encoded });
    let Some(call) = scope.call else { return Ok(own.collect()) };
    let mut bound = SmallVec::new();
    for attribute in own {
        let AttributeProto { name, ref_attr_name, .. } = attribute.decode()?;
        if ref_attr_name.is_empty() {
            bound.push(attribute);
        } else if let Some(argument) = call.arguments.get(&ref_attr_name) {
            bound.push(Attribute { renamed: Some(name), encoded: argument.clone() });
        }
    }
    Ok(bound)
}

/// Turns attributes into the values that an op takes.
pub(super) struct Converter<'a> {
    pub constants: &'a Constants,
    /// Imports an encoded graph.
    pub subgraph: &'a mut dyn FnMut(&Bytes) -> Result<Graph>,
}

impl Converter<'_> {
    /// The name and value for the op's builder, or nothing if the attribute says that it is not set.
    pub fn convert(
        &mut self,
        attribute: &Attribute,
        signature: &Signature,
    ) -> Result<Option<(String, Attr)>> {
        let attribute = attribute.decode()?;
        // Tools keep notes of their own under such names, and ONNX's checker lets them.
        if attribute.name.starts_with("__") {
            return Ok(None);
        }
        let def = signature.attrs().iter().find(|def| def.name() == attribute.name);
        let kind = def.map(|def| def.kind());
        let value = self.value(&attribute).and_then(|value| match (value, kind) {
            (Attr::Int(0), Some(AttrKind::DType)) => Ok(None),
            (Attr::Int(code), Some(AttrKind::DType)) => Ok(Some(types::dtype(code)?.into())),
            (Attr::Ints(codes), Some(AttrKind::DTypes)) => {
                Ok(Some(Attr::DTypes(codes.into_iter().map(types::dtype).collect::<Result<_>>()?)))
            }
            (value, _) => Ok(Some(value)),
        });
        let value = value.map_err(|error| error.within(attribute.name.escape_debug()))?;
        Ok(value.map(|value| (attribute.name, value)))
    }

    fn value(&mut self, attribute: &AttributeProto) -> Result<Attr> {
        if !attribute.ref_attr_name.is_empty() {
            return Err(malformed("it refers to a parameter, but is not in a function"));
        }
        let text = |bytes: &Bytes| String::from_utf8_lossy(bytes).into_owned();
        let held =
            |field: &Option<Bytes>| field.clone().ok_or_else(|| malformed("it has no value"));
        Ok(match attribute.r#type {
            FLOAT => Attr::Float(attribute.f().into()),
            INT => Attr::Int(attribute.i()),
            STRING => Attr::String(attribute.s.as_ref().map(text).unwrap_or_default()),
            FLOATS => Attr::Floats(attribute.floats.iter().map(|&x| x.into()).collect()),
            INTS => Attr::Ints(attribute.ints.clone()),
            STRINGS => Attr::Strings(attribute.strings.iter().map(text).collect()),
            TENSOR => Attr::Tensor(self.constants.dense(&held(&attribute.t)?)?.1),
            SPARSE_TENSOR => {
                Attr::Tensor(self.constants.sparse(&held(&attribute.sparse_tensor)?)?.1)
            }
            GRAPH => Attr::Graph(Arc::new((self.subgraph)(&held(&attribute.g)?)?)),
            // A spec takes it as a tensor whose elements are not known.
            TYPE_PROTO => Attr::Tensor(
                types::read(&proto::decode(&held(&attribute.tp)?, "a type")?, 0)?.into(),
            ),
            0 => return Err(malformed("it has no type")),
            other => {
                return Err(Error::unsupported(format!(
                    "no spec takes an attribute of ONNX's type {other}"
                )));
            }
        })
    }
}
