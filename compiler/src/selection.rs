//! Leaving out the ops that someone who works on a few has no need to wait for.

use std::collections::HashSet;

use crate::model::{Dialect, Kernel, Op};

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

fn bodies(op: &Op) -> String {
    let kernels = op.versions.iter().filter_map(|version| match version.kernel.as_deref() {
        Some(Kernel::Body(body)) => Some(body),
        _ => None,
    });
    kernels.chain(&op.lower).map(|body| body.to_json().to_string().replace("\\n", " ")).collect()
}
