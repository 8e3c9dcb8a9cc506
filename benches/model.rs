//! Times runs of an ONNX model for `peers.py model`.
//!
//! With `--serve MODEL FOLDER` it reads each input from `FOLDER/NAME.npy`, and writes the first
//! output to `FOLDER/output.npy`. Then each line of stdin is a number of runs, and is answered with
//! the seconds that each took.

use std::{error::Error, path::Path, time::Instant};

use opspec::onnx::{Model, read_tensor, write_tensor};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip_while(|argument| argument != "--serve").collect();
    let [_, model, folder, ..] = &arguments[..] else {
        println!("run `python benches/peers.py model`");
        return Ok(());
    };
    let folder = Path::new(folder);
    let sets = concat!(env!("CARGO_MANIFEST_DIR"), "/../cli/rule-sets");
    let mut registry = opspec::dialects::registry();
    let graph = Model::open(model)?.import(&registry)?.into_graph();
    let mut rules = Vec::new();
    for name in ["simplify", "fuse"] {
        registry = opspec_loader::load(Path::new(sets).join(name), &registry)?;
        rules.extend(registry.dialects().find(|set| set.name() == name));
    }
    let mut inputs = Vec::new();
    for name in graph.inputs().filter_map(|id| graph.name(id)) {
        inputs.push(read_tensor(folder.join(format!("{name}.npy")))?.1);
    }
    let graph = graph.prepare(&rules)?;
    write_tensor(folder.join("output.npy"), "", &graph.run(&inputs)?[0])?;
    for line in std::io::stdin().lines() {
        let mut times = Vec::new();
        for _ in 0..line?.parse()? {
            let start = Instant::now();
            graph.run(&inputs)?;
            times.push(start.elapsed().as_secs_f64().to_string());
        }
        println!("{}", times.join(" "));
    }
    Ok(())
}
