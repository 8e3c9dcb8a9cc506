//! Saving and loading ops.

use opspec::{AnyOp, Attr, DType, Result, Tensor};
use serde::de::DeserializeSeed;
use serde_json::json;

use super::kit::{self, Reshape, Scale, host::Op};

fn reloaded(op: &AnyOp) -> AnyOp {
    serde_json::from_str::<Op>(&serde_json::to_string(op).unwrap()).unwrap().into()
}

#[test]
fn an_op_keeps_its_version_and_its_defaults() -> Result<()> {
    let old = Scale::builder().version(1).build()?;
    let saved = json!({
        "op": "kit.scale", "version": 1, "outputs": 1,
        "attrs": {"factor": {"float": 1.0}, "mode": {"string": "exact"}},
    });
    assert_eq!(serde_json::to_value(&old).unwrap(), saved);
    assert_eq!(serde_json::from_value::<Scale>(saved.clone()).unwrap(), old);
    assert_eq!(kit::registry().deserialize(saved).unwrap(), old.into());
    Ok(())
}

#[test]
fn every_bit_comes_back() -> Result<()> {
    let floats = vec![0.1, -0.0, f64::NAN, -f64::NAN, f64::NEG_INFINITY, f64::MIN_POSITIVE];
    let scale = kit::registry().builder("kit.scale")?.attribute("tuning", floats).build()?;
    assert_eq!(reloaded(&scale), scale);
    let numbers = Tensor::new(&[1, 2], vec![f32::NAN, 1.5])?;
    let tags = [
        Attr::from(numbers.cast(DType::I4)?),
        numbers.into(),
        Tensor::vector(Vec::<bool>::new()).into(),
        Tensor::from_strings(&[2], &["a", ""])?.into(),
        Attr::Tensor("f16[n,2]".parse()?),
    ];
    for tag in tags {
        let log = kit::registry().builder("kit.log")?.attribute("types", vec![DType::Bf16]);
        let log = log.attribute("tag", tag).build()?;
        assert_eq!(reloaded(&log), log);
    }
    Ok(())
}

#[test]
fn loading_checks_what_the_builder_does() {
    let refusal = |op: &str, version: u32, attrs| {
        let saved = json!({"op": op, "version": version, "attrs": attrs});
        serde_json::from_value::<Op>(saved).unwrap_err().to_string()
    };
    let cases = [
        (refusal("kit.scale", 0, json!({})), "kit.scale starts at version 1"),
        (refusal("kit.scale", 1, json!({"mode": {"string": "x"}})), "must be one of fast, exact"),
        (refusal("kit.scale", 1, json!({"factor": {"ints": []}})), "must be of type float"),
        (refusal("kit.scale", 1, json!({"size": {"int": 1}})), "has no attribute `size`"),
        (refusal("kit.log", 1, json!({"tag": {"tensor": ["f32[2]", [0]]}})), "1 bytes do not make"),
        (refusal("other.scale", 1, json!({})), "no op is named `other.scale`"),
    ];
    for (found, expected) in cases {
        assert!(found.contains(expected), "{found}");
    }
    let other = serde_json::from_value::<Reshape>(json!({"op": "kit.scale", "version": 1}));
    assert_eq!(other.unwrap_err().to_string(), "expected kit.reshape, got kit.scale");
}

#[test]
fn what_was_saved_under_old_names_loads() {
    let saved = json!({"op": "kit.times", "version": 2, "attrs": {"gain": {"float": 5}}});
    assert_eq!(serde_json::from_value::<Scale>(saved).unwrap().factor(), 5.0);
}
