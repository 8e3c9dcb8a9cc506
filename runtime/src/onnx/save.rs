//! Writing a model, with its external data where that has to move.

use std::{collections::HashSet, io::Read, path::Path};

use prost::Message;

use super::{
    disk::{self, Draft, MAX_MESSAGE},
    external::{Extent, Folder},
    proto::{IR_VERSION, ModelProto, TensorProto},
    tensor::named,
    visit::edit_tensors,
    whole::Whole,
};
use crate::{Error, ErrorKind, Result, tensor::zeroed};

/// Data of this size or more starts on a multiple of it, so that readers can map it into memory.
const PAGE: u64 = 4096;

pub(super) fn check_version(model: &ModelProto) -> Result<()> {
    match model.ir_version {
        Some(version) if version > IR_VERSION => Err(Error::unsupported(format!(
            "the model has IR version {version}; rewriting it would lose what was added after version {IR_VERSION}"
        ))),
        _ => Ok(()),
    }
}

/// Beside its source a model keeps its references to external data. Elsewhere, or when it is too
/// large for one file, its data is gathered in `PATH.data`.
pub(super) fn save(model: &Whole<ModelProto>, source: &Folder, path: &Path) -> Result<()> {
    check_version(model)?;
    let mut model = model.clone();
    let mut locations = HashSet::new();
    edit_tensors(&mut model, |tensor| {
        if tensor.is_external {
            locations.insert(Extent::of(tensor)?.location.to_owned());
        }
        Ok(false)
    })?;
    let spare = |path: &Path| {
        let mut files = locations.iter().filter_map(|location| source.resolve(location).ok());
        if files.any(|file| disk::is_same(&file, path)) {
            return Err(Error::invalid(format!(
                "{} holds the model's external data",
                path.display()
            )));
        }
        Ok(())
    };
    spare(path)?;

    let mut draft = Draft::new(path)?;
    let mut data = None;
    let too_large = model.encoded_len() > MAX_MESSAGE;
    if too_large || (!locations.is_empty() && !source.holds(path)) {
        let data_path = path.with_added_extension("data");
        if !source.is_model(path) {
            spare(&data_path)?;
        }
        let mut file = DataFile::new(&data_path)?;
        edit_tensors(&mut model, |tensor| {
            file.take_over(tensor, source, too_large).map_err(|error| named(tensor, error))
        })?;
        data = Some(file.draft);
    }
    draft.write(&encode(&model)?)?;
    disk::commit(data.into_iter().chain([draft]).map(Ok))
}

pub(super) fn encode(message: &impl Message) -> Result<Vec<u8>> {
    let size = message.encoded_len();
    if size > MAX_MESSAGE {
        let message = format!("{size} bytes are more than protobuf's limit of 2 GiB");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let mut bytes = zeroed(size)?;
    message.encode(&mut &mut bytes[..]).expect("the buffer has the message's size");
    Ok(bytes)
}

struct DataFile {
    draft: Draft,
    name: String,
    size: u64,
}

impl DataFile {
    fn new(path: &Path) -> Result<Self> {
        let Some(name) = path.file_name().and_then(|name| name.to_str()) else {
            return Err(Error::invalid(format!("{} cannot be named in a model", path.display())));
        };
        Ok(Self { draft: Draft::new(path)?, name: name.to_owned(), size: 0 })
    }

    /// Moves a tensor's data here if it is external, or with `inline_too` large. Tells if it did.
    fn take_over(
        &mut self,
        tensor: &mut TensorProto,
        source: &Folder,
        inline_too: bool,
    ) -> Result<bool> {
        let extent = match &tensor.raw_data {
            _ if tensor.is_external => {
                let extent = Extent::of(tensor)?;
                self.append(source.open(&extent)?, extent.length)?
            }
            Some(raw) if inline_too && raw.len() as u64 >= PAGE => {
                self.append(&raw[..], raw.len() as u64)?
            }
            _ => return Ok(false),
        };
        extent.assign(tensor);
        Ok(true)
    }

    fn append(&mut self, data: impl Read, length: u64) -> Result<Extent<'_>> {
        let offset = self.size.next_multiple_of(if length < PAGE { 16 } else { PAGE });
        self.draft.write(&[0; PAGE as usize][..(offset - self.size) as usize])?;
        if self.draft.append(data)? != length {
            return Err(Error::new(ErrorKind::Io, "its external data changed while it was copied"));
        }
        self.size = offset + length;
        Ok(Extent { location: &self.name, offset, length })
    }
}
