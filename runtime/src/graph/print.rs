//! Graphs as text and as Graphviz source.

use std::fmt::{self, Write};

use super::{Graph, Node, Source, ValueId};

impl Graph {
    /// How a value is written: `%logits`, `%"a name"`, or `%7` if it has no name.
    pub(super) fn label(&self, id: ValueId) -> String {
        let is_plain = |name: &str| {
            name.chars().all(|c| c.is_alphanumeric() || "_./:".contains(c))
                && !name.chars().all(|c| c.is_ascii_digit())
        };
        match self.name(id) {
            Some(name) if is_plain(name) => format!("%{name}"),
            Some(name) => format!("%{name:?}"),
            None => format!("%{}", id.0),
        }
    }

    fn labels(&self, ids: &[ValueId]) -> String {
        ids.iter().map(|&id| self.label(id)).collect::<Vec<_>>().join(", ")
    }

    fn write_node(&self, f: &mut fmt::Formatter<'_>, node: Node<'_>) -> fmt::Result {
        let mut arguments = Vec::new();
        for (index, group) in node.inputs().groups().enumerate().filter(|(_, g)| !g.is_empty()) {
            let members = self.labels(group);
            arguments.push(match node.op().and_then(|op| op.signature().inputs.get(index)) {
                Some(def) if def.variadic => format!("{}: [{members}]", def.name),
                Some(def) => format!("{}: {members}", def.name),
                None => members,
            });
        }
        let attributes = node.op().into_iter().flat_map(|op| op.attributes());
        arguments.extend(attributes.map(|(name, attr)| format!("{name}: {attr}")));
        let (outputs, op) = (self.labels(node.outputs()), node.op_name().escape_debug());
        write!(f, "{outputs} = {op}({})", arguments.join(", "))?;
        if !node.captures().is_empty() {
            write!(f, " capturing {}", self.labels(node.captures()))?;
        }
        let types: Vec<_> = node.outputs().iter().map(|&id| self.value(id).to_string()).collect();
        write!(f, " -> {}", types.join(", "))?;
        match node.name() {
            Some(name) => writeln!(f, "  # {}", name.escape_debug()),
            None => writeln!(f),
        }
    }

    /// The graph as Graphviz source, with each value's type on its edges.
    pub fn to_dot(&self) -> String {
        let mut dot = String::new();
        self.write_dot(&mut dot).expect("writing to a string does not fail");
        dot
    }

    fn write_dot(&self, dot: &mut String) -> fmt::Result {
        writeln!(dot, "digraph {{\n  node [shape=box, style=rounded];")?;
        for id in self.values() {
            let shape = match self.source(id) {
                Source::Input => "ellipse",
                Source::Constant => "note",
                _ => continue,
            };
            writeln!(dot, "  v{} [shape={shape}, label=\"{}\"];", id.0, escape(&self.label(id)))?;
        }
        let edge = |dot: &mut String, value: ValueId, to: &str| {
            let from = match self.source(value) {
                Source::Node(node) => format!("n{}", node.0),
                _ => format!("v{}", value.0),
            };
            writeln!(
                dot,
                "  {from} -> {to} [label=\"{}\"];",
                escape(&self.value(value).to_string())
            )
        };
        for node in self.nodes() {
            let name = node.name().map(|name| format!("\\n{}", escape(name))).unwrap_or_default();
            let id = format!("n{}", node.id.0);
            writeln!(dot, "  {id} [label=\"{}{name}\"];", escape(node.op_name()))?;
            node.uses().try_for_each(|used| edge(dot, used, &id))?;
        }
        for (index, &output) in self.outputs.iter().enumerate() {
            let label = escape(&self.label(output));
            writeln!(dot, "  out{index} [shape=ellipse, peripheries=2, label=\"{label}\"];")?;
            edge(dot, output, &format!("out{index}"))?;
        }
        writeln!(dot, "}}")
    }
}

/// Text that stays text inside a quoted label, in which Graphviz also reads HTML entities.
fn escape(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    text.replace(char::is_control, " ")
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (source, keyword) in [(Source::Input, "input"), (Source::Constant, "const")] {
            for id in self.values().filter(|&id| self.source(id) == source) {
                writeln!(f, "{keyword} {}: {}", self.label(id), self.value(id))?;
            }
        }
        self.nodes().try_for_each(|node| self.write_node(f, node))?;
        for made in self.assumptions() {
            writeln!(f, "assume {made}  # {}", Node { id: made.node, data: self.data(made.node) })?;
        }
        self.outputs.iter().try_for_each(|&id| writeln!(f, "output {}", self.label(id)))
    }
}
