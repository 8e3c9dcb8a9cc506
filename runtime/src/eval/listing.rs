//! The generated test that notices a spec file which the last build did not see.

use std::{collections::HashSet, fs, io, path::Path};

use crate::DialectDef;

/// Panics if `dir` holds a spec file that the dialect was not generated from.
#[track_caller]
pub fn check_listing(dialect: &DialectDef, dir: &str) {
    match find_new(dialect, dir.as_ref()) {
        Ok(None) => {}
        Ok(Some(file)) => panic!(
            "{file} is newer than the build. Cargo notices new files if build.rs has \
             println!(\"cargo::rerun-if-changed=op-specs\"), with the folder of the specs"
        ),
        Err(error) => panic!("cannot list {dir}: {error}"),
    }
}

fn find_new(dialect: &DialectDef, dir: &Path) -> io::Result<Option<String>> {
    let known = dialect.files.iter().map(|(file, _)| dir.join(file).canonicalize());
    let known = known.collect::<io::Result<HashSet<_>>>()?;
    let (mut folders, mut visited) = (vec![dir.to_owned()], HashSet::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            let is_other_dialect =
                ["dialect.yaml", "dialect.yml"].iter().any(|name| path.join(name).exists());
            if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
                || is_other_dialect
            {
                continue;
            } else if path.is_dir() && visited.insert(path.canonicalize()?) {
                folders.push(path);
            } else if (extension == "yaml" || extension == "yml")
                && path.is_file()
                && !known.contains(&path.canonicalize()?)
            {
                return Ok(Some(path.display().to_string()));
            }
        }
    }
    Ok(None)
}
