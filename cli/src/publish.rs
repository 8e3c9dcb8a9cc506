//! Keeps generated files in a folder that may hold others.
//!
//! A manifest in the folder lists the files that were generated. Only those are ever replaced or
//! removed, and each is replaced whole, by a rename.

use std::{
    collections::BTreeSet,
    fmt, fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use opspec_compiler::reference::Files;

use crate::{Failure, Outcome};

const HEADER: &str = "# The files that `opspec doc` wrote here, and may replace or remove.\n";

pub(crate) struct Folder {
    dir: PathBuf,
    manifest: String,
    owned: BTreeSet<String>,
}

/// A file that is not as it should be.
pub(crate) struct Change {
    name: String,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Missing,
    Different,
    /// It is right, but the manifest does not list it.
    Unlisted,
    Obsolete,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = match self.state {
            State::Missing => "is missing",
            State::Different => "differs",
            State::Unlisted => "is not listed as generated",
            State::Obsolete => "is no longer generated",
        };
        write!(f, "{} {state}", self.name)
    }
}

impl Folder {
    /// Reads the manifest of this name, if `dir` has one.
    pub fn open(dir: &Path, manifest: &str) -> Result<Self, Failure> {
        if dir.exists() && !dir.is_dir() {
            return Err(Failure::message(format!("{} is not a folder", dir.display())));
        }
        let mut folder =
            Self { dir: dir.to_owned(), manifest: manifest.to_owned(), owned: [].into() };
        let text = folder.read(manifest)?.unwrap_or_default();
        for name in String::from_utf8_lossy(&text).lines() {
            if is_generated_name(name) {
                folder.owned.insert(name.to_owned());
            } else if !name.is_empty() && !name.starts_with('#') {
                let manifest = dir.join(manifest);
                return Err(Failure::message(format!(
                    "{} lists {name:?}, which this command cannot have written; remove that line",
                    manifest.display()
                )));
            }
        }
        Ok(folder)
    }

    /// What stands between the folder and holding just these generated files.
    pub fn changes(&self, files: &Files) -> Result<Vec<Change>, Failure> {
        let mut changes = Vec::new();
        for (name, text) in files {
            let state = match (self.read(name)?, self.owned.contains(name)) {
                (None, _) => State::Missing,
                (Some(bytes), true) if bytes == text.as_bytes() => continue,
                (Some(bytes), false) if bytes == text.as_bytes() => State::Unlisted,
                (Some(_), true) => State::Different,
                (Some(_), false) => return Err(in_the_way(&self.dir.join(name))),
            };
            changes.push(Change { name: name.clone(), state });
        }
        for name in self.owned.iter().filter(|name| !files.contains_key(*name)) {
            self.read(name)?;
            changes.push(Change { name: name.clone(), state: State::Obsolete });
        }
        Ok(changes)
    }

    /// Makes the changes. Nothing is touched until all new contents are on the disk.
    pub fn apply(&self, files: &Files, changes: &[Change]) -> Outcome {
        fs::create_dir_all(&self.dir).map_err(failed("create", &self.dir))?;
        let staging = tempfile::Builder::new().prefix(".opspec-tmp").tempdir_in(&self.dir);
        let staging = staging.map_err(failed("write to", &self.dir))?;
        let (obsolete, due): (Vec<_>, Vec<_>) =
            changes.iter().partition(|c| c.state == State::Obsolete);

        // The first manifest lists the old files and the new, so an interrupted run disowns none.
        let both = listing(files.keys().chain(obsolete.iter().map(|change| &change.name)));
        let last = listing(files.keys());
        let writes = [(&self.manifest, &both)].into_iter();
        let writes = writes.chain(due.iter().map(|change| (&change.name, &files[&change.name])));
        let mut moves = Vec::new();
        for (index, (name, text)) in writes.chain([(&self.manifest, &last)]).enumerate() {
            let (staged, path) = (staging.path().join(index.to_string()), self.dir.join(name));
            fs::write(&staged, text).map_err(failed("write", &path))?;
            moves.push((staged, path));
        }
        let (pages, last) = moves.split_at(moves.len() - 1);
        pages.iter().try_for_each(|(staged, path)| install(staged, path))?;
        obsolete.iter().try_for_each(|change| self.remove(&change.name))?;
        last.iter().try_for_each(|(staged, path)| install(staged, path))
    }

    /// The contents of a file, if it exists. A link could lead out of the folder, so none counts.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Failure> {
        let (mut path, mut parts) = (self.dir.clone(), name.split('/').peekable());
        while let Some(part) = parts.next() {
            path.push(part);
            let kind = match fs::symlink_metadata(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                found => found.map_err(failed("read", &path))?.file_type(),
            };
            if !if parts.peek().is_some() { kind.is_dir() } else { kind.is_file() } {
                return Err(in_the_way(&path));
            }
        }
        fs::read(&path).map(Some).map_err(failed("read", &path))
    }

    fn remove(&self, name: &str) -> Outcome {
        let path = self.dir.join(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            removed => removed.map_err(failed("remove", &path))?,
        }
        if let Some((folder, _)) = name.split_once('/') {
            // This fails, as it should, while the folder holds anything.
            _ = fs::remove_dir(self.dir.join(folder));
        }
        Ok(())
    }
}

fn install(staged: &Path, path: &Path) -> Outcome {
    let created = path.parent().map_or(Ok(()), fs::create_dir_all);
    created.and_then(|()| fs::rename(staged, path)).map_err(failed("write", path))
}

fn listing<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.fold(HEADER.to_owned(), |text, name| text + name + "\n")
}

/// Whether this is a plain name in the folder or in one just below it.
fn is_generated_name(name: &str) -> bool {
    name.splitn(2, '/').all(|part| {
        part.starts_with(|c: char| c.is_ascii_alphabetic())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
    })
}

fn in_the_way(path: &Path) -> Failure {
    Failure::message(format!(
        "{} is in the way, and this command did not write it; move it, or choose another `--out`",
        path.display()
    ))
}

fn failed(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Failure {
    move |error| Failure::message(format!("cannot {action} {}: {error}", path.display()))
}
