//! Writing a model, with its external data where that has to move.

use std::{collections::HashMap, io::Read, path::Path};

use prost::Message;

use super::{
    disk::{self, Draft, MAX_MESSAGE},
    external::{Extent, Folder, locations},
    proto::{IR_VERSION, ModelProto, TensorProto},
    tensor::named,
    visit::edit_tensors,
    whole::Whole,
};
use crate::{Error, ErrorKind, Result, tensor::zeroed};

/// Large data starts on a multiple of this, so that readers can map it into memory.
const PAGE: u64 = 4096;
/// The least size that is worth the padding.
const MAPPED: u64 = 16 * PAGE;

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
    let locations = locations(&model)?;
    let is_source_data = |path: &Path| {
        let all = locations.union(&source.spared);
        all.filter_map(|at| source.resolve(at).ok()).any(|file| disk::is_same(&file, path))
    };
    if is_source_data(path) {
        return Err(Error::invalid(format!("{} holds the model's external data", path.display())));
    }

    let mut draft = Draft::new(path)?;
    let mut data = None;
    let too_large = model.encoded_len() > MAX_MESSAGE;
    let must_move = too_large || !(locations.is_empty() || source.serves(path, &locations));
    if disk::leads_elsewhere(path) {
        if must_move {
            embed(&mut model, source, path)?;
        }
    } else if must_move || source.is_outgrown {
        // Other models may read the source's data, and a link may lead out of the folder.
        let mut data_path = path.with_added_extension("data");
        let mut number = 0;
        while data_path.is_symlink() || is_source_data(&data_path) {
            number += 1;
            data_path = path.with_added_extension(format!("{number}.data"));
        }
        let (mut file, inline_too) = (DataFile::new(&data_path)?, too_large || source.is_outgrown);
        edit_tensors(&mut model, |tensor| {
            file.take_over(tensor, source, inline_too).map_err(|error| named(tensor, error))
        })?;
        data = Some(file.draft);
    }
    draft.write(&encode(&model)?)?;
    disk::commit(data.into_iter().chain([draft]).map(Ok))
}

/// Takes the external data into a model that is written through a link into another folder.
/// Readers look for data beside the path that they are given, so no one place serves both paths.
fn embed(model: &mut Whole<ModelProto>, source: &Folder, link: &Path) -> Result<()> {
    let check = |size: u64| {
        if size <= MAX_MESSAGE as u64 {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{} is a link into another folder, and a model of over 2 GiB needs a data file beside it; give a path that is no link",
            link.display()
        )))
    };
    let mut size = model.encoded_len() as u64;
    check(size)?;
    edit_tensors(model, |tensor| {
        if !tensor.is_external {
            return Ok(false);
        }
        let extent = Extent::of(tensor)?;
        size = size.saturating_add(extent.length);
        check(size)?;
        tensor.raw_data = Some(source.read(&extent).map_err(|error| named(tensor, error))?);
        (tensor.is_external, tensor.external_data) = (false, Vec::new());
        Ok(true)
    })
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
    /// The offset here of each location, offset and length that was copied. Tied weights share one.
    copied: HashMap<(String, u64, u64), u64>,
}

impl DataFile {
    fn new(path: &Path) -> Result<Self> {
        let Some(name) = path.file_name().and_then(|name| name.to_str()) else {
            return Err(Error::invalid(format!("{} cannot be named in a model", path.display())));
        };
        Ok(Self {
            draft: Draft::new(path)?,
            name: name.to_owned(),
            size: 0,
            copied: HashMap::new(),
        })
    }

    /// Moves a tensor's data here if it is external, or with `inline_too` large. Tells if it did.
    fn take_over(
        &mut self,
        tensor: &mut TensorProto,
        source: &Folder,
        inline_too: bool,
    ) -> Result<bool> {
        let (offset, length) = match &tensor.raw_data {
            _ if tensor.is_external => {
                let extent = Extent::of(tensor)?;
                let key = (extent.location.to_owned(), extent.offset, extent.length);
                let offset = match self.copied.get(&key) {
                    Some(&offset) => offset,
                    None => self.append(source.open(&extent)?, extent.length)?,
                };
                self.copied.insert(key, offset);
                (offset, extent.length)
            }
            Some(raw) if inline_too && raw.len() as u64 >= PAGE => {
                (self.append(&raw[..], raw.len() as u64)?, raw.len() as u64)
            }
            _ => return Ok(false),
        };
        Extent { location: &self.name, offset, length }.assign(tensor);
        Ok(true)
    }

    /// Returns the offset.
    fn append(&mut self, data: impl Read, length: u64) -> Result<u64> {
        let offset = self.size.next_multiple_of(if length < MAPPED { 16 } else { PAGE });
        self.draft.write(&[0; PAGE as usize][..(offset - self.size) as usize])?;
        if self.draft.append(data)? != length {
            return Err(Error::new(ErrorKind::Io, "its external data changed while it was copied"));
        }
        self.size = offset + length;
        Ok(offset)
    }
}
