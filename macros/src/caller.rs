//! Finds the file that calls the macro, where the compiler does not tell, as in rust-analyzer.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

/// The folder that `path` names from a source file of the package that has it in quotes.
pub fn folder_named(package: &Path, path: &str) -> Result<PathBuf, String> {
    let (quoted, mut found) = (format!("\"{path}\""), BTreeSet::new());
    let mut folders = vec![package.to_owned()];
    while let Some(folder) = folders.pop() {
        let named = folder.join(path).canonicalize().ok();
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let file = entry.path();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.extend(holds_own_sources(&file).then_some(file));
            } else if named.is_some()
                && file.extension().is_some_and(|extension| extension == "rs")
                && fs::read_to_string(&file).is_ok_and(|text| text.contains(&quoted))
            {
                found.extend(named.clone());
            }
        }
    }
    let problem = match (found.pop_first(), found.is_empty()) {
        (Some(only), true) => return Ok(only),
        (Some(_), false) => "several folders fit",
        (None, _) => "no folder fits",
    };
    Err(format!(
        "this tool does not say which file calls the macro, and {problem} {quoted}; \
         write the path from `Cargo.toml`, without `./`"
    ))
}

/// Whether a folder is neither hidden, nor build output, nor another package.
fn holds_own_sources(folder: &Path) -> bool {
    !folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        && !["CACHEDIR.TAG", "Cargo.toml"].iter().any(|name| folder.join(name).exists())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folder_is_found_beside_the_file_that_names_it() {
        let package = tempfile::tempdir().unwrap();
        let add = |folder: &str, text: &str| {
            let folder = package.path().join(folder);
            fs::create_dir_all(folder.join("specs")).unwrap();
            fs::write(folder.join("mod.rs"), text).unwrap();
            folder.join("specs").canonicalize().unwrap()
        };
        let find = || folder_named(package.path(), "./specs");
        add("src", "mod ops;");
        assert!(find().unwrap_err().contains("no folder fits \"./specs\""));
        let specs = add("src/ops", "opspec::dialect!(\"./specs\");");
        assert_eq!(find(), Ok(specs));
        add("src/more", "opspec::dialect!(\"./specs\");");
        assert!(find().unwrap_err().contains("several folders fit"));
    }
}
