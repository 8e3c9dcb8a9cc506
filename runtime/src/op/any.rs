//! An op of any dialect, with its attributes.

use std::{fmt, sync::Arc};

use super::{OpDef, OpVersion};
use crate::{Attr, AttrDef, Error, ErrorKind, Result, Signature, signature::FromAttr};

/// An op with its version and attributes, whatever its Rust type. It is cheap to clone.
///
/// Get one from a [`Registry`](crate::Registry), or by converting a generated struct.
#[derive(Clone)]
pub struct AnyOp {
    pub(super) def: &'static OpDef,
    pub(super) version: &'static OpVersion,
    /// One for each attribute of the signature, of its kind, with defaults filled in.
    pub(super) attrs: Arc<[Option<Attr>]>,
    pub(super) outputs: Option<usize>,
}

impl AnyOp {
    /// The op in all its versions.
    pub fn def(&self) -> &'static OpDef {
        self.def
    }

    /// The name with its dialect, such as `mil.pixel_unshuffle`.
    pub fn name(&self) -> &'static str {
        self.def.full_name
    }

    /// The version of the dialect that brought this version of the op.
    pub fn version(&self) -> u32 {
        self.version.since
    }

    /// The definition of this version.
    pub fn version_def(&self) -> &'static OpVersion {
        self.version
    }

    /// The inputs, attributes and outputs of this version.
    pub fn signature(&self) -> &'static Signature {
        &self.version.signature
    }

    /// The number of outputs, unless it follows from the inputs.
    pub fn output_count(&self) -> Option<usize> {
        self.outputs
    }

    /// Visits the attributes that have a value, given or default, in the order of the spec.
    pub fn attributes(&self) -> impl Iterator<Item = (&'static str, &Attr)> {
        let slots = self.signature().attrs.iter().zip(&*self.attrs);
        slots
            .filter(|(def, _)| def.present)
            .filter_map(|(def, attr)| Some((def.name, attr.as_ref()?)))
    }

    /// The value of an attribute, if it has one.
    pub fn attribute(&self, name: &str) -> Option<&Attr> {
        self.attrs[self.signature().attrs.iter().position(|def| def.answers_to(name))?].as_ref()
    }

    /// Sets an attribute, or with `None` returns it to its default.
    pub fn set_attribute(&mut self, name: &str, value: Option<Attr>) -> Result<()> {
        let (index, value) = self.checked(name, value).map_err(|message| self.misuse(message))?;
        Arc::make_mut(&mut self.attrs)[index] = value;
        Ok(())
    }

    fn checked(&self, name: &str, value: Option<Attr>) -> Result<(usize, Option<Attr>), String> {
        let defs = self.signature().attrs;
        let Some(index) = defs.iter().position(|def| def.answers_to(name)) else {
            let known: Vec<_> = defs.iter().filter(|def| def.present).map(|def| def.name).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            return Err(format!(
                "version {} has no attribute `{name}`; it has {known}",
                self.version()
            ));
        };
        let def = &defs[index];
        let Some(value) = value.or_else(|| def.default_value()) else {
            return if self.needs(index) { Err(missing(def)) } else { Ok((index, None)) };
        };
        match value.coerce(def.kind) {
            Ok(Attr::String(text)) if !def.values.is_empty() && !def.values.contains(&&*text) => {
                Err(format!("{name} must be one of {}, got {text:?}", def.values.join(", ")))
            }
            Ok(value) => Ok((index, Some(value))),
            Err(value) => Err(format!("{name} must be of type {}, got {value}", def.kind)),
        }
    }

    /// Whether the attribute at this index must have a value. One that an input can replace need not.
    pub(super) fn needs(&self, index: usize) -> bool {
        let Signature { attrs, inputs, .. } = self.signature();
        let replaceable = inputs.iter().any(|input| input.present && input.or_attr == Some(index));
        attrs[index].present && !attrs[index].optional && !replaceable
    }

    pub(super) fn misuse(&self, message: String) -> Error {
        Error::new(ErrorKind::Signature, message).in_op(self.name(), String::new())
    }

    /// For the getter of an attribute that may be absent.
    #[doc(hidden)]
    pub fn optional_attr<'a, T: FromAttr<'a>>(&'a self, index: usize) -> Option<T> {
        T::from_attr(self.attrs[index].as_ref()?)
    }

    /// For the getter of an attribute that every version has a value for.
    #[doc(hidden)]
    pub fn required_attr<'a, T: FromAttr<'a>>(&'a self, index: usize) -> T {
        self.optional_attr(index).expect("an op is built with each required attribute, of its kind")
    }
}

pub(super) fn missing(def: &AttrDef) -> String {
    format!("attribute `{}` is missing", def.name)
}

impl fmt::Display for AnyOp {
    /// The name, then the attributes: `loco.tensor_transpose {perm: [1, 0]}`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let attrs: Vec<_> =
            self.attributes().map(|(name, attr)| format!("{name}: {attr}")).collect();
        f.write_str(self.name())?;
        if attrs.is_empty() { Ok(()) } else { write!(f, " {{{}}}", attrs.join(", ")) }
    }
}

impl fmt::Debug for AnyOp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
