//! Inputs with defaults and with lists of values. Most of it is in the specs' examples.

use opspec::{Attr, Value};

opspec::dialect!("./specs/defaults");

#[test]
fn a_host_sees_the_defaults_in_their_element_type() {
    let op = registry().builder("defaults.scale").unwrap().build().unwrap();
    let x: Value = "f16[n]".parse().unwrap();
    let complete = op.complete_inputs([&x]).unwrap();
    let shown: Vec<_> = complete.members().iter().map(Value::to_string).collect();
    assert_eq!(shown, ["f16[n]", "f16[] = 2", "f16[] = 0"]);
}

#[test]
fn the_signature_has_the_values_and_the_default() {
    let op = registry().builder("defaults.convert").unwrap().version(1).build().unwrap();
    let to = &op.signature().inputs()[1];
    assert_eq!((to.values(), to.default_value()), (&["half", "int"][..], Some(Attr::from("half"))));
}
