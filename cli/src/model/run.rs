//! `opspec run`

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use opspec::{
    Graph, Registry, TensorType, Value, ValueId,
    onnx::{ImportOptions, Model, read_value, write_values},
};

use super::{clean_up_on_signals, counted, dialect_named, printable, rule_sets, warn};
use crate::{Failure, Outcome};

/// How often progress is drawn while one node runs.
const TICK: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  opspec run model.onnx --inputs test_data_set_0 --out results
  opspec run model.onnx x=images.npy --out results --format npy
  opspec run model.onnx x=images.npy --lower mil")]
pub(crate) struct Args {
    /// The .onnx file
    model: PathBuf,
    /// An input, from a .npy file or an ONNX tensor
    #[arg(value_name = "NAME=FILE", value_parser = named_file)]
    files: Vec<(String, PathBuf)>,
    /// A folder with input_0.pb, input_1.pb and so on, or the same as .npy
    #[arg(long, value_name = "DIR")]
    inputs: Option<PathBuf>,
    /// The folder to write output_0, output_1 and so on to [default: only print their first elements]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The format of the outputs
    #[arg(long, default_value = "pb", value_parser = ["pb", "npy"], requires = "out")]
    format: String,
    /// First convert the model to this dialect, for these inputs' shapes, by the set `onnx_to_DIALECT` if there is one
    #[arg(long, value_name = "DIALECT")]
    lower: Option<String>,
}

fn named_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, file) = text.split_once('=').ok_or("expected NAME=FILE, such as x=images.npy")?;
    Ok((name.to_owned(), file.into()))
}

impl Args {
    pub fn run(self, registry: &Registry, out: &mut dyn Write) -> Outcome {
        let model = Model::open(&self.model)?;
        let mut options = ImportOptions::new().stream_weights(true);
        let mut imported = model.import_with(registry, &options)?;
        let target = self.lower.as_deref().map(|name| dialect_named(name, registry)).transpose()?;
        if target.is_none() {
            imported.graph().check_runnable()?;
        }
        warn(imported.warnings());

        let optional: Vec<_> = imported.defaulted_inputs().collect();
        let mut given = self.read_inputs(imported.graph(), &optional)?;
        let as_declared: TensorType = "?[*]".parse()?;
        let is_retyped = |name: &&String| target.is_some() || optional.contains(&name.as_str());
        let retyped: Vec<_> = given.keys().filter(is_retyped).collect();
        for &name in &retyped {
            let ty = if target.is_some() { given[name].ty() } else { &as_declared };
            options = options.input(name, ty.clone());
        }
        if !retyped.is_empty() {
            imported = model.import_with(registry, &options)?;
        }
        let graph = imported.graph();
        let take = |name| {
            let missing =
                || format!("input {name:?} is missing; give it with --inputs DIR or as NAME=FILE");
            given.remove(name).ok_or_else(|| Failure::message(missing()))
        };
        let inputs = input_names(graph).into_iter().map(take).collect::<Result<Vec<_>, _>>()?;

        let outputs = match target {
            None => run_with_progress(graph, &inputs)?,
            Some(target) => {
                let set = rule_sets::find(&format!("onnx_to_{}", target.name()), registry)?;
                let converted = imported.convert(target, set.as_slice(), registry)?;
                let inputs = in_types_of(&converted, converted.inputs(), inputs)?;
                let outputs = run_with_progress(&converted, &inputs)?;
                in_types_of(graph, graph.outputs().iter().copied(), outputs)?
            }
        };
        let names = graph.outputs().iter().map(|&id| graph.name(id).unwrap_or_default());
        self.write_outputs(&names.zip(outputs).collect::<Vec<_>>(), out)
    }

    /// A file of the folder is the input that it names, or else the one with its number.
    fn read_inputs(
        &self,
        graph: &Graph,
        optional: &[&str],
    ) -> Result<BTreeMap<String, Value>, Failure> {
        let (required, any_tensor) = (input_names(graph), "?[*]".parse::<TensorType>()?);
        // A file does not say what kind of value it holds.
        let read = |path: &Path, number: Option<usize>| {
            let input = number.and_then(|number| graph.inputs().nth(number));
            read_value(path, &input.map_or(any_tensor.clone(), |id| graph.ty(id)))
        };
        let is_input = |name: &str| required.contains(&name) || optional.contains(&name);
        let (mut numbered, mut named) = (BTreeMap::new(), BTreeMap::new());
        for (number, path) in self
            .inputs
            .as_deref()
            .map(|folder| numbered_files(folder, "input_"))
            .transpose()?
            .unwrap_or_default()
        {
            let (own_name, value) = read(&path, Some(number))?;
            let Some(name) =
                Some(&*own_name).filter(|name| is_input(name)).or(required.get(number).copied())
            else {
                let takes = counted(required.len(), "input");
                return Err(Failure::message(format!(
                    "{}: the model takes only {takes}",
                    path.display()
                )));
            };
            if !own_name.is_empty() && own_name != name {
                let path = path.display();
                warn([&*format!(
                    "{path}: the model has no input {own_name:?}, so this goes to input {number}, {name:?}"
                )]);
            }
            insert_once(&mut numbered, name, value, &path)?;
        }
        for (name, path) in &self.files {
            if !is_input(name) {
                return Err(Failure::message(format!(
                    "the model has no input {name:?}; it has {required:?}"
                )));
            }
            let number = required.iter().position(|input| input == name);
            insert_once(&mut named, name, read(path, number)?.1, path)?;
        }
        numbered.extend(named);
        Ok(numbered)
    }

