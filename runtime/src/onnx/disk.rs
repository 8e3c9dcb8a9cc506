//! Reading files, and writing them whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use bytes::Bytes;
use tempfile::NamedTempFile;

use crate::{Error, ErrorKind, Result};

/// The size of the largest message that protobuf libraries read.
pub(super) const MAX_MESSAGE: usize = i32::MAX as usize;

#[cold]
pub(super) fn io_error(path: &Path, error: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("{}: {error}", path.display()))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether both paths lead to one existing file or folder.
pub(super) fn is_same(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// The contents of a file of at most [`MAX_MESSAGE`] bytes.
pub(super) fn read(path: &Path) -> Result<Bytes> {
    let read = || {
        let too_large = || io::Error::other("the file is larger than the limit of 2 GiB");
        let file = File::open(path)?;
        let size = usize::try_from(file.metadata()?.len()).ok().filter(|&size| size <= MAX_MESSAGE);
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size.ok_or_else(too_large)?)?;
        // A pipe has no size to check beforehand.
        match file.take(MAX_MESSAGE as u64 + 1).read_to_end(&mut bytes)? {
            0..=MAX_MESSAGE => Ok(bytes.into()),
            _ => Err(too_large()),
        }
    };
    read().map_err(|error| io_error(path, &error))
}

/// A file being written. It takes its name when it is committed, and is removed if it is dropped.
pub(super) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Self::create(path).map_err(|error| io_error(path, &error))
    }

    fn create(path: &Path) -> io::Result<Self> {
        // Renaming would replace a link, and leave the file behind it as it was.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let replaced = fs::metadata(&path).ok();
        if replaced.as_ref().is_some_and(|replaced| !replaced.is_file()) {
            return Err(io::Error::other("this exists and is not a regular file"));
        }
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let mut builder = tempfile::Builder::new();
        let file =
            builder.prefix(".opspec").make_in(folder_of(&path), |at| File::create_new(at))?;
        if let Some(replaced) = replaced {
            file.as_file().set_permissions(replaced.permissions())?;
        }
        Ok(Self { file, path })
    }

    /// Appends what `source` holds, and returns how many bytes that was.
    pub fn append(&mut self, mut source: impl Read) -> Result<u64> {
        io::copy(&mut source, self.file.as_file_mut()).map_err(|error| io_error(&self.path, &error))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.as_file().write_all(bytes).map_err(|error| io_error(&self.path, &error))
    }
}

/// Gives each draft its name, once all of them are complete.
pub(super) fn commit(drafts: impl IntoIterator<Item = Result<Draft>>) -> Result<()> {
    let close = |draft: Result<Draft>| {
        let Draft { file, path } = draft?;
        file.as_file().sync_all().map_err(|error| io_error(&path, &error))?;
        Ok((file.into_temp_path(), path))
    };
    let closed = drafts.into_iter().map(close).collect::<Result<Vec<_>>>()?;
    closed.into_iter().try_for_each(|(file, path)| {
        file.persist(&path).map_err(|failure| io_error(&path, &failure.error))
    })
}
