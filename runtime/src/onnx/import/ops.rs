//! Finding and building the op of a node.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::{
    attributes::{Attribute, Converter},
    scope::canonical,
};
use crate::{
    AnyOp, AttrKind, Error, OpDef, OpVersion, Registry, Result,
    onnx::{malformed, proto::NodeProto},
};

/// The newest opset of the default domain that the specs were checked against.
pub(in crate::onnx) const LATEST_OPSET: u32 = 29;

/// The trait of an op that onnxruntime writes into the default domain, at opsets where ONNX lacks it.
const STRAYS: &str = "in_default_domain";

/// A longer attribute is recognized by its address, which spares hashing weights.
const MAX_COMPARED: usize = 256;

pub(super) enum Resolved {
    Spec(&'static OpDef),
    /// With its name.
    Unknown(String),
}

pub(super) struct Ops<'m> {
    registry: &'m Registry,
    /// Whether an op with no spec is an error.
    strict: bool,
    /// Most nodes of a model repeat the op and the attributes of an earlier one.
    built: HashMap<Vec<u8>, AnyOp>,
    key: Vec<u8>,
    /// For each reason why an op has no spec, its first node and the number of its nodes.
    unknown: BTreeMap<String, (String, usize)>,
    /// Each domain and opset at which a spec was used, with the name of its dialect.
    used: BTreeSet<(String, u32, &'static str)>,
}

impl<'m> Ops<'m> {
    pub fn new(registry: &'m Registry, strict: bool) -> Self {
        let (built, key, unknown, used) = Default::default();
        Self { registry, strict, built, key, unknown, used }
    }

    pub fn cached(
        &mut self,
        node: &NodeProto,
        opset: u32,
        attributes: &[Attribute],
    ) -> Option<&AnyOp> {
        self.write_key(node, opset, attributes);
        self.built.get(&self.key)
    }

    pub fn remember(&mut self, node: &NodeProto, opset: u32, attributes: &[Attribute], op: &AnyOp) {
        // The names in a subgraph mean something else at each node.
        if op.signature().attrs().iter().all(|def| def.kind() != AttrKind::Graph) {
            self.write_key(node, opset, attributes);
            self.built.insert(self.key.clone(), op.clone());
        }
    }

    fn write_key(&mut self, node: &NodeProto, opset: u32, attributes: &[Attribute]) {
        let key = &mut self.key;
        key.clear();
        for number in [opset, node.output.len() as u32, named_outputs(node) as u32] {
            key.extend(number.to_le_bytes());
        }
        let mut push = |part: &[u8], may_point: bool| {
            key.extend((part.len() as u32).to_le_bytes());
            if may_point && part.len() > MAX_COMPARED {
                key.extend(part.as_ptr().addr().to_le_bytes());
            } else {
                key.extend(part);
            }
        };
        push(node.domain.as_bytes(), false);
        push(node.op_type.as_bytes(), false);
        for Attribute { renamed, encoded } in attributes {
            push(renamed.as_deref().unwrap_or_default().as_bytes(), false);
            // It lies in the model's buffer, so its address is not given out again.
            push(encoded, true);
        }
    }

    pub fn resolve(&mut self, node: &NodeProto, opset: u32) -> Result<Resolved> {
        let domain = Some(canonical(&node.domain)).filter(|it| !it.is_empty()).unwrap_or("onnx");
        let dialect = dialect_of(&node.domain);
        let name = format!("{domain}.{}", node.op_type);
        let find = |dialect: &str| self.registry.get(&format!("{dialect}.{}", node.op_type));
        let mut found = find(&dialect);
        if dialect == "onnx" && found.is_none_or(|def| def.version(Some(opset)).is_err()) {
            let strays = |def: &&OpDef| def.versions().iter().any(|it| it.has_trait(STRAYS));
            found = find("com_microsoft").filter(strays).or(found);
        }
        let reason = match found {
            Some(def) if def.version(Some(opset)).is_ok() => {
                self.used.insert((canonical(&node.domain).to_owned(), opset, def.dialect()));
                return Ok(Resolved::Spec(def));
            }
            Some(_) => format!("{} has no spec for opset {opset}", name.escape_debug()),
            None => {
                let letters = |name: &str| name.to_ascii_lowercase().replace('_', "");
                let wanted = letters(&node.op_type);
                let is_alike =
                    |def: &&OpDef| def.dialect() == dialect && letters(def.name()) == wanted;
                let alike = self.registry.ops().find(is_alike);
                let hint = alike.map(|def| format!(" (there is one for {})", def.name()));
                format!("{} has no spec{}", name.escape_debug(), hint.unwrap_or_default())
            }
        };
        if self.strict {
            return Err(Error::unsupported(reason));
        }
        self.unknown.entry(reason).or_insert_with(|| (node.label().to_owned(), 0)).1 += 1;
        Ok(Resolved::Unknown(name))
    }

    pub fn identity(&self) -> Result<AnyOp> {
        self.registry.builder("onnx.Identity")?.build()
    }

    pub fn warnings(&self) -> Vec<String> {
        let describe = |(reason, (first, count)): (_, &(String, usize))| {
            let others =
                if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            format!("{reason}, so the outputs of node {first:?}{others} are unknown")
        };
        let too_new = self.used.iter().filter_map(|&(ref domain, opset, dialect)| {
            let (latest, of) = match &**domain {
                "" => (LATEST_OPSET, String::new()),
                _ => (self.latest_opset(dialect), format!(" of {}", domain.escape_debug())),
            };
            (opset > latest).then(|| {
                format!("opset {opset}{of} is newer than the specs, so ops are read as in opset {latest}")
            })
        });
        self.unknown.iter().map(describe).chain(too_new).collect()
    }

    /// The highest version that the specs of a dialect speak of.
    fn latest_opset(&self, dialect: &str) -> u32 {
        let ops = self.registry.ops().filter(|def| def.dialect() == dialect);
        ops.flat_map(|def| {
            let removed = def.until().map(|last| last.saturating_add(1));
            def.versions().iter().map(OpVersion::since).chain(removed)
        })
        .fold(1, u32::max)
    }
}

/// The name of the dialect that has the ops of a domain.
pub(in crate::onnx) fn dialect_of(domain: &str) -> String {
    match canonical(domain) {
        "" => "onnx".to_owned(),
        domain => domain.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_"),
    }
}

/// The number of outputs, without those left out at the end.
fn named_outputs(node: &NodeProto) -> usize {
    node.output.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)
}

pub(super) fn build_op(
    def: &'static OpDef,
    opset: u32,
    node: &NodeProto,
    attributes: &[Attribute],
    converter: &mut Converter<'_>,
) -> Result<AnyOp> {
    let signature = def.version(Some(opset))?.signature();
    // Each member of a variadic output counts, named or not, and so does a required output.
    let outputs = signature.outputs().iter().filter(|output| output.is_present());
    let count = if outputs.clone().any(|output| output.is_variadic()) {
        node.output.len()
    } else {
        let required = outputs.filter(|output| !output.is_optional()).count();
        named_outputs(node).max(required.min(node.output.len()))
    };
    let mut builder = def.builder().version(opset).with_outputs(count);
    let mut names = HashSet::new();
    for attribute in attributes {
        let converted = converter.convert(attribute, signature);
        if let Some((name, value)) =
            converted.map_err(|error| error.in_op(def.full_name(), String::new()))?
        {
            if !names.insert(name.clone()) {
                return Err(malformed(format!("the attribute {name:?} is given twice")));
            }
            builder = builder.attribute(name, value);
        }
    }
    builder.build()
}
