//! The tensors that a model stores.

use std::sync::Arc;

use bytes::Bytes;

use crate::{
    Result, Value,
    onnx::{external::Folder, proto::GraphProto, tensor},
    value::MAX_CARRIED,
};

pub(super) struct Constants {
    /// A copy of the model's, which knows only of this import's failures.
    pub folder: Arc<Folder>,
    pub hides_large_sparse: bool,
}

impl Constants {
    pub fn initializers(&self, graph: &GraphProto) -> Result<Vec<(String, Value)>> {
        let dense = graph.initializer.iter().map(|encoded| self.dense(encoded));
        dense.chain(graph.sparse_initializer.iter().map(|encoded| self.sparse(encoded))).collect()
    }

    pub fn dense(&self, encoded: &Bytes) -> Result<(String, Value)> {
        tensor::constant(encoded, &self.folder)
    }

    pub fn sparse(&self, encoded: &Bytes) -> Result<(String, Value)> {
        let (name, value) = tensor::sparse_constant(encoded, &self.folder)?;
        let is_large = value.static_len().is_none_or(|len| len > MAX_CARRIED);
        let is_hidden = self.hides_large_sparse && is_large;
        Ok((name, if is_hidden { value.ty().clone().into() } else { value }))
    }
}
