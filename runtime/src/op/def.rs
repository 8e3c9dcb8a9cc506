//! The static description of an op, which the generator writes.

use std::fmt;

use super::{
    InferCall, KernelCall, OpBuilder,
    body::{Case, Rules},
};
use crate::{
    Error, Result, Signature, Tensor, Value,
    kernels::{formula::FormulaKernel, map::MapKernel},
    signature::Naming,
};

/// A dialect: the ops generated from one folder of specs.
#[derive(Debug)]
pub struct DialectDef {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub summary: &'static str,
    #[doc(hidden)]
    pub ops: &'static [&'static OpDef],
    /// Each spec file's path within the folder, and its contents.
    #[doc(hidden)]
    pub files: &'static [(&'static str, &'static [u8])],
}

impl DialectDef {
    /// The name, such as `mil`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what the dialect is.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The ops.
    pub fn ops(&self) -> &'static [&'static OpDef] {
        self.ops
    }
}

/// An op in all its versions.
pub struct OpDef {
    #[doc(hidden)]
    pub dialect: &'static str,
    #[doc(hidden)]
    pub full_name: &'static str,
    #[doc(hidden)]
    pub summary: &'static str,
    #[doc(hidden)]
    pub until: Option<u32>,
    #[doc(hidden)]
    pub naming: &'static Naming,
    /// A JSON object.
    #[doc(hidden)]
    pub meta: &'static str,
    /// In rising order, and never empty.
    #[doc(hidden)]
    pub versions: &'static [OpVersion],
}

impl OpDef {
    /// The name of the op's dialect.
    pub fn dialect(&self) -> &'static str {
        self.dialect
    }

    /// The name within the dialect, such as `pixel_unshuffle`.
    pub fn name(&self) -> &'static str {
        &self.full_name[self.dialect.len() + 1..]
    }

    /// The name with its dialect, such as `mil.pixel_unshuffle`.
    pub fn full_name(&self) -> &'static str {
        self.full_name
    }

    /// One line on what the op does.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The versions, oldest first.
    pub fn versions(&self) -> &'static [OpVersion] {
        self.versions
    }

    /// The last version of its dialect that has the op, if it was removed.
    pub fn until(&self) -> Option<u32> {
        self.until
    }

    /// The version in force at this version of the dialect; with `None`, the latest.
    pub fn version(&self, at: Option<u32>) -> Result<&'static OpVersion> {
        let name = self.full_name;
        if let (Some(at), Some(until)) = (at, self.until)
            && at > until
        {
            return Err(Error::unsupported(format!(
                "{name} was removed after version {until}, and {at} is asked for"
            )));
        }
        let at = at.unwrap_or(u32::MAX);
        self.versions.iter().rfind(|version| version.since <= at).ok_or_else(|| {
            let first = self.versions[0].since;
            Error::unsupported(format!("{name} starts at version {first}, and {at} is asked for"))
        })
    }

    /// Starts building the op with attributes given by name.
    pub fn builder(&'static self) -> OpBuilder {
        OpBuilder::new(self)
    }
}

impl fmt::Debug for OpDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.full_name)
    }
}

/// One version of an op.
#[derive(Debug)]
pub struct OpVersion {
    #[doc(hidden)]
    pub since: u32,
    #[doc(hidden)]
    pub signature: Signature,
    /// The names that the input patterns bind.
    #[doc(hidden)]
    pub pattern_names: &'static [&'static str],
    #[doc(hidden)]
    pub rules: Rules,
    #[doc(hidden)]
    pub infer: Option<InferStub>,
    #[doc(hidden)]
    pub infers_by_body: bool,
    /// The first version whose spec computes the same.
    #[doc(hidden)]
    pub meaning_since: u32,
    #[doc(hidden)]
    pub kernel: Kernel,
    /// Runs in the place of the kernel, unless it declines.
    #[doc(hidden)]
    pub tuned: Option<KernelStub>,
    #[doc(hidden)]
    pub deterministic: bool,
    #[doc(hidden)]
    pub traits: &'static [&'static str],
    /// The lowering rules, by the dialect that they lead to.
    #[doc(hidden)]
    pub lowerings: &'static [(&'static str, &'static [Case])],
}

pub(super) type KernelStub = fn(&KernelCall<'_, '_, '_>) -> Result<Vec<Tensor>>;
type InferStub = fn(&InferCall<'_, '_>) -> Result<Vec<Value>>;

impl OpVersion {
    /// The version of the dialect that brought this one.
    pub fn since(&self) -> u32 {
        self.since
    }

    /// The inputs, attributes and outputs.
    pub fn signature(&self) -> &Signature {
        &self.signature
    }

    /// Whether the op can run, and not only infer.
    pub fn has_kernel(&self) -> bool {
        self.lack_of_kernel().is_none()
    }

    /// Why the op does not run, if it does not.
    pub(crate) fn lack_of_kernel(&self) -> Option<&'static str> {
        match self.kernel {
            Kernel::None => Some("the op has no kernel: it only infers"),
            Kernel::NotCompiled => {
                Some("the op's kernel is in Rust, so it runs only where its spec is compiled")
            }
            _ => None,
        }
    }

    /// Whether the same inputs always give the same outputs.
    pub fn is_deterministic(&self) -> bool {
        self.deterministic
    }
}

/// How an op runs.
#[derive(Clone, Copy)]
pub enum Kernel {
    /// It does not.
    None,
    /// It would by a stub, but the spec was loaded without its Rust.
    NotCompiled,
    /// The first input's buffer in the output's shape.
    View,
    /// The first input with its axes reordered; the last two exports are a shape to see it in, and the axes.
    Permute,
    /// The rules give the elements.
    Values,
    /// An element-wise loop, and the indices of the attributes that it reads.
    Map(&'static MapKernel, &'static [usize]),
    /// Each element from its position.
    Formula(&'static FormulaKernel),
    /// A straight line of other ops.
    Body(&'static [Case]),
    /// A filled-in stub.
    Rust(KernelStub),
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "none",
            Self::NotCompiled => "not compiled",
            Self::View => "view",
            Self::Permute => "permute",
            Self::Values => "values",
            Self::Map(..) => "map",
            Self::Formula(_) => "formula",
            Self::Body(_) => "body",
            Self::Rust(_) => "rust",
        })
    }
}
