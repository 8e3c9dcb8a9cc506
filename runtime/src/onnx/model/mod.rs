//! A model as its file has it.

mod export;
mod needed_types;
mod transform;

pub use transform::Transformed;

use std::{fmt, path::Path};

use bytes::Bytes;

use super::{
    disk,
    external::Folder,
    format::decode_file,
    proto::{GraphProto, ModelProto},
    save,
    whole::Whole,
};
use crate::Result;

/// An ONNX model. It holds all that its file does, and shares the file's buffer with its clones
/// and with the constants of its graphs.
#[derive(Clone)]
pub struct Model {
    /// Has a graph.
    pub(super) proto: Whole<ModelProto>,
    pub(super) folder: Folder,
}

impl Model {
    /// Reads a file. External data is read when its elements are needed, and only from the
    /// model's folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (file, folder) = (disk::read(path)?, Folder::of(path)?);
        Self::decode(&file, folder).map_err(|error| error.within(path.display()))
    }

    /// Takes the contents of a file. Such a model has no folder to read external data from.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::decode(&bytes.into(), Folder::default())
    }

    fn decode(file: &Bytes, folder: Folder) -> Result<Self> {
        let lacks = |model: &Whole<ModelProto>| match model.ir_version {
            _ if model.graph.is_none() => Some("graph"),
            Some(3..) if model.opset_import.is_empty() => Some("opset import"),
            _ => None,
        };
        Ok(Self { proto: decode_file(file, "ONNX model", lacks)?, folder })
    }

    /// Writes the model, whole or not at all. `path` may be the file that it was read from, and a
    /// link is followed.
    ///
    /// In another folder than its own, the model's external data is copied to `PATH.data`, or
    /// into the model if `path` is a link to another folder. A model of a newer IR version than
    /// this crate knows is refused.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save::save(&self.proto, &self.folder, path.as_ref())
    }

    /// The contents of the model's file, with its references to external data as they are.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        save::check_version(&self.proto)?;
        save::encode(&self.proto)
    }

    pub(super) fn graph(&self) -> &GraphProto {
        self.proto.graph.as_ref().expect("a file without a graph is refused")
    }

    pub(super) fn graph_mut(&mut self) -> &mut GraphProto {
        self.proto.graph.as_mut().expect("a file without a graph is refused")
    }

    /// Before IR version 4 every initializer was listed as an input. Since then, one that is
    /// listed is a default that a caller may replace.
    pub(super) fn lists_initializers(&self) -> bool {
        self.proto.ir_version.is_some_and(|version| version < 4)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("ir_version", &self.proto.ir_version)
            .field("nodes", &self.graph().node.len())
            .finish_non_exhaustive()
    }
}
