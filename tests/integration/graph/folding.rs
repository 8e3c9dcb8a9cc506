//! Constant folding.

use std::sync::atomic::{AtomicUsize, Ordering};

use opspec::Source;

use super::*;

#[test]
fn constants_and_static_shapes_fold() {
    let (mut graph, [x, fixed]) = with_inputs(["f32[n]", "f32[2,3]"]);
    let large = graph.constant(counting(&[50, 40]));
    let moved = graph.add(transpose(&[1, 0]), [large]).unwrap();
    let scaled = graph.add(op("kit.scale"), [fixed]).unwrap();
    let shapes = [scaled, x].map(|of| graph.add(op("kit.dims"), [of]).unwrap());
    [moved, shapes[0], shapes[1]].into_iter().for_each(|value| graph.output(value).unwrap());
    let inputs = [counting(&[4]), counting(&[2, 3])];
    let before = graph.run(&inputs).unwrap();

    let report = graph.fold().unwrap();
    assert_eq!(
        texts(report.folded().iter().map(|node| node.op_name())),
        ["loco.tensor_transpose", "kit.dims"]
    );
    assert_eq!(texts(report.dead().iter().map(|node| node.op_name())), ["kit.scale"]);
    assert_eq!(op_names(&graph), ["kit.dims"]);
    assert_eq!(
        [large, moved].map(|value| graph.source(value)),
        [Source::Removed, Source::Constant]
    );
    assert_eq!(graph.run(&inputs).unwrap(), before);
}

#[test]
fn a_view_shares_its_constant_and_leaves_it_as_it_was() {
    let (mut graph, weights) = (Graph::new(), counting(&[5000]));
    let (data, axis) = (graph.constant(weights.clone()), graph.constant(Tensor::scalar(0_i64)));
    let view = graph.add(op("openvino.unsqueeze"), [data, axis]).unwrap();
    [data, view].into_iter().for_each(|value| graph.output(value).unwrap());
    graph.fold().unwrap();
    assert_eq!(graph.nodes().len(), 0);
    let results = graph.run(&[]).unwrap();
    assert_eq!((results[0].shape(), results[1].shape()), (&[5000][..], &[1, 5000][..]));
    assert!(results.iter().all(|result| result.shares_buffer(&weights)));
}

#[test]
fn a_deferred_constant_is_loaded_only_when_it_is_read() {
    static LOADS: AtomicUsize = AtomicUsize::new(0);
    let (mut graph, [x]) = with_inputs(["f32[5000]"]);
    let weights = graph.constant(Value::deferred(ty("f32[5000]"), || {
        LOADS.fetch_add(1, Ordering::Relaxed);
        Ok(counting(&[5000]))
    }));
    let axis = graph.constant(Tensor::scalar(0_i64));
    let view = graph.add(op("openvino.unsqueeze"), [weights, axis]).unwrap();
    let sum = graph.add(op("kit.add"), [x, view]).unwrap();
    graph.output(sum).unwrap();
    assert_eq!(graph.fold().unwrap().folded().len(), 1);
    assert_eq!(LOADS.load(Ordering::Relaxed), 0);
    graph.run(&[counting(&[5000])]).unwrap();
    assert_eq!(LOADS.load(Ordering::Relaxed), 1);
}

#[test]
fn the_cap_limits_growth_and_not_size() {
    let mut graph = Graph::new();
    let count = graph.constant(Tensor::scalar(1000_i32));
    let zeros = graph.add(op("kit.zeros"), [count]).unwrap();
    let [own, shared] = [(); 2].map(|()| graph.constant(counting(&[1000])));
    let scaled = [own, shared].map(|value| graph.add(op("kit.scale"), [value]).unwrap());
    [zeros, scaled[0], scaled[1], shared]
        .into_iter()
        .for_each(|value| graph.output(value).unwrap());
    let report = graph.fold_within(100).unwrap();
    let left: Vec<_> =
        report.too_large().iter().map(|&id| graph.node(id).unwrap().outputs()[0]).collect();
    assert_eq!(left, [zeros, scaled[1]]);
    assert_eq!(graph.source(scaled[0]), Source::Constant);
    assert_eq!(graph.fold().unwrap().folded().len(), 2);
}

#[test]
fn what_need_not_hold_is_not_folded() {
    let (mut graph, [x]) = with_inputs(["f32[n]"]);
    let presumed = graph.add(op("kit.non_empty"), [x]).unwrap();
    graph.output(presumed).unwrap();
    assert!(graph.value(presumed).is_constant());
    assert!(!graph.assumptions()[0].assumption().is_required() && graph.preconditions().is_empty());
    assert!(graph.fold().unwrap().folded().is_empty());
    assert_eq!(graph.run(&[counting(&[0])]).unwrap(), [Tensor::scalar(0_i32)]);
}

#[test]
fn a_node_that_is_valid_only_by_presumption_stays() {
    let (mut graph, [x, images]) = with_inputs(["f32[n]", "f32[1,4,2,2]"]);
    let factor = graph.add(op("kit.non_empty"), [x]).unwrap();
    let y = graph.add(op("mil.pixel_shuffle"), [images, factor]).unwrap();
    graph.output(y).unwrap();
    assert!(graph.fold().unwrap().folded().is_empty());
    assert_eq!(graph.lower("tfl").unwrap().left().len(), 2);
    assert_eq!(graph.ty(y), ty("f32[1,4,2,2]"));
}

#[test]
fn random_ops_opaque_ones_and_declarations_are_not_folded() {
    let mut graph = Graph::new();
    let constant = graph.constant(counting(&[2]));
    let random = graph.add(op("kit.noise"), [constant]).unwrap();
    let opaque = add(&mut graph, NewNode::opaque("my.op", [constant], 1));
    graph.declare(opaque, ty("f32[2]")).unwrap();
    let shape = graph.add(op("kit.dims"), [opaque]).unwrap();
    [random, shape].into_iter().for_each(|value| graph.output(value).unwrap());
    graph.fold().unwrap();
    assert_eq!(op_names(&graph), ["kit.noise", "my.op", "kit.dims"]);
    assert_eq!(graph.value(shape).to_string(), "i32[1] = [2]");
}

#[test]
fn a_failure_names_the_node_and_changes_nothing() {
    let mut graph = Graph::new();
    let lost = Value::deferred(ty("f32[5000]"), || Err(opspec::Error::invalid("the file is gone")));
    for constant in [counting(&[2]).into(), lost] {
        let constant = graph.constant(constant);
        let scaled = graph.add(op("kit.scale"), [constant]).unwrap();
        graph.output(scaled).unwrap();
    }
    let before = graph.to_string();
    let error = graph.fold().unwrap_err();
    assert_eq!((error.node(), error.message()), (Some("#1"), "the file is gone"));
    assert_eq!(graph.to_string(), before);
}
