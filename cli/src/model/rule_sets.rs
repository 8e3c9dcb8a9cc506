//! The sets of rewrites that come with the command. Each is loaded only when it is asked for.

use std::path::Path;

use opspec::{DialectDef, Registry, Result};
use opspec_compiler::{Compilation, load::SpecFile};

macro_rules! sets {
    ($($name:literal),*) => {
        [$((
            $name,
            include_str!(concat!("../../rule-sets/", $name, "/dialect.yaml")),
            include_str!(concat!("../../rule-sets/", $name, "/rules.yaml")),
        )),*]
    };
}

/// Each set's name, its `dialect.yaml` and its rules.
const BUILT_IN: [(&str, &str, &str); 3] = sets!("fuse", "onnx_to_mil", "simplify");

/// The set of this name in the registry, or else among those built in.
pub(super) fn find(name: &str, registry: &Registry) -> Result<Option<&'static DialectDef>> {
    if let Some(set) = registry.dialects().find(|dialect| dialect.name() == name) {
        return Ok(Some(set));
    }
    let Some(&(_, header, rules)) = BUILT_IN.iter().find(|(set, ..)| *set == name) else {
        return Ok(None);
    };
    let dir = Path::new(name);
    let files = [("dialect.yaml", header), ("rules.yaml", rules)];
    let files = files.map(|(file, text)| SpecFile::new(dir.join(file), text));
    let compilation =
        Compilation::of_files_with(dir, files.into(), &opspec_loader::specs_of(registry));
    Ok(opspec_loader::dialects(&compilation, registry)?.pop())
}
