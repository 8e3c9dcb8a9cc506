//! Bodies that choose, repeat and measure. The examples of their specs show how they run.

use opspec::{AnyOp, Graph, NewNode, Tensor, TensorType, Value};

opspec::dialect!("./specs/bodies");

fn graph_of(op: AnyOp, ty: &str) -> Graph {
    let mut graph = Graph::new();
    let x = graph.input("x", ty.parse::<TensorType>().unwrap()).unwrap();
    let node = graph.add_node(NewNode::new(op, [x])).unwrap();
    for output in graph.node(node).unwrap().outputs().to_vec() {
        graph.output(output).unwrap();
    }
    graph
}

#[test]
fn constants_of_dynamic_dims_are_lowered_to_shape_computations() {
    let builder = |name| registry().builder(name).unwrap();
    let heads = builder("bodies.heads").attribute("heads", 2_i64).build().unwrap();
    let measures = builder("bodies.measures").with_outputs(2).build().unwrap();
    let cases: [(_, &[_], &[&[usize]]); 2] = [
        (heads, &["f32[b,s,h]", "f32[?,s+1,4]", "f32[*]"], &[&[2, 3, 4], &[0, 1, 4]]),
        (measures, &["f32[m,n]", "f32[?,?]", "f32[2*k+2,n]"], &[&[2, 3], &[10, 4], &[4, 0]]),
    ];
    for (op, types, shapes) in cases {
        for ty in types {
            let original = graph_of(op.clone(), ty);
            let mut lowered = original.clone();
            let report = lowered.lower("onnx").unwrap();
            assert!(report.left().is_empty(), "{ty}: {:?}", report.left());
            for shape in shapes {
                let elements = (0..shape.iter().product::<usize>()).map(|n| n as f32).collect();
                let x = [Tensor::new(shape, elements).unwrap()];
                assert_eq!(lowered.run(&x).unwrap(), original.run(&x).unwrap(), "{ty}");
            }
        }
    }
}

#[test]
fn an_op_that_infers_by_its_body_has_the_constraints_of_its_steps() {
    let dense = Dense::builder().build().unwrap();
    let validate = |x: &str| {
        let [x, weight] = [x, "f32[4,8]"].map(|ty| ty.parse::<Value>().unwrap());
        AnyOp::validate(&dense, [&x, &weight])
    };
    assert_eq!(validate("f32[n,k]").unwrap()[0].to_string(), "k == 4");
    let message = validate("f32[n,3]").unwrap_err().to_string();
    assert!(message.contains("bodies.dense") && message.contains("onnx.MatMul"), "{message}");
}

#[test]
fn an_output_that_the_body_leaves_out_cannot_be_asked_for() {
    let extend = registry().builder("bodies.extend").unwrap().with_outputs(2).build().unwrap();
    let error = extend.run([&Tensor::vector(vec![1.0_f32])]).unwrap_err();
    assert_eq!(error.message(), "the body gives no `kept` for these arguments");
}

#[test]
fn the_manual_shows_a_spec_that_is_tested() {
    let lines = |text: &str| text.replace("\r\n", "\n");
    let spec = lines(include_str!("specs/bodies/dense.yaml"));
    let shown = spec.split("examples:").next().unwrap();
    assert!(lines(include_str!("../../docs/bodies.md")).contains(shown));
}
