//! Where pages are, without their extensions.
//!
//! Names in a spec are ASCII identifiers that differ in snake case, so the paths stay inside the
//! output folder and differ on any file system. None of them has the `-` of a suffix.

use heck::ToSnakeCase;

pub(super) fn dialect(dialect: &str) -> String {
    format!("{}/index", folder(dialect))
}

/// The page of an op's latest version, or of the older one that starts at `version`.
pub(super) fn op(dialect: &str, op: &str, version: Option<u32>) -> String {
    let (folder, name) = (folder(dialect), op.to_snake_case());
    match version {
        Some(version) => format!("{folder}/{name}-v{version}"),
        None if name == "index" || name == "readme" || is_device(&name) => {
            format!("{folder}/{name}-op")
        }
        None => format!("{folder}/{name}"),
    }
}

fn folder(dialect: &str) -> String {
    if is_device(dialect) { format!("{dialect}-ops") } else { dialect.to_owned() }
}

/// Whether Windows takes a file of this name, with any extension, for a device.
fn is_device(name: &str) -> bool {
    matches!(name, "con" | "prn" | "aux" | "nul")
        || matches!(
            name.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
}
