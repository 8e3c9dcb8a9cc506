//! What takes the place of the ops while a spec is wrong, so that one mistake is one error.
//!
//! Beside a `compile_error!`, rustc does not report an import that fails, nor any use of what it
//! would have imported. So each name that the crate may use becomes an alias of such an import.

use std::{collections::BTreeSet, path::Path};

use quote::quote;

use super::{ident, portable};
use crate::{
    budget::MAX_OPS,
    load::names::{self, TYPE_SUFFIXES, is_identifier},
    rules::CheckedDialect,
    source::Sources,
};

/// The most names that are taken from one source, since rustc resolves each as an import.
const MAX_NAMES: usize = MAX_OPS * TYPE_SUFFIXES.len();

/// The names come from the files' text, since the mistake may keep those from being parsed. One
/// too many does no harm: they arrive through a glob, which the crate's own items shadow.
pub fn stand_ins(dir: &Path, sources: &Sources, dialects: &[CheckedDialect]) -> String {
    let (mut items, mut modules) =
        (BTreeSet::from(["registry", "host"].map(String::from)), BTreeSet::new());
    for (path, text) in sources.texts() {
        if path.parent() != Some(dir) {
            modules.extend(value_of("dialect", text).map(names::field));
        }
        for document in text.split("\n---") {
            if items.len() > MAX_NAMES {
                break;
            }
            let Some(op) = value_of("op", document) else { continue };
            items.extend(TYPE_SUFFIXES.map(|suffix| names::op_struct(op) + suffix));
            if document.contains("enum") {
                let keys = entries(document).take(MAX_NAMES);
                items.extend(keys.map(|(key, _)| names::enumeration(op, key)));
            }
        }
    }
    // These include the enums that come from templates.
    let ops = dialects.iter().flat_map(|dialect| &dialect.model.ops);
    let aliases = ops.clone().flat_map(names::aliased_types).map(|alias| alias.name);
    let enums = ops.flat_map(|op| &op.latest().attrs).filter_map(|attr| attr.enum_name.clone());
    items.extend(enums.chain(aliases).take(MAX_NAMES));

    let [items, modules] = [&items, &modules].map(|names| names.iter().map(|name| ident(name)));
    portable::print(quote! {
        pub use self::__specs_with_errors as __missing;
        #[doc(hidden)]
        pub mod __stand_ins {
            pub use super::{#(__missing as #items,)* #(__stand_ins as #modules,)*};
        }
        pub use self::__stand_ins::*;
    })
}

/// The name that first follows `key:`.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    entries(text).find(|&(found, value)| found == key && is_identifier(value)).map(|entry| entry.1)
}

/// The name before each colon, and the word after it.
fn entries(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let ends_word = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let parts = || text.split(':').map(|part| part.trim_matches([' ', '"', '\'']));
    parts().zip(parts().skip(1)).filter_map(move |(before, after)| {
        let key = before.rsplit(ends_word).next().filter(|key| is_identifier(key))?;
        Some((key, after.split(ends_word).next()?))
    })
}
