//! Building an op from attributes given by name.

use std::borrow::Cow;

use super::{AnyOp, OpDef, any::missing};
use crate::{Attr, AttrDef, Result};

/// Marks a required attribute that a generated builder has not been given. It has no `build`.
#[derive(Clone, Copy, Debug)]
pub enum Missing {}

/// Marks a required attribute that a generated builder has been given.
#[derive(Clone, Copy, Debug)]
pub enum Given {}

/// Builds an [`AnyOp`]. Everything is checked by [`build`](Self::build).
#[derive(Clone, Debug)]
#[must_use]
pub struct OpBuilder {
    def: &'static OpDef,
    version: Option<u32>,
    outputs: Option<usize>,
    attrs: Vec<(Cow<'static, str>, Attr)>,
}

impl OpBuilder {
    pub(super) fn new(def: &'static OpDef) -> Self {
        Self { def, version: None, outputs: None, attrs: Vec::new() }
    }

    /// Picks the version in force at this version of the dialect, and not the latest.
    pub fn version(self, version: u32) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Asks for this many outputs, where the op lets that vary. Otherwise it gives the required
    /// ones, or all of them if none is required.
    pub fn with_outputs(self, count: usize) -> Self {
        Self { outputs: Some(count), ..self }
    }

    /// Sets an attribute.
    pub fn attribute(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Attr>) -> Self {
        self.attrs.push((name.into(), value.into()));
        self
    }

    /// The op, if the version exists and the attributes and the number of outputs fit it.
    pub fn build(self) -> Result<AnyOp> {
        let version = self.def.version(self.version)?;
        let signature = &version.signature;
        let (least, most) = signature.output_range();
        let variadic = signature.outputs.iter().any(|output| output.present && output.variadic);
        let usual = (!variadic).then_some(if least == 0 { most } else { least });
        let mut op = AnyOp {
            def: self.def,
            version,
            attrs: signature.attrs.iter().map(AttrDef::default_value).collect(),
            outputs: self.outputs.or(usual),
        };
        if let Some(count) = self.outputs.filter(|count| !(least..=most).contains(count)) {
            let range =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            return Err(op.misuse(format!("the number of outputs must be {range}, got {count}")));
        }
        for (name, value) in self.attrs {
            op.set_attribute(&name, Some(value))?;
        }
        match (0..op.attrs.len()).find(|&index| op.attrs[index].is_none() && op.needs(index)) {
            Some(index) => Err(op.misuse(missing(&signature.attrs[index]))),
            None => Ok(op),
        }
    }
}
