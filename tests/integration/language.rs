//! The rule language, through the examples of specs that are written to pin it down.

use opspec::Value;

opspec::dialect!("./specs/language");

fn assumptions(op: &str, types: &[&str]) -> Vec<String> {
    let inputs: Vec<Value> = types.iter().map(|ty| ty.parse().unwrap()).collect();
    let op = registry().builder(op).unwrap().build().unwrap();
    let assumed = op.validate(inputs.iter().collect::<opspec::Operands<_>>()).unwrap();
    assumed.iter().map(ToString::to_string).collect()
}

#[test]
fn what_is_undecided_is_reported() {
    assert_eq!(assumptions("language.join", &["f32[a,1]", "f32[b,1]"]), ["a == b"]);
    assert_eq!(assumptions("language.survivor", &["f32[n]"]), ["n == 3"]);
    assert_eq!(assumptions("language.choose", &["f32[n]"]), [""; 0]);
    assert_eq!(assumptions("language.arithmetic", &[]), [""; 0]);
}

/// Its examples pass only if the macro finds what it imports.
#[cfg(feature = "onnx")]
mod importing {
    opspec::dialect!("./specs/importing");
}
