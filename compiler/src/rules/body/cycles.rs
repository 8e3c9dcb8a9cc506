//! Finding bodies that lead back to their own op.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    diagnostic::Diagnostics,
    typed::{CheckedDialect, Kernel, body::Call},
};

/// The most bodies that may call one another in a row. Running them recurses.
const MAX_DEPTH: usize = 16;

/// A body: the dialect that it lowers to, if any, and its op's dialect, name and version.
type Key<'a> = (Option<&'a str>, &'a str, &'a str, u32);

/// Reports kernels that run each other, and rules that cycle on their way to one dialect.
pub(crate) fn check_cycles(dialects: &[CheckedDialect], diagnostics: &mut Diagnostics) {
    let mut search = Search {
        calls: BTreeMap::new(),
        depths: BTreeMap::new(),
        path: Vec::new(),
        reported: BTreeSet::new(),
        diagnostics,
    };
    for dialect in dialects {
        for (op, checked) in dialect.model.ops.iter().zip(&dialect.ops) {
            for (version, checked) in op.versions.iter().zip(&checked.versions) {
                let kernel = match &checked.kernel {
                    Kernel::Body(cases) => Some((None, cases)),
                    _ => None,
                };
                let rules = checked.lowerings.iter().map(|(to, cases)| (Some(to.as_str()), cases));
                for (target, cases) in kernel.into_iter().chain(rules) {
                    let key =
                        (target, dialect.model.name.as_str(), op.name.as_str(), version.since);
                    search.calls.insert(key, cases.iter().flat_map(|case| &case.calls).collect());
                }
            }
        }
    }
    for key in search.calls.keys().copied().collect::<Vec<_>>() {
        search.depth(key);
    }
}

struct Search<'a, 'd> {
    calls: BTreeMap<Key<'a>, Vec<&'a Call>>,
    depths: BTreeMap<Key<'a>, usize>,
    path: Vec<Key<'a>>,
    /// The ops that have an error, which their other versions need not repeat.
    reported: BTreeSet<(&'a str, &'a str)>,
    diagnostics: &'d mut Diagnostics,
}

impl<'a> Search<'a, '_> {
    /// The longest chain of bodies from this one on; 0 once that has been reported.
    fn depth(&mut self, key: Key<'a>) -> usize {
        if let Some(&depth) = self.depths.get(&key) {
            return depth;
        }
        let Some(calls) = self.calls.get(&key).cloned() else { return 0 };
        self.path.push(key);
        let mut depth = 1;
        for call in calls.into_iter().filter(|call| call.is_own) {
            let callee = (key.0, call.dialect.as_str(), call.op.as_str(), call.since);
            let problem = if let Some(start) = self.path.iter().position(|&on| on == callee) {
                let cycle = self.path[start..].iter().chain([&callee]);
                let cycle: Vec<_> =
                    cycle.map(|(_, dialect, op, _)| format!("{dialect}.{op}")).collect();
                let kind = if key.0.is_some() { "lowering rules" } else { "bodies" };
                format!("these {kind} cycle: {}", cycle.join(" -> "))
            } else if let Some(below) = (self.path.len() <= MAX_DEPTH).then(|| self.depth(callee))
                && below < MAX_DEPTH
            {
                depth = depth.max(below + 1);
                continue;
            } else {
                format!("over {MAX_DEPTH} bodies call one another in a row")
            };
            if self.reported.insert((key.1, key.2)) {
                self.diagnostics.error(call.span, problem);
            }
            depth = 0;
        }
        self.path.pop();
        self.depths.insert(key, depth);
        depth
    }
}
