//! Traits, `meta`, `cost`, aliases and deprecation.

use opspec::{__private::check_example, Graph, Op as _, Result, Tensor, Value};

use super::kit::{self, *};

#[test]
fn traits_are_declared_or_follow_from_the_kernel() {
    let traits = |name| kit::registry().get(name).unwrap().versions()[0].traits();
    assert_eq!(traits("kit.scale"), ["elementwise", "fusable", "in_place"]);
    assert_eq!(traits("kit.log"), ["in_place", "side_effects"]);
    assert!(traits("kit.op").is_empty());
}

#[test]
#[should_panic(expected = "is not `commutative`: with its inputs swapped, output 0 differs")]
fn a_false_claim_to_commute_is_caught() {
    let example = r#"{"given": {"a": [1], "b": [3]}, "expect": [[-2]]}"#;
    check_example(Create::definition(), "the example", example);
}

#[test]
#[should_panic(expected = "is not `elementwise`: from position")]
fn a_false_claim_to_be_elementwise_is_caught() {
    let example = r#"{"given": {"x": [1, 3]}, "expect": [[1, 4]]}"#;
    check_example(Loop::definition(), "the example", example);
}

#[test]
fn an_op_with_side_effects_is_neither_folded_nor_dropped() -> Result<()> {
    let mut graph = Graph::new();
    let x = graph.constant(Tensor::scalar(1.0_f32));
    graph.add(kit::registry().builder("kit.log")?.build()?, [x])?;
    let y = graph.add(Scale::builder().build()?, [x])?;
    graph.output(y)?;
    graph.fold()?;
    assert_eq!(graph.nodes().map(|node| node.op_name()).collect::<Vec<_>>(), ["kit.log"]);
    Ok(())
}

#[test]
fn meta_and_cost_are_read_back() -> Result<()> {
    assert_eq!(Scale::definition().meta()["cuda"]["block"][0], 256);
    assert_eq!(Log::definition().meta(), serde_json::json!({}));
    let x: Value = "f32[batch,3]".parse()?;
    assert_eq!(Scale::builder().build()?.cost([&x])?, Some("3*batch".parse()?));
    assert_eq!(kit::Op::builder().build()?.cost([&x])?, None);
    Ok(())
}

#[test]
fn old_names_keep_working() -> Result<()> {
    let mut op: Scale = Times::builder().gain(3.0).style(TimesStyle::Fast).build()?;
    assert_eq!((op.factor(), op.mode()), (3.0, ScaleMode::Fast));
    op.set_gain(4.0)?;
    assert_eq!(
        op.run(TimesInputs::new(&Tensor::scalar(op.gain() as f32)))?,
        [Tensor::scalar(16.0_f32)]
    );
    let by_name = kit::registry().builder("kit.times")?.attribute("gain", 4.0);
    assert_eq!(by_name.attribute("style", "fast").build()?, op.into());
    Ok(())
}

#[test]
#[expect(deprecated, reason = "this is the warning under test")]
fn a_deprecated_op_warns_and_says_why() -> Result<()> {
    assert_eq!(Log::builder().build()?.def().deprecated(), Some("Use a profiler."));
    Ok(())
}

#[test]
#[expect(deprecated, reason = "this is the warning under test")]
fn so_does_an_attribute() -> Result<()> {
    let op = Scale::builder().tuning([1.0]).build()?;
    assert_eq!(op.signature().attrs()[2].deprecated(), Some("Nothing reads it."));
    Ok(())
}
