//! Comparing kernels and lowering rules.

use opspec_compiler::typed::{Binding, CheckedVersion, Kernel, Table};

use super::{changes::Changes, meaning::Meaning, steps::body, terms::Term};

/// How a version runs, and how it is lowered.
pub(super) struct Kernels<'a> {
    /// The key that a spec has for the kernel, and what stands under it.
    pub kernel: Option<(&'static str, Vec<Term>)>,
    lowerings: Vec<(&'a str, Vec<Term>)>,
}

impl<'a> Kernels<'a> {
    pub fn new(version: &'a CheckedVersion, meaning: &mut Meaning<'_>) -> Self {
        let kernel = match &version.kernel {
            Kernel::None => None,
            Kernel::View => Some(("view", vec![])),
            Kernel::Values => Some(("values", vec![])),
            Kernel::Rust => Some(("rust", vec![])),
            Kernel::Permute { axes, shape } => {
                Some(("permute", shape.iter().chain([axes]).map(|r| meaning.of(&r.expr)).collect()))
            }
            Kernel::Map(map) => Some(("map", vec![meaning.of(&map.expr)])),
            Kernel::Formula(formula) => {
                Some(("formula", formula.tables.iter().map(|each| table(each, meaning)).collect()))
            }
            Kernel::Body(cases) => Some(("body", body(cases, meaning))),
        };
        let lowerings = version.lowerings.iter();
        let lowerings = lowerings.map(|(to, cases)| (to.as_str(), body(cases, meaning))).collect();
        Self { kernel, lowerings }
    }
}

pub(super) fn compare(old: &Kernels<'_>, new: &Kernels<'_>, changes: &mut Changes) {
    match (&old.kernel, &new.kernel) {
        (was, is) if was == is => {}
        (_, None) => changes.breaking("the kernel is lost"),
        (None, _) => changes.harmless("the op has gained a kernel"),
        (Some(("rust", _)), Some((is, _))) => {
            changes.harmless(format!("the kernel is now `{is}`, in place of Rust"));
        }
        (Some((was, _)), Some((is, _))) if was == is => {
            changes.breaking(format!("the kernel has another `{is}`, which may give other values"));
        }
        (Some((was, _)), Some((is, _))) => {
            changes.breaking(format!(
                "the kernel is now `{is}`, which cannot be compared with `{was}`"
            ));
        }
    }
    for (to, was) in &old.lowerings {
        match new.lowerings.iter().find(|(other, _)| other == to) {
            None => changes.breaking(format!("the lowering to `{to}` is lost")),
            // A case after the old ones applies only where none of those did.
            Some((_, is)) if is.starts_with(was) => {}
            Some(_) => changes.breaking(format!("the lowering to `{to}` may give other ops")),
        }
    }
    for (to, _) in new.lowerings.iter().filter(|is| old.lowerings.iter().all(|was| was.0 != is.0)) {
        changes.harmless(format!("the lowering to `{to}` is new"));
    }
}

/// A table of a formula. Its name means nothing, and its indices are called by their places.
fn table(table: &Table, meaning: &mut Meaning<'_>) -> Term {
    let axes =
        table.axes.iter().map(|axis| (axis.is_rest, matches!(axis.binding, Binding::Ignore)));
    let key = format!("{:?} {:?}", table.output, Vec::from_iter(axes));
    let parts = table.exprs().map(|expr| meaning.of(expr)).collect();
    meaning.terms.node(key, parts)
}