    fn write_outputs(&self, outputs: &[(&str, Value)], out: &mut dyn Write) -> Outcome {
        let Some(folder) = &self.out else {
            return outputs
                .iter()
                .try_for_each(|(name, value)| print(&printable(name), value, out));
        };
        fs::create_dir_all(folder)
            .map_err(|error| Failure::message(format!("{}: {error}", folder.display())))?;
        let files = outputs.iter().enumerate().map(|(number, (name, value))| {
            (folder.join(format!("output_{number}.{}", self.format)), *name, value)
        });
        clean_up_on_signals()?;
        write_values(files.clone())?;
        for (_, found) in numbered_files(folder, "output_")? {
            if !files.clone().any(|(path, ..)| path == found) {
                warn([&*format!("{} is not from this run", found.display())]);
            }
        }
        for (path, name, value) in files {
            writeln!(out, "{}: {} {}", path.display(), printable(name), value.ty())?;
        }
        Ok(())
    }
}

/// A tensor's first elements, or the type of another value and then its first members.
fn print(label: &str, value: &Value, out: &mut dyn Write) -> Outcome {
    const SHOWN: usize = 4;
    match (value.tensor()?, value.entries()) {
        (Some(tensor), _) => writeln!(out, "{label}: {tensor:?}")?,
        (_, Some((keys, values))) => writeln!(out, "{label}: from {keys:?} to {values:?}")?,
        _ => writeln!(out, "{label}: {}", value.ty())?,
    }
    let mut members = value.members().into_iter().flatten().take(SHOWN).enumerate();
    members.try_for_each(|(index, member)| print(&format!("{label}[{index}]"), &member, out))
}

/// The values in the element types of these values of a graph, which converting may have changed.
fn in_types_of(
    graph: &Graph,
    ids: impl Iterator<Item = ValueId>,
    values: Vec<Value>,
) -> Result<Vec<Value>, Failure> {
    let cast = |(id, value): (ValueId, Value)| match (value.tensor()?, graph.ty(id).dtype()) {
        (Some(tensor), Some(dtype)) => {
            tensor.cast_checked(dtype).map(Value::from).map_err(|error| {
                Failure::message(format!("{:?}: {error}", graph.name(id).unwrap_or_default()))
            })
        }
        _ => Ok(value),
    };
    ids.zip(values).map(cast).collect()
}

fn input_names(graph: &Graph) -> Vec<&str> {
    graph.inputs().map(|id| graph.name(id).unwrap_or_default()).collect()
}

fn insert_once(
    inputs: &mut BTreeMap<String, Value>,
    name: &str,
    value: Value,
    path: &Path,
) -> Outcome {
    match inputs.insert(name.to_owned(), value) {
        Some(_) => {
            Err(Failure::message(format!("{}: input {name:?} is given twice", path.display())))
        }
        None => Ok(()),
    }
}

/// Each `.pb` and `.npy` file of a folder whose name is the prefix and a number, with that number.
fn numbered_files(folder: &Path, prefix: &str) -> Result<Vec<(usize, PathBuf)>, Failure> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let paths: Vec<_> =
        paths.map_err(|error| Failure::message(format!("{}: {error}", folder.display())))?;
    let numbered = |path: PathBuf| {
        path.extension().filter(|&extension| extension == "pb" || extension == "npy")?;
        Some((path.file_stem()?.to_str()?.strip_prefix(prefix)?.parse().ok()?, path))
    };
    let mut files: Vec<_> = paths.into_iter().filter_map(numbered).collect();
    files.sort();
    Ok(files)
}

/// The bar is drawn on stderr, and only if that is a terminal.
fn run_with_progress(graph: &Graph, inputs: &[Value]) -> opspec::Result<Vec<Value>> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    bar.enable_steady_tick(TICK);
    let outputs = graph.run_values(inputs, |progress| {
        if !bar.is_hidden() {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
            bar.set_message(progress.node.to_string());
        }
    });
    bar.finish_and_clear();
    outputs
}
