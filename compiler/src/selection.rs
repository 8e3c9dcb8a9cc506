//! Leaving out the ops and the kernels that someone has no need to wait for.

use std::collections::HashSet;

use crate::model::{DType, Dialect, Kernel, Op, domain_of};

/// Keeps the ops whose `dialect.op` is `wanted`, and all that their bodies may call.
pub(crate) fn select(mut dialects: Vec<Dialect>, wanted: &dyn Fn(&str) -> bool) -> Vec<Dialect> {
    let (mut pending, mut left): (Vec<_>, Vec<_>) = (dialects.iter())
        .flat_map(|dialect| dialect.ops.iter().map(move |op| (&dialect.name, op)))
        .partition(|(dialect, op)| wanted(&format!("{dialect}.{}", op.name)));
    while let Some((_, caller)) = pending.pop() {
        let text = bodies(caller);
        let words: HashSet<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        pending.extend(left.extract_if(.., |(_, op)| words.contains(op.name.as_str())));
    }
    let left: HashSet<_> = left.into_iter().map(|(_, op)| op.name.span).collect();
    for dialect in &mut dialects {
        dialect.ops.retain(|op| !left.contains(&op.name.span));
    }
    dialects
}

/// Keeps the kernels in YAML that a shape may pass through, and the bodies.
pub(crate) fn drop_kernels(dialect: &mut Dialect) {
    for op in &mut dialect.ops {
        op.examples.clear();
        for version in &mut op.versions {
            let first = version.outputs.iter().find(|output| output.present);
            let holds_sizes = |ty| domain_of(ty, version).iter().copied().any(DType::is_integer);
            let is_kept = match version.kernel.as_deref() {
                Some(Kernel::Rust) => false,
                Some(Kernel::Formula(_)) => first.is_some_and(|output| holds_sizes(&output.ty)),
                _ => true,
            };
            version.tuned = false;
            version.is_kernel_left_out = version.kernel.take_if(|_| !is_kept).is_some();
        }
    }
}

fn bodies(op: &Op) -> String {
    let kernels = op.versions.iter().filter_map(|version| match version.kernel.as_deref() {
        Some(Kernel::Body(body)) => Some(body),
        _ => None,
    });
    kernels.chain(&op.lower).map(|body| body.to_json().to_string().replace("\\n", " ")).collect()
}
