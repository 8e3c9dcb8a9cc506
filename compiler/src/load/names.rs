//! The Rust names of what a spec declares, and the clashes among them.

use std::collections::{HashMap, hash_map::Entry};

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::diagnostic::Diagnostics;
use crate::model::{Attr, Op};
use crate::source::Text;
use crate::syntax::is_keyword;

const MAX_LENGTH: usize = 128;

/// What an op's struct and builder have besides the methods of its attributes.
const METHODS: &[&str] = &[
    "build",
    "builder",
    "clone",
    "compute",
    "definition",
    "deref",
    "downcast",
    "evaluate",
    "from",
    "infer",
    "infer_outputs",
    "into",
    "run",
    "validate",
    "version",
    "with_outputs",
];

/// What follows an op's name in the names of its other generated types.
pub(crate) const TYPE_SUFFIXES: [&str; 6] = ["", "Inputs", "Lets", "Builder", "Kernel", "Infer"];

/// Whether rules and Rust can both use `name`.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.len() <= MAX_LENGTH
        && name.trim_start_matches('_').starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

pub(super) fn check_identifier(name: &Text, diagnostics: &mut Diagnostics) -> bool {
    let is_valid = is_identifier(name);
    if !is_valid {
        let error = diagnostics.error(name.span, format!("`{name}` is not a valid name"));
        let joined = name.replace(['.', '-', ' '], "_");
        let error =
            if is_identifier(&joined) { error.label(format!("write `{joined}`")) } else { error };
        error.help(format!(
            "a name starts with a letter, and has up to {MAX_LENGTH} ASCII letters, digits and `_`"
        ));
    }
    is_valid
}

/// `name` in snake case.
pub fn snake(name: &str) -> String {
    name.to_snake_case()
}

/// The name of a field, which may be raw.
pub fn field(name: &str) -> String {
    let name = snake(name);
    match name.as_str() {
        "self" | "super" | "crate" => name + "_",
        word if is_keyword(word) => format!("r#{name}"),
        _ => name,
    }
}

pub(super) fn getter(name: &str) -> String {
    let name = field(name);
    if METHODS.contains(&name.as_str()) { name + "_" } else { name }
}

pub(crate) fn op_struct(name: &str) -> String {
    let name = name.to_upper_camel_case();
    if name == "Self" { name + "Op" } else { name }
}

pub(crate) fn enumeration(op: &str, attr: &str) -> String {
    op_struct(op) + &attr.to_upper_camel_case()
}

/// The distinct names of an attribute's getter, each with the name or alias that gives it.
pub(crate) fn getters(attr: &Attr) -> Vec<(String, &Text)> {
    let mut all = vec![(attr.rust_name.clone(), &attr.name)];
    for alias in &attr.naming.aliases {
        let name = getter(alias);
        if all.iter().all(|(known, _)| *known != name) {
            all.push((name, alias));
        }
    }
    all
}

/// Another name for a generated type.
pub(crate) struct TypeAlias<'a> {
    pub name: String,
    pub of: String,
    /// One of [`TYPE_SUFFIXES`]; empty for an enum too.
    pub suffix: &'static str,
    /// The alias in the spec.
    source: &'a Text,
}

/// The names that the aliases of an op and of its attributes would give its types.
pub(crate) fn aliased_types<'a>(op: &'a Op) -> Vec<TypeAlias<'a>> {
    let mut all = Vec::<TypeAlias>::new();
    let mut add = |name: String, of: String, suffix, source: &'a Text| {
        if name != of && all.iter().all(|known| (&known.name, &known.of) != (&name, &of)) {
            all.push(TypeAlias { name, of, suffix, source });
        }
    };
    for name in std::iter::once(&op.name).chain(&op.naming.aliases) {
        for suffix in TYPE_SUFFIXES {
            add(op_struct(name) + suffix, op.rust_name.clone() + suffix, suffix, name);
        }
        for attr in &op.latest().attrs {
            let Some(of) = &attr.enum_name else { continue };
            add(enumeration(name, &attr.name), of.clone(), "", name);
            for alias in &attr.naming.aliases {
                add(enumeration(name, alias), of.clone(), "", alias);
            }
        }
    }
    all
}

/// The variant for an enum's value, which may be any text.
pub(super) fn variant(value: &str, index: usize) -> String {
    match value.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_upper_camel_case() {
        name if name == "Self" => name + "_",
        name if name.is_empty() => format!("Value{index}"),
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("V{name}"),
        name => name,
    }
}

/// Rust names that must differ, each with the name in the spec that gave it.
#[derive(Default)]
pub(super) struct Namespace(HashMap<String, Text>);

impl Namespace {
    /// Takes `rust_name` for `owner`, or reports who has it.
    pub fn claim(&mut self, rust_name: &str, owner: &Text, diagnostics: &mut Diagnostics) -> bool {
        let first = match self.0.entry(rust_name.to_owned()) {
            Entry::Occupied(first) => first.into_mut(),
            Entry::Vacant(free) => {
                free.insert(owner.clone());
                return true;
            }
        };
        let message = format!("`{owner}` and `{first}` both need the Rust name `{rust_name}`");
        diagnostics
            .error(owner.span, message)
            .related(first.span, "the other is here")
            .help("rename one of them");
        false
    }

    /// Takes the names of all the types that are generated for `op`.
    pub fn claim_types(&mut self, op: &Op, diagnostics: &mut Diagnostics) -> bool {
        let mut enums = op.latest().attrs.iter().filter_map(|a| Some((a.enum_name.as_ref()?, a)));
        TYPE_SUFFIXES
            .iter()
            .all(|suffix| self.claim(&format!("{}{suffix}", op.rust_name), &op.name, diagnostics))
            && enums.all(|(name, attr)| self.claim(name, &attr.name, diagnostics))
            && aliased_types(op).iter().all(|a| self.claim(&a.name, a.source, diagnostics))
    }
}
