//! Finds and reads the spec files below a folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::source::MAX_FILE_BYTES;

/// A spec file that is in memory.
#[derive(Clone, Debug)]
pub struct SpecFile {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

impl SpecFile {
    /// A file at `path`, which need not exist, with these contents.
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    /// Reads no more than it takes to tell that the file is too large.
    fn read(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Self::new(path, bytes))
    }
}

/// What a file holds, going by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Dialect,
    Common,
    Ops,
}

impl Role {
    pub fn of(path: &Path) -> Self {
        match path.file_stem().and_then(|stem| stem.to_str()) {
            Some("dialect") => Self::Dialect,
            Some("common") => Self::Common,
            _ => Self::Ops,
        }
    }
}

/// The YAML files below `dir`, or the path that could not be read. Hidden files and folders, such
/// as those that editors leave, do not count.
pub fn read(dir: &Path) -> Result<Vec<SpecFile>, (PathBuf, io::Error)> {
    let (mut files, mut folders, mut visited) = (vec![], vec![dir.to_owned()], HashSet::new());
    while let Some(folder) = folders.pop() {
        let failed = |error| (folder.clone(), error);
        // A link may lead back to a folder above it.
        if !visited.insert(folder.canonicalize().map_err(failed)?) {
            continue;
        }
        for entry in fs::read_dir(&folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let path = entry.path();
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if path.is_dir() {
                folders.push(path);
            } else if (extension == "yaml" || extension == "yml")
                && fs::metadata(&path).map_err(|error| (path.clone(), error))?.is_file()
            {
                files.push(SpecFile::read(&path).map_err(|error| (path, error))?);
            }
        }
    }
    Ok(files)
}
