//! Maps that a prepared graph runs as one loop.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::*;

/// Large enough for a chain, with a last chunk that is not full. The others broadcast to the first.
const SHAPES: [&[usize]; 4] = [&[3, 330, 67], &[330, 67], &[3, 1, 67], &[]];
const UNARY: [&str; 6] = ["Relu", "Tanh", "Neg", "LeakyRelu", "Identity", "Softmax"];
const BINARY: [&str; 5] = ["Add", "Sub", "Mul", "Max", "PRelu"];

fn wave(shape: &[usize]) -> Tensor {
    let count = shape.iter().product();
    Tensor::new(shape, (0..count).map(|at: usize| (at * 7 % 23) as f32 / 8.0 - 1.0).collect())
        .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_chain_gives_what_its_ops_give_one_by_one(steps in vec((0..11_usize, 0..4_usize, 0..12_usize), 2..12)) {
        let (mut graph, inputs) = (Graph::new(), SHAPES.map(wave));
        let mut values = Vec::new();
        for (tensor, name) in inputs.iter().zip(["a", "b", "c", "d"]).rev() {
            values.push(graph.input(name, TensorType::from(tensor)).unwrap());
        }
        for (choice, back, other) in steps {
            // Most steps read the one before, and some share a value or start on a smaller one.
            let first = values[values.len() - 1 - back.saturating_sub(2) * 2];
            let added = match UNARY.get(choice) {
                Some(name) => graph.add(op(&format!("onnx.{name}")), [first]),
                None => {
                    let name = BINARY[choice - UNARY.len()];
                    let (op, pair) = (op(&format!("onnx.{name}")), [first, values[other % values.len()]]);
                    match name {
                        "Max" => graph.add(op, opspec::Operands::new().with(pair)),
                        _ => graph.add(op, pair),
                    }
                }
            };
            values.extend(added);
        }
        graph.output(values[values.len() - 1]).unwrap();
        let inputs = Vec::from_iter(inputs.into_iter().rev());
        let expected = graph.run(&inputs).unwrap();
        prop_assert!(graph.prepare(&[]).unwrap().run(&inputs).unwrap() == expected);
    }
}
