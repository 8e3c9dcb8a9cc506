//! The files of a site, and the way from one to another.

use std::collections::BTreeMap;

/// The contents of files, by their paths within the output folder, with `/` between the parts.
pub type Files = BTreeMap<String, String>;

pub(super) const INDEX: &str = "index";
pub(super) const GUIDE: &str = "guide";

/// The address of the file at `path` for a link on the page at `from`.
pub(super) fn relative(from: &str, path: &str) -> String {
    match from.split_once('/') {
        None => path.to_owned(),
        Some((folder, _)) => match path.split_once('/') {
            Some((same, name)) if same == folder => name.to_owned(),
            _ => format!("../{path}"),
        },
    }
}
