//! Tensors whose elements lie in a file beside the model.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Take},
    path::{Component, Path, PathBuf},
    sync::OnceLock,
};

use bytes::Bytes;

use super::{
    disk::{self, io_error},
    malformed,
    proto::{EntryProto, ModelProto, TensorProto},
    types::raw_size,
    visit::edit_tensors,
};
use crate::{Error, ErrorKind, Result, tensor::zeroed};

/// Where a tensor's raw data is.
pub(super) struct Extent<'a> {
    pub location: &'a str,
    pub offset: u64,
    pub length: u64,
}

impl<'a> Extent<'a> {
    /// Checks what can be checked without opening the file.
    pub fn of(tensor: &'a TensorProto) -> Result<Self> {
        let entry = |key| tensor.external_data.iter().rfind(|entry| entry.key == key);
        let number = |key| {
            let parse = |EntryProto { value, .. }: &EntryProto| {
                let wrong =
                    |_| malformed(format!("the external data's {key} {value:?} is no size"));
                value.parse::<u64>().map_err(wrong)
            };
            entry(key).map(parse).transpose()
        };
        let Some(location) = entry("location").map(|entry| &*entry.value) else {
            return Err(malformed("its data is external, but has no location"));
        };
        if !stays_inside(Path::new(location)) {
            return Err(outside(location));
        }
        let length = raw_size(tensor)?;
        if let Some(stated) = number("length")?.filter(|&stated| stated != length) {
            let message = format!("it takes {length} bytes, and its external data has {stated}");
            return Err(malformed(message));
        }
        Ok(Self { location, offset: number("offset")?.unwrap_or(0), length })
    }

    /// Makes this the place of a tensor's data.
    pub fn assign(&self, tensor: &mut TensorProto) {
        let (offset, length) = (self.offset.to_string(), self.length.to_string());
        let entries = [("location", self.location.into()), ("offset", offset), ("length", length)];
        tensor.external_data =
            entries.map(|(key, value)| EntryProto { key: key.into(), value }).into();
        tensor.is_external = true;
        tensor.raw_data = None;
    }
}

/// The files that a model's tensors name.
pub(super) fn locations(model: &ModelProto) -> Result<BTreeSet<String>> {
    let mut locations = BTreeSet::new();
    edit_tensors(&mut model.clone(), |tensor| {
        if tensor.is_external {
            locations.insert(Extent::of(tensor)?.location.to_owned());
        }
        Ok(false)
    })?;
    Ok(locations)
}

/// Whether a relative path names something below its base, whatever the links on the way.
fn stays_inside(path: &Path) -> bool {
    let depth = path.components().try_fold(0_usize, |depth, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    depth.is_some_and(|depth| depth > 0)
}

fn outside(location: &str) -> Error {
    Error::invalid(format!("the external data {location:?} is not inside the model's folder"))
}

/// The folder that external data may be read from.
#[derive(Clone, Debug, Default)]
pub(super) struct Folder {
    /// Absolute. A model that came from memory has none.
    model: Option<PathBuf>,
    /// Why the first read failed. Inference may go on without the elements.
    failure: OnceLock<Error>,
    /// Whether each run reads the weights again, and keeps none.
    pub streams: bool,
    /// The locations that the model's file names, though a changed model may not.
    pub spared: BTreeSet<String>,
    /// Whether weights that were external have been replaced by ones inside the model.
    pub is_outgrown: bool,
}

impl Folder {
    pub fn of(model: &Path) -> Result<Self> {
        let model = std::path::absolute(model).map_err(|error| io_error(model, &error))?;
        Ok(Self { model: Some(model), ..Self::default() })
    }

    /// Whether a model written to `path` finds the same data under these locations.
    pub fn serves(&self, path: &Path, locations: &BTreeSet<String>) -> bool {
        let Some(model) = &self.model else { return false };
        let Ok(folder) = disk::folder_of(model).canonicalize() else { return false };
        // A link out of the folder serves only a model that is a link to the same place.
        let is_inside = |location: &String| match folder.join(location).canonicalize() {
            Ok(file) => file.starts_with(&folder),
            Err(_) => true,
        };
        disk::is_same(model, path)
            || (disk::is_same(&folder, disk::folder_of(path))
                && !disk::leads_elsewhere(path)
                && locations.iter().all(is_inside))
    }

    /// The file that a location names, with links followed.
    pub fn resolve(&self, location: &str) -> Result<PathBuf> {
        let Some(model) = &self.model else {
            let message = format!(
                "the external data {location:?} has no folder: the model is not from a file"
            );
            return Err(Error::new(ErrorKind::Io, message));
        };
        let real = |path: &Path| path.canonicalize().map_err(|error| io_error(path, &error));
        let folder = disk::folder_of(model);
        let file = real(&folder.join(location))?;
        // Download caches link both a model and its data into a folder of blobs.
        if !file.starts_with(real(folder)?) && !file.starts_with(disk::folder_of(&real(model)?)) {
            return Err(outside(location));
        }
        Ok(file)
    }

    /// A reader of exactly the extent's bytes.
    pub fn open(&self, extent: &Extent<'_>) -> Result<Take<File>> {
        let Extent { location, offset, length } = *extent;
        let path = self.resolve(location)?;
        let failed = |error: io::Error| io_error(&path, &error);
        let metadata = path.metadata().map_err(failed)?;
        if !metadata.is_file() {
            return Err(Error::new(
                ErrorKind::Io,
                format!("the external data {location:?} is not a file"),
            ));
        }
        let size = metadata.len();
        if offset.checked_add(length).is_none_or(|end| end > size) {
            let message = format!(
                "the external data {location:?} is truncated: it has {size} bytes, and {length} are needed from byte {offset}"
            );
            return Err(malformed(message));
        }
        let mut file = File::open(&path).map_err(failed)?;
        file.seek(SeekFrom::Start(offset)).map_err(failed)?;
        Ok(file.take(length))
    }

    pub fn first_failure(&self) -> Option<&Error> {
        self.failure.get()
    }

    pub fn read(&self, extent: &Extent<'_>) -> Result<Bytes> {
        self.load(extent).inspect_err(|error| _ = self.failure.set(error.clone()))
    }

    fn load(&self, extent: &Extent<'_>) -> Result<Bytes> {
        let mut file = self.open(extent)?;
        let mut bytes = zeroed::<u8>(usize::try_from(extent.length).unwrap_or(usize::MAX))?;
        file.read_exact(&mut bytes)
            .map_err(|error| io_error(Path::new(extent.location), &error))?;
        Ok(bytes.into())
    }
}
