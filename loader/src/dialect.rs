//! The tables of dialects and their ops.

use std::{collections::HashMap, sync::OnceLock};

use opspec::{
    __private::{Kernel, body::Callee},
    DialectDef, OpDef, OpVersion, Registry,
};
use opspec_compiler::{
    Compilation,
    model::{Infer, Op, Version},
    plan::{MapPlan, VersionPlan},
    typed::{self, CheckedDialect, CheckedOp, CheckedVersion},
};

use crate::{
    bodies::{self, Callees},
    formula::Library,
    map,
    rules::Functions,
    signature::{naming, signature},
    statics::{leak, slice, text},
};

/// Defines the dialects of a compilation, whose bodies may call one another's ops.
pub(crate) fn link(compilation: &Compilation, known: &Registry) -> Vec<&'static DialectDef> {
    let cells = slice(compilation.dialects.iter().map(|_| OnceLock::new()));
    let own = compilation.dialects.iter().zip(cells);
    let loaded: HashMap<_, _> =
        own.clone().map(|(each, cell)| (each.model.name.as_str(), Callee::Loaded(cell))).collect();
    // Dialects may share a name, each with ops of its own.
    let holders = known.dialects().flat_map(|each| each.ops.iter().map(move |op| (op, each)));
    let compiled: HashMap<_, _> =
        holders.map(|(op, each)| ((each.name(), op.name()), Callee::Compiled(each))).collect();
    let texts: HashMap<_, _> = compilation.sources.texts().collect();
    let define = |dialect: &CheckedDialect| {
        let (model, functions) = (&dialect.model, Functions::new(&dialect.functions));
        let callees = &|call: &typed::body::Call| match call.is_own {
            true => loaded[call.dialect.as_str()],
            false => compiled[&(call.dialect.as_str(), call.op.as_str())],
        };
        let linker =
            Linker { name: text(&model.name), library: Library::new(dialect), functions, callees };
        let files = model.files.iter().filter_map(|file| {
            Some((text(model.path_within(file)), text(texts.get(file.as_path())?).as_bytes()))
        });
        DialectDef {
            name: linker.name,
            summary: text(&model.summary),
            ops: slice(
                model.ops.iter().zip(&dialect.ops).map(|(op, checked)| linker.op(op, checked)),
            ),
            files: slice(files),
        }
    };
    own.map(|(dialect, cell)| cell.get_or_init(|| define(dialect))).collect()
}

struct Linker<'a> {
    name: &'static str,
    functions: Functions,
    library: Library,
    callees: Callees<'a>,
}

impl Linker<'_> {
    fn op(&self, op: &Op, checked: &CheckedOp) -> &'static OpDef {
        let versions = op.versions.iter().zip(&checked.versions);
        leak(OpDef {
            dialect: self.name,
            full_name: text(format!("{}.{}", self.name, op.name)),
            summary: text(&op.summary),
            until: op.until,
            naming: naming(&op.naming),
            meta: text(op.meta_text()),
            versions: slice(versions.map(|(version, checked)| self.version(op, version, checked))),
        })
    }

    fn version(&self, op: &Op, version: &Version, checked: &CheckedVersion) -> OpVersion {
        let plan = VersionPlan::without_rust(checked);
        let body = |cases, plans| bodies::cases(cases, plans, self.functions, self.callees);
        let kernel = match &checked.kernel {
            typed::Kernel::None => Kernel::None,
            typed::Kernel::View => Kernel::View,
            typed::Kernel::Permute { .. } => Kernel::Permute,
            typed::Kernel::Values => Kernel::Values,
            typed::Kernel::Rust => Kernel::NotCompiled,
            typed::Kernel::Body(cases) => Kernel::Body(body(cases, plan.cases)),
            typed::Kernel::Formula(formula) => {
                Kernel::Formula(leak(self.library.kernel(formula, checked)))
            }
            typed::Kernel::Map(typed) => {
                let plan = MapPlan::new(typed, version, checked);
                let attrs = slice(plan.attrs.clone());
                Kernel::Map(leak(map::kernel(plan, typed.fractional)), attrs)
            }
        };
        let lowerings = checked.lowerings.iter().zip(plan.lowerings);
        OpVersion {
            since: version.since,
            meaning_since: op.meaning_since(version),
            signature: signature(version, &checked.patterns),
            pattern_names: slice(checked.pattern_names.iter().map(text)),
            rules: self.functions.rules(plan.rules),
            infer: None,
            infers_by_body: version.infer == Infer::Body,
            kernel,
            tuned: None,
            deterministic: op.deterministic,
            traits: slice(version.all_traits().into_iter().map(text)),
            lowerings: slice(lowerings.map(|((to, cases), plans)| (text(to), body(cases, plans)))),
        }
    }
}
