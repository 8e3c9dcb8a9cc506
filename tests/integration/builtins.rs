//! Holds the compiler's table of built-ins against the runtime and the manual.

use std::{fmt::Write, sync::Arc};

use opspec::{
    Graph, Subgraph, Tensor, Value,
    dialects::onnx::{Add, Less, ReduceMax},
};
use opspec_compiler::rules::BUILTINS;

use crate::generated::assert_current;

opspec::dialect!("./specs/builtins");

/// Two specs have a constraint for each built-in, so applying them runs them all.
#[test]
fn a_spec_has_the_example_of_each_builtin() {
    for (spec, on_tensors) in [("every_builtin", false), ("on_tensors", true)] {
        let mut checks = String::new();
        for builtin in BUILTINS.iter().filter(|b| b.signature().contains("tensor") == on_tensors) {
            writeln!(checks, "  - check: {:?}", builtin.example).unwrap();
        }
        let path = format!("tests/integration/specs/builtins/{spec}.yaml");
        assert_current(&path, "constraints:\n", &checks);
    }
}

/// A graph of `count` inputs that gives the sum of those at `terms`, where `outputs` has `None`,
/// and otherwise an input.
fn adding(count: usize, terms: [usize; 2], outputs: &[Option<usize>]) -> Arc<dyn Subgraph> {
    let (mut graph, any) = (Graph::new(), "?[*]".parse::<Value>().unwrap());
    let inputs: Vec<_> = (0..count).map(|_| graph.input("x", any.clone()).unwrap()).collect();
    let sum = graph.add(Add::builder().build().unwrap(), terms.map(|at| inputs[at])).unwrap();
    outputs.iter().for_each(|at| graph.output(at.map_or(sum, |at| inputs[at])).unwrap());
    Arc::new(graph)
}

/// A graph of two inputs that tells whether all of the first is below 20.
fn small() -> Arc<dyn Subgraph> {
    let (mut graph, any) = (Graph::new(), "?[*]".parse::<Value>().unwrap());
    let [x, _] = ["x", "y"].map(|name| graph.input(name, any.clone()).unwrap());
    let most = graph.add(ReduceMax::builder().build().unwrap(), [x]).unwrap();
    let limit = graph.constant(Tensor::scalar(20_i64));
    let verdict = graph.add(Less::builder().build().unwrap(), [most, limit]).unwrap();
    graph.output(verdict).unwrap();
    Arc::new(graph)
}

#[test]
fn a_loop_goes_on_while_its_test_holds() {
    let op = WhileLoop::builder().body(adding(2, [0, 1], &[None, Some(1)])).test(small());
    let op = opspec::AnyOp::from(op.build().unwrap());
    for (start, end) in [(2, 23_i64), (20, 20)] {
        let [x, step] = [start, 7_i64].map(|first| Tensor::vector(vec![first]));
        let results = op.run(opspec::Operands::new().with([&x, &step])).unwrap();
        assert_eq!(results, [Tensor::vector(vec![end]), step]);
    }
    let x: Value = "i64[n]".parse().unwrap();
    let inferred = op.infer(opspec::Operands::new().with([&x, &x])).unwrap();
    assert_eq!(inferred.outputs()[0].to_string(), "i64[n]");
}

#[test]
fn no_example_on_tensors_is_left_undecided() {
    let (add, double) = (adding(2, [0, 1], &[None, None]), adding(3, [2, 2], &[Some(1), None]));
    let op = OnTensors::builder().add(add).double(double).small(small()).build().unwrap();
    let x = Value::from(Tensor::new(&[2, 3], vec![1_i64, 2, 3, 4, 5, 6]).unwrap());
    assert_eq!(op.validate(OnTensorsInputs::new(&x)), Ok(vec![]));
}

#[test]
fn no_example_is_left_undecided() {
    let op = EveryBuiltin::builder().build().unwrap();
    assert_eq!(op.validate(EveryBuiltinInputs::new()), Ok(vec![]));
}

#[test]
fn the_manual_lists_each_builtin() {
    let mut rows = String::new();
    for builtin in BUILTINS {
        let [signature, example] =
            [&builtin.signature(), builtin.example].map(|code| code.replace('|', "\\|"));
        writeln!(rows, "| `{signature}` | {} | `{example}` |", builtin.doc).unwrap();
    }
    assert_current("docs/rules.md", "| built-in | gives | example |\n|---|---|---|\n", &rows);
}
