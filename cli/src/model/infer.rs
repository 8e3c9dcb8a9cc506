//! `opspec infer`

use std::{
    collections::{HashMap, HashSet},
    io::{self, Write},
    path::PathBuf,
};

use opspec::{
    Graph, NodeAssumption, Registry, Source, TensorType, ValueId,
    onnx::{Imported, Model},
};

use super::{ModelArgs, clean_up_on_signals, counted, is_range, printable, warn};
use crate::{Failure, Outcome};

/// A longer name does not widen the table's column.
const NAME_WIDTH: usize = 64;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  opspec infer model.onnx --input 'input_ids=i64[1,seq]'
  opspec infer model.onnx --why logits
  opspec infer model.onnx --dot | dot -Tsvg > model.svg")]
pub(crate) struct Args {
    #[command(flatten)]
    source: ModelArgs,
    /// Where inference knows nothing, as after an op with no spec, use the types that the file declares
    #[arg(long)]
    trust_declared: bool,
    /// Print the types and assumptions as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Tell where inference lost what it does not know of a tensor
    #[arg(long, group = "form", value_name = "TENSOR")]
    why: Option<String>,
    /// Print the graph and its types as Graphviz source
    #[arg(long, group = "form")]
    dot: bool,
    /// Sum the multiply-adds of the nodes, and the bytes of the weights
    #[arg(long, group = "form")]
    cost: bool,
    /// Write the model with the types in its value_info, instead of the table
    #[arg(short, long, value_name = "OUT.onnx")]
    out: Option<PathBuf>,
    /// Write the types as they are printed, though they hold only for inputs that meet what they assume
    #[arg(long, requires = "out")]
    presume: bool,
}

impl Args {
    pub fn run(self, registry: &Registry, out: &mut dyn Write) -> Outcome {
        let model = Model::open(&self.source.model)?;
        let options = self.source.options().trust_declared(self.trust_declared);
        let imported = model.import_with(registry, &options)?;
        warn(imported.warnings());
        if let Some(path) = &self.out {
            let annotate =
                if self.presume { Imported::annotated_presuming } else { Imported::annotated };
            clean_up_on_signals()?;
            annotate(&imported)?.save(path)?;
        }
        let graph = imported.graph();
        match &self.why {
            Some(name) => why(graph, name, out)?,
            None if self.json => json(&imported, out)?,
            None if self.cost => super::cost::report(graph, out)?,
            None if self.dot => out.write_all(graph.to_dot().as_bytes())?,
            None if self.out.is_some() => summary(&imported, out)?,
            None => table(graph, out).and_then(|()| summary(&imported, out))?,
        }
        // The process is about to end, and freeing each node would take a tenth of its time.
        std::mem::forget(imported);
        std::mem::forget(model);
        Ok(())
    }
}

fn why(graph: &Graph, name: &str, out: &mut dyn Write) -> Outcome {
    let Some(id) = graph.find(name) else {
        return Err(Failure::message(format!("the model has no tensor {name:?}")));
    };
    writeln!(out, "{}: {}", printable(name), graph.value(id))?;
    match graph.why(id) {
        Some(why) => writeln!(out, "{why}")?,
        None => writeln!(out, "the type is exact")?,
    }
    Ok(())
}

fn json(imported: &Imported<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut text = b"{\n  \"tensors\": {".to_vec();
    // A model has few distinct types, and they are slow to print.
    let mut printed = HashMap::new();
    for (index, (name, ty)) in imported.tensors().enumerate() {
        text.extend(if index == 0 { &b"\n    "[..] } else { b",\n    " });
        serde_json::to_writer(&mut text, name)?;
        let ty = printed
            .entry(ty)
            .or_insert_with_key(|ty| format!(": {}", serde_json::Value::from(ty.to_string())));
        text.extend(ty.as_bytes());
        if text.len() > 1 << 15 {
            out.write_all(&text)?;
            text.clear();
        }
    }
    out.write_all(&text)?;
    let mut assumptions = distinct(imported.graph().assumptions().iter().map(ToString::to_string));
    assumptions.extend(defaults_kept(imported));
    writeln!(out, "\n  }},\n  \"assumptions\": {}\n}}", serde_json::Value::from(assumptions))
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    texts.filter(|text| seen.insert(text.clone())).collect()
}

fn defaults_kept(imported: &Imported<'_>) -> Option<String> {
    let mut names = imported.defaulted_inputs();
    let first = names.next()?;
    Some(match names.len() {
        0 => format!("input {first:?} keeps its default value"),
        others => format!("input {first:?} and {others} more keep their default values"),
    })
}

/// The inputs and the outputs of nodes. The types of initializers are in the file.
fn rows(graph: &Graph) -> impl Iterator<Item = (&str, &str, ValueId)> {
    graph.values().filter_map(|id| {
        let origin = match graph.source(id) {
            Source::Input => "input",
            Source::Node(node) => graph.node(node)?.op_name(),
            _ => return None,
        };
        Some((origin.strip_prefix("onnx.").unwrap_or(origin), graph.name(id)?, id))
    })
}

fn table(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    let width = |text: &str| text.chars().count().min(NAME_WIDTH);
    let (ops, names) = rows(graph)
        .fold((2, 6), |(ops, names), (op, name, _)| (width(op).max(ops), width(name).max(names)));
    writeln!(out, "{:ops$}  {:names$}  type", "op", "tensor")?;
    for (op, name, id) in rows(graph) {
        writeln!(out, "{:ops$}  {:names$}  {}", printable(op), printable(name), graph.value(id))?;
    }
    writeln!(out)
}

fn summary(imported: &Imported<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = imported.graph();
    let mut open = rows(graph).filter(|&(.., id)| !is_complete(&graph.ty(id)));
    let all = counted(rows(graph).count(), "tensor");
    match open.next() {
        None => writeln!(out, "{all}, all with complete types")?,
        Some((_, first, _)) => {
            writeln!(out, "{all}, {} with incomplete types; try --why {first:?}", 1 + open.count())?
        }
    }
    let with_node = |made: &NodeAssumption| match graph.node(made.node()) {
        Some(node) => format!("{made}  ({node})"),
        None => made.to_string(),
    };
    let presumed = graph.presumptions().into_iter().map(|made| with_node(&made));
    section("The model requires", graph.preconditions().iter().map(with_node), out)?;
    section("These types assume", presumed.chain(defaults_kept(imported)), out)
}

fn section(
    title: &str,
    lines: impl Iterator<Item = String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (index, line) in lines.enumerate() {
        if index == 0 {
            writeln!(out, "\n{title}")?;
        }
        writeln!(out, "  {line}")?;
    }
    Ok(())
}

/// Whether a type has no `?`, `*` or range.
fn is_complete(ty: &TensorType) -> bool {
    if let Some((item, count)) = ty.item().zip(ty.member_count()) {
        let members = count.as_static().map_or(1, |count| count.min(64) as usize);
        return (0..members).all(|index| is_complete(ty.member(index).unwrap_or(item)));
    }
    ty.dtype().is_some()
        && ty.shape().dims().is_some_and(|dims| !dims.iter().any(|&dim| is_range(dim)))
}
