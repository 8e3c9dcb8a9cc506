//! Telling why a file is not what was expected.

use bytes::Bytes;
use prost::Message;

use super::malformed;
use crate::{Error, Result};

pub(super) const NPY_MAGIC: &[u8] = b"\x93NUMPY";

/// What people pass by mistake: where its signature is, the signature, and what to say.
const LOOKALIKES: [(usize, &[u8], &str); 10] = [
    (0, b"version https://git-lfs", "a Git LFS pointer; `git lfs pull` fetches the file itself"),
    (0, b"PK\x03\x04", "a zip archive, as PyTorch checkpoints and .npz files are"),
    (0, b"\x80\x02", "a Python pickle, as old PyTorch checkpoints are"),
    (8, b"{\"", "a safetensors file"),
    (0, b"\x1f\x8b", "compressed with gzip"),
    (0, b"\x89HDF", "an HDF5 file"),
    (0, b"GGUF", "a GGUF file"),
    (0, NPY_MAGIC, "a NumPy array"),
    (4, b"TFL3", "a TensorFlow Lite model"),
    (4, b"ORTM", "in onnxruntime's own format"),
];

/// Decodes a whole file as `what`. `lacks` names a required field that the message does not have.
pub(super) fn decode_file<M: Message + Default>(
    file: &Bytes,
    what: &str,
    lacks: impl FnOnce(&M) -> Option<&'static str>,
) -> Result<M> {
    // Models and tensors both start with field 1 or 2 as a number.
    let starts_well = matches!(file.first(), Some(0x08 | 0x10));
    let fault = match M::decode(file.clone()) {
        Ok(message) => match lacks(&message) {
            None => return Ok(message),
            Some(field) if starts_well => format!("it has no {field}, so it may be truncated"),
            Some(field) => format!("it has no {field}, so it may be of another format"),
        },
        Err(error) if starts_well && is_cut_short(&error) => {
            format!("it is truncated after {} bytes", file.len())
        }
        Err(error) => format!("it is damaged or of another format ({error})"),
    };
    Err(mismatch(file, what, &fault))
}

/// Says what the file is instead of `what`, if that can be told, and otherwise its `fault`.
pub(super) fn mismatch(file: &[u8], what: &str, fault: &str) -> Error {
    let cause = identify(file).map_or_else(|| fault.to_owned(), |kind| format!("it is {kind}"));
    malformed(format!("the file is no {what}: {cause}"))
}

/// prost gives an error's kind only as text.
fn is_cut_short(error: &prost::DecodeError) -> bool {
    error.to_string().ends_with("buffer underflow")
}

fn identify(file: &[u8]) -> Option<&'static str> {
    let has = |at: usize, signature| file.get(at..).is_some_and(|rest| rest.starts_with(signature));
    let is_text =
        file.iter().take(256).all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace());
    match LOOKALIKES.iter().find(|&&(at, signature, _)| has(at, signature)) {
        Some((.., kind)) => Some(kind),
        None if file.is_empty() => Some("empty"),
        None => is_text.then_some("text, not binary"),
    }
}
