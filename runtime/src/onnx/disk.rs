//! Reading files, and writing them whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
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

/// The file that writing to `path` changes or creates.
fn destination(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(path.read_link()?);
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// Whether `path` is a link into another folder.
pub(super) fn leads_elsewhere(path: &Path) -> bool {
    destination(path).is_ok_and(|file| !is_same(folder_of(&file), folder_of(path)))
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

/// The temporary files of this process's drafts. They are created and renamed under the lock.
fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end on a signal: removes the files that are not complete, and
/// blocks all further writing.
#[doc(hidden)]
pub fn abandon_writes() {
    let files = unfinished();
    files.iter().for_each(|file| _ = fs::remove_file(file));
    std::mem::forget(files);
}

/// An entry in [`unfinished`].
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().retain(|file| *file != self.0);
    }
}

/// A file being written. It takes its name when it is committed, and is removed if it is dropped.
pub(super) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
    listed: Listed,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Self::create(path).map_err(|error| io_error(path, &error))
    }

    fn create(path: &Path) -> io::Result<Self> {
        // Renaming would replace a link, and leave the file behind it as it was.
        let path = destination(path)?;
        let replaced = fs::metadata(&path).ok();
        if replaced.as_ref().is_some_and(|replaced| !replaced.is_file()) {
            return Err(io::Error::other("this exists and is not a regular file"));
        }
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let (mut builder, mut files) = (tempfile::Builder::new(), unfinished());
        let file =
            builder.prefix(".opspec").make_in(folder_of(&path), |at| File::create_new(at))?;
        files.push(file.path().to_owned());
        drop(files);
        let listed = Listed(file.path().to_owned());
        if let Some(replaced) = replaced {
            file.as_file().set_permissions(replaced.permissions())?;
        }
        Ok(Self { file, path, listed })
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
        let Draft { file, path, listed } = draft?;
        file.as_file().sync_all().map_err(|error| io_error(&path, &error))?;
        Ok(((file.into_temp_path(), path), listed))
    };
    let (closed, _listed): (Vec<_>, Vec<_>) =
        drafts.into_iter().map(close).collect::<Result<_>>()?;
    // A signal now waits until all have their names.
    let _files = unfinished();
    closed.into_iter().try_for_each(|(file, path)| {
        file.persist(&path).map_err(|failure| io_error(&path, &failure.error))
    })
}
