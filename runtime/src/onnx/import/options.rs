//! What a caller may choose about an import.

use crate::TensorType;

/// How [`Model::import_with`](crate::onnx::Model::import_with) reads a model.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ImportOptions {
    pub(super) inputs: Vec<(String, TensorType)>,
    pub(super) strict: bool,
    pub(super) trust_declared: bool,
    pub(super) stream_weights: bool,
    /// Whether to hide the elements of defaults and large sparse tensors, which are not to be folded.
    pub(in crate::onnx) for_folding: bool,
}

impl ImportOptions {
    /// The options of [`Model::import`](crate::onnx::Model::import).
    pub fn new() -> Self {
        Self::default()
    }

    /// Fixes or names the dims of an input; a `?` keeps what the model has. A symbol that this
    /// replaces is replaced in the other inputs too.
    ///
    /// An input with a default value is a constant unless it is named here.
    pub fn input(mut self, name: impl Into<String>, ty: TensorType) -> Self {
        self.inputs.push((name.into(), ty));
        self
    }

    /// Makes an op that has no spec an error, and not a warning.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Fills in what inference leaves unknown from the types that the file declares.
    pub fn trust_declared(self, trust_declared: bool) -> Self {
        Self { trust_declared, ..self }
    }

    /// Makes a run free each external weight after its last use, so that the next run reads it
    /// again. Otherwise the graph keeps the weights that it has read.
    pub fn stream_weights(self, stream_weights: bool) -> Self {
        Self { stream_weights, ..self }
    }
}
