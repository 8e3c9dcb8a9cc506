//! Files that hold one tensor.

use std::path::Path;

use super::{
    disk::{self, Draft},
    external::Folder,
    format::decode_file,
    npy,
    proto::TensorProto,
    save, tensor,
};
use crate::{Error, Result, Tensor};

pub(super) fn is_npy(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npy"))
}

/// Reads a NumPy `.npy` file, or under any other extension a `TensorProto`, as ONNX test data has.
///
/// Returns the tensor's name, which may be empty, and the tensor.
pub fn read_tensor(path: impl AsRef<Path>) -> Result<(String, Tensor)> {
    let path = path.as_ref();
    let (file, folder) = (disk::read(path)?, Folder::of(path)?);
    let read = || {
        if is_npy(path) {
            return Ok((String::new(), npy::decode(&file)?));
        }
        let lacks = |tensor: &TensorProto| (tensor.data_type == 0).then_some("element type");
        let message = decode_file(&file, "ONNX tensor", lacks)?;
        tensor::decode(&message, &folder).map(|tensor| (message.name, tensor))
    };
    read().map_err(|error: Error| error.within(path.display()))
}

/// Writes a file that [`read_tensor`] reads, whole or not at all. A `.npy` file has no name in it.
pub fn write_tensor(path: impl AsRef<Path>, name: &str, tensor: &Tensor) -> Result<()> {
    write_tensors([(path, name, tensor)])
}

/// As [`write_tensor`] for each path, name and tensor. No file is replaced until all are complete.
pub fn write_tensors<'a>(
    files: impl IntoIterator<Item = (impl AsRef<Path>, &'a str, &'a Tensor)>,
) -> Result<()> {
    disk::commit(files.into_iter().map(|(path, name, tensor)| draft(path.as_ref(), name, tensor)))
}

pub(super) fn draft(path: &Path, name: &str, tensor: &Tensor) -> Result<Draft> {
    let located = |error: Error| error.within(path.display());
    let mut draft = Draft::new(path)?;
    if is_npy(path) {
        npy::encode(tensor).map_err(located)?.iter().try_for_each(|part| draft.write(part))?;
    } else {
        draft.write(
            &save::encode(&tensor::encode(name, tensor).map_err(located)?).map_err(located)?,
        )?;
    }
    Ok(draft)
}
