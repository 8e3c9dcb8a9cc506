//! Reading an ONNX model, inferring it, and writing its types back.

#![no_main]

use std::sync::LazyLock;

use opspec::{Registry, Result, dialects, onnx::Model};

static REGISTRY: LazyLock<Registry> = LazyLock::new(dialects::registry);

fn infer(bytes: &[u8]) -> Result<()> {
    let model = Model::from_bytes(bytes.to_vec())?;
    let imported = model.import(&REGISTRY)?;
    let graph = imported.graph();
    let report = (
        graph.to_string(),
        graph.preconditions(),
        graph.outputs().first().map(|&id| graph.why(id)),
    );
    std::hint::black_box(report);
    Model::from_bytes(imported.annotated()?.to_bytes()?).expect("a written model reads back");
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(infer(bytes)));
