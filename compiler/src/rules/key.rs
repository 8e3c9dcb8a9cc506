//! The key of a formula: `Y[i, ..rest]`, `parts[k][..at]` or `sums[i < n, ..at < dims]`.

use super::notation::{comma_separated, is_name, outermost};
use crate::{diagnostic::Diagnostics, source::Text};

pub(super) struct Key {
    pub name: Text,
    /// The name for the number of a variadic output's member.
    pub member: Option<Text>,
    pub indices: Vec<Index>,
}

pub(super) struct Index {
    pub name: Text,
    pub is_rest: bool,
    /// A rule for the size, or the sizes, that it stays below.
    pub extent: Option<Text>,
}

impl Key {
    pub fn read(text: &Text, diagnostics: &mut Diagnostics) -> Option<Self> {
        let text = text.trimmed();
        let mut opens = outermost(&text).filter(|&(_, c)| c == '[').map(|(at, _)| at);
        let (Some(first), second) = (opens.next(), opens.next()) else {
            (diagnostics.error(text.span, "a formula's key names the position too"))
                .label(format!("write `{text}[i, j]`, or `{text}[..at]` for any rank"));
            return None;
        };
        let name = text.slice(0..first).trimmed();
        if !is_name(&name) {
            diagnostics.error(text.span, "a formula's key starts with a name, as in `y[i]`");
            return None;
        }
        let member = second.map(|second| text.slice(first + 1..second).trimmed());
        let member =
            member.map(|written| written.slice(0..written.trim_end_matches(']').len()).trimmed());
        let last = second.unwrap_or(first);
        let Some(inside) = text[last + 1..].strip_suffix(']').map(str::len) else {
            diagnostics.error(text.span, "a formula's key ends with the `]` of its position");
            return None;
        };
        let parts = comma_separated(&text.slice(last + 1..last + 1 + inside));
        let indices = parts.iter().map(index).collect();
        let key = Self { name, member, indices };
        key.check(diagnostics).then_some(key)
    }

    fn check(&self, diagnostics: &mut Diagnostics) -> bool {
        let names: Vec<_> =
            self.member.iter().chain(self.indices.iter().map(|index| &index.name)).collect();
        let repeated =
            (1..names.len()).find(|&at| **names[at] != "_" && names[..at].contains(&names[at]));
        let unsized_index = self.indices.iter().find(|index| index.extent.is_none());
        if let Some(name) = names.iter().find(|name| !is_name(name)) {
            (diagnostics.error(name.span, "an index in a key is a name, `..name` or `_`"))
                .help("to treat a position specially, use `if` in the formula");
        } else if let Some(at) = repeated {
            diagnostics.error(names[at].span, format!("`{}` names two indices", names[at]));
        } else if let Some(second) = self.indices.iter().filter(|index| index.is_rest).nth(1) {
            (diagnostics.error(second.name.span, "a key can have only one `..`"))
                .label("it is not clear where this starts");
        } else if let Some(index) = unsized_index.filter(|_| self.has_extents()) {
            (diagnostics.error(index.name.span, "a key gives the size of every index, or of none"))
                .label(format!("write `{} < SIZE`", index.name));
        } else {
            return true;
        }
        false
    }

    pub fn has_extents(&self) -> bool {
        self.indices.iter().any(|index| index.extent.is_some())
    }

    /// How many single indices it has, and whether it has a list of them too.
    pub fn rank(&self) -> (usize, bool) {
        let singles = self.indices.iter().filter(|index| !index.is_rest).count();
        (singles, singles < self.indices.len())
    }
}

fn index(part: &Text) -> Index {
    let is_rest = part.starts_with("..");
    let end = part.find('<').unwrap_or(part.len());
    let name = part.slice(if is_rest { 2 } else { 0 }..end).trimmed();
    let name = if is_rest && name.is_empty() { Text::new("_".into(), part.span) } else { name };
    let extent = (end < part.len()).then(|| part.slice(end + 1..part.len()).trimmed());
    Index { name, is_rest, extent }
}
