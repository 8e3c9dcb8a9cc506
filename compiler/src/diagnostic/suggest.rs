//! "Did you mean".

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<T: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let lower = name.to_lowercase();
    let allowed = (name.len() / 3).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|candidate| {
            let candidate = candidate.as_ref();
            candidate != name && candidate.len().abs_diff(name.len()) <= allowed
        })
        .map(|candidate| {
            (strsim::osa_distance(&lower, &candidate.as_ref().to_lowercase()), candidate)
        })
        // Any one-letter name is a single edit from any other.
        .filter(|(edits, other)| *edits <= allowed && *edits < name.len().max(other.as_ref().len()))
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, candidate)| candidate)
}

/// Names for a message, as in "`a`, `b` or `c`".
pub(crate) fn one_of<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
