//! Lowering. The examples in the specs of `high` test bodies as kernels.

use opspec::Source;

use super::*;

fn one_node(op: AnyOp, input: &str, constants: &[Tensor]) -> Graph {
    let (mut graph, [x]) = with_inputs([input]);
    let constants: Vec<_> = constants.iter().map(|tensor| graph.constant(tensor.clone())).collect();
    let inputs: opspec::Operands<_> = [x].into_iter().chain(constants).collect();
    let y = add(&mut graph, NewNode::new(op, inputs).named("node"));
    graph.set_name(y, "y");
    graph.output(y).unwrap();
    graph
}

/// Why the graph's one node is left, which must leave no trace.
fn reason_left(mut graph: Graph) -> String {
    let before = graph.to_string();
    let report = graph.lower("tfl").unwrap();
    assert_eq!(graph.to_string(), before);
    let [(_, reason)] = report.left() else { panic!("{report:?}") };
    reason.to_string()
}

#[test]
fn an_attribute_becomes_a_constant_and_the_output_keeps_its_name() {
    let mut graph = one_node(transpose(&[2, 0, 1]), "f32[n,3,?]", &[]);
    let report = graph.lower("tfl").unwrap();
    assert_eq!((report.lowered().len(), report.left().len()), (1, 0));
    insta::assert_snapshot!(graph, @r"
    input %x0: f32[n,3,?]
    const %2: i32[3] = [2, 0, 1]
    %y = tfl.transpose(a: %x0, perm: %2) -> f32[?,n,3]  # node
    output %y
    ");
}

#[test]
fn perm_lowers_from_an_attribute_or_a_tensor() {
    let by_attr = op_with("mindspore.transpose", [("perm", vec![-1_i64, 0].into())]);
    for mut graph in [
        one_node(by_attr, "f32[*]", &[]),
        one_node(op("mindspore.transpose"), "f32[m,n]", &[Tensor::vector(vec![1_u8, 0])]),
    ] {
        let before = graph.run(&[counting(&[2, 3])]).unwrap();
        graph.lower("tfl").unwrap();
        assert_eq!(op_names(&graph), ["tfl.transpose"]);
        assert!(graph.to_string().contains("i32[2] = [1, 0]"), "no axis is negative:\n{graph}");
        assert_eq!(graph.run(&[counting(&[2, 3])]).unwrap(), before);
    }
}

#[test]
fn one_op_expands_into_several() {
    let original = one_node(op("mil.pixel_unshuffle"), "f32[n,3,4,6]", &[Tensor::scalar(2_u32)]);
    let mut graph = original.clone();
    graph.lower("tfl").unwrap();
    assert_eq!(op_names(&graph), ["tfl.reshape", "tfl.transpose", "tfl.reshape"]);
    assert_eq!(graph.ty(graph.outputs()[0]), ty("f32[n,12,2,3]"));
    assert!(!graph.to_string().contains("u32"), "the factor is no longer needed:\n{graph}");
    for batch in [0, 1, 2] {
        let inputs = [counting(&[batch, 3, 4, 6])];
        assert_eq!(graph.run(&inputs).unwrap(), original.run(&inputs).unwrap());
    }
}

#[test]
fn rules_are_followed_through_other_dialects() {
    for (dialect, expected) in
        [("mid", "mid.swap"), ("loco", "loco.tensor_transpose"), ("tfl", "tfl.transpose")]
    {
        let mut graph = one_node(op("high.flip"), "f32[m,n]", &[]);
        graph.lower(dialect).unwrap();
        assert_eq!(op_names(&graph), [expected]);
    }
}

#[test]
fn a_tensor_that_is_passed_on_takes_over_every_use() {
    let mut graph = one_node(op("high.keep"), "f32[2,3]", &[]);
    let (x, kept) = (graph.find("x0").unwrap(), graph.outputs()[0]);
    let again = graph.add(op("high.keep"), [kept]).unwrap();
    let user = graph.add(op("kit.scale"), [again]).unwrap();
    let opaque = add(&mut graph, NewNode::opaque("my.op", [user], 1));
    graph.output(opaque).unwrap();
    let report = graph.lower("tfl").unwrap();
    assert_eq!(texts(report.ops_without_rule()), ["kit.scale", "my.op"]);
    assert_eq!(report.left()[0].1.to_string(), "kit.scale \"#2\": no rule lowers the op to tfl");
    assert_eq!((graph.outputs(), graph.source(kept)), (&[x, opaque][..], Source::Removed));
    assert_eq!(graph.nodes().next().unwrap().inputs().members(), [x]);
}

#[test]
fn a_node_that_its_rule_does_not_cover_is_left_whole() {
    let unshuffle = |input| one_node(op("mil.pixel_unshuffle"), input, &[Tensor::scalar(2_u32)]);
    let reasons = [
        unshuffle("f32[1,0,2,2]"),
        unshuffle("f32[1,c,2,2]"),
        unshuffle("f32[1,c:1..,2,2]"),
        unshuffle("f32[1,4294967296,2,2]"),
        one_node(op("high.half_done"), "f32[2,3,4]", &[]),
        one_node(op("high.misshapen"), "f32[m,n]", &[]),
    ];
    insta::assert_snapshot!(reasons.map(reason_left).join("\n"), @r#"
    mil.pixel_unshuffle "node": `c * h * w > 0` does not hold
    mil.pixel_unshuffle "node": `c * h * w > 0` cannot be decided
    mil.pixel_unshuffle "node": `[-1, c, h / f, f, w / f, f]` is not static
    mil.pixel_unshuffle "node": i64[6] = [-1, 4294967296, 1, 2, 1, 2] does not fit in i32
    high.half_done "node": tfl.transpose "node": perm must have 3 axes, got 2
      a: f32[2,3,4], perm: i32[2] = [0, 1]
    high.misshapen "node": the rule gives f32[n,m] for an output of type f32[m,n]
    "#);
}

#[test]
fn a_faulty_rule_is_an_error_and_changes_nothing() {
    for (name, message) in [
        ("high.misshapen", "the rule gives f32[3,2] for an output of type f32[2,3]"),
        ("high.ping", "the rules cycle without reaching tfl: high.ping -> mid.pong -> high.ping"),
    ] {
        let mut graph = one_node(transpose(&[0, 1]), "f32[2,3]", &[]);
        graph.add(op(name), [graph.outputs()[0]]).unwrap();
        let before = graph.to_string();
        let error = graph.lower("tfl").unwrap_err();
        assert_eq!(error.op(), Some(name));
        assert!(error.message().ends_with(message), "{error}");
        assert_eq!(graph.to_string(), before);
    }
}

#[cfg(feature = "onnx")]
mod manual {
    use super::{counting, one_node, op_names};

    opspec::dialect!("./../specs/manual");

    #[test]
    fn the_body_in_the_manual_runs_and_lowers() {
        let spec = include_str!("../specs/manual/halve_and_flip.yaml");
        assert!(include_str!("../../../docs/spec-format.md").contains(spec));
        let mut graph = one_node(HalveAndFlip::builder().build().unwrap().into(), "f32[m,3]", &[]);
        let before = graph.run(&[counting(&[2, 3])]).unwrap();
        graph.lower("onnx").unwrap();
        assert_eq!(op_names(&graph), ["onnx.Mul", "onnx.Einsum"]);
        assert_eq!(graph.run(&[counting(&[2, 3])]).unwrap(), before);
    }
}
