//! A body as it is written: cases, and in each the steps.

use std::fmt;

use crate::{
    diagnostic::Diagnostics,
    model::{Kernel, Op, Version},
    source::{Node, Span, Text, Yaml},
};

/// A `body` kernel or a lowering rule. It prints as pseudocode, a step a line.
#[derive(Clone, Debug)]
pub struct Body {
    /// The first case whose guard holds is the one that applies.
    pub cases: Vec<Case>,
}

/// Steps, and when they apply.
#[derive(Clone, Debug)]
pub struct Case {
    /// Where the steps are.
    pub span: Span,
    /// A rule, unless the case always applies.
    pub when: Option<Text>,
    /// The steps, in order.
    pub steps: Vec<Step>,
}

/// A call of an op, or another tensor, with names for its results.
#[derive(Clone, Debug)]
pub struct Step {
    /// One for each result.
    pub names: Vec<Text>,
    /// The call, as written.
    pub value: Text,
}

impl Body {
    /// The kernel of a checked version, if it is a body.
    pub fn kernel(version: &Version) -> Option<Self> {
        let Kernel::Body(node) = version.kernel.as_deref()? else { return None };
        Self::read(node, &mut Diagnostics::default())
    }

    /// The lowering rules of a checked op, each with the dialect that it leads to.
    pub fn lowerings(op: &Op) -> Vec<(&str, Self)> {
        let rules = op.lower.as_ref().and_then(Node::entries).unwrap_or_default();
        let read = |node| Self::read(node, &mut Diagnostics::default());
        rules.iter().filter_map(|(dialect, node)| Some((dialect.as_str(), read(node)?))).collect()
    }

    pub(super) fn read(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
        let cases = match node.items() {
            Some(items @ [_, ..]) => all(items.iter().map(|item| Case::read(item, diagnostics)))?,
            _ if node.get("steps").is_some_and(|steps| steps.entries().is_some()) => {
                vec![Case::read(node, diagnostics)?]
            }
            _ => vec![Case { span: node.span, when: None, steps: steps(node, diagnostics)? }],
        };
        if let Some(pair) = cases.windows(2).find(|pair| pair[0].when.is_none()) {
            (diagnostics.error(pair[1].span, "this case never applies"))
                .related(pair[0].span, "this one has no `when`");
            return None;
        }
        Some(Self { cases })
    }
}

impl Case {
    fn read(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
        const KEYS: [&str; 2] = ["when", "steps"];
        let mut keys = node.entries().unwrap_or_default().iter().map(|(key, _)| key);
        if let Some(key) = keys.find(|key| !KEYS.contains(&key.as_str())) {
            (diagnostics.error(key.span, format!("a case has no key `{key}`")))
                .suggest(key, KEYS)
                .help("a list holds cases; the steps of a body are a map, with no `-`");
            return None;
        }
        let Some(listed) = node.get("steps") else {
            diagnostics.error(node.span, "a case needs `steps`, and may have `when`");
            return None;
        };
        let when = match node.get("when") {
            Some(when) => Some(text(when, "a rule", diagnostics)?),
            None => None,
        };
        Some(Self { span: listed.span, when, steps: steps(listed, diagnostics)? })
    }
}

fn steps(node: &Node, diagnostics: &mut Diagnostics) -> Option<Vec<Step>> {
    let Some(entries @ [_, ..]) = node.entries() else {
        if node.value != Yaml::Invalid {
            (diagnostics.error(node.span, format!("expected steps, found {}", node.describe())))
                .help("a step is a name and a call, as in `y: onnx.Relu(x)`");
        }
        return None;
    };
    all(entries.iter().map(|(key, value)| {
        let names = names(key, diagnostics);
        Some(Step {
            value: text(value, "a call, as in `onnx.Relu(x)`", diagnostics)?,
            names: names?,
        })
    }))
}

/// The names in `a, b`.
fn names(key: &Text, diagnostics: &mut Diagnostics) -> Option<Vec<Text>> {
    let mut start = 0;
    all(key.split(',').map(|part| {
        let from = start + part.len() - part.trim_start().len();
        let name = key.slice(from..from + part.trim().len());
        start += part.len() + 1;
        if name.is_empty() {
            diagnostics.error(key.span, "expected a name for each result, or `_`");
            return None;
        }
        Some(name)
    }))
}

fn text(node: &Node, wanted: &str, diagnostics: &mut Diagnostics) -> Option<Text> {
    let text = node.text();
    if text.is_none() && node.value != Yaml::Invalid {
        diagnostics.error(node.span, format!("expected {wanted}, found {}", node.describe()));
    }
    text
}

/// All items if none is missing. Each is worked out even so, so that each error is reported.
pub(super) fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}

impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let one_line = |text: &Text| text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let mut lines = Vec::new();
        for (index, case) in self.cases.iter().enumerate() {
            let heading = match &case.when {
                Some(when) => Some(format!("when {}:", one_line(when))),
                None => (index > 0).then(|| "otherwise:".to_owned()),
            };
            let indent = if heading.is_some() { "    " } else { "" };
            lines.extend(heading);
            lines.extend(case.steps.iter().map(|step| {
                let names: Vec<_> = step.names.iter().map(|name| name.as_str()).collect();
                format!("{indent}{} = {}", names.join(", "), one_line(&step.value))
            }));
        }
        f.write_str(&lines.join("\n"))
    }
}
