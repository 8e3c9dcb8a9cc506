//! Properties of random graphs.

use opspec::Dim;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::*;

/// A graph in which every value is an output, and inputs on which it runs.
struct Sample {
    graph: Graph,
    inputs: Vec<Tensor>,
    symbols: Vec<(String, i64)>,
    /// Each value, with the tensor that it has for those inputs.
    values: Vec<(ValueId, Tensor)>,
}

impl Sample {
    /// Each dim is a size, and how much of it the graph is told.
    fn source(&mut self, dims: &[(usize, u8)], is_constant: bool) {
        let tensor = counting(&dims.iter().map(|&(size, _)| size).collect::<Vec<_>>());
        if is_constant {
            return self.values.push((self.graph.constant(tensor.clone()), tensor));
        }
        let told = dims.iter().map(|&(size, told)| match told {
            0 => "?".into(),
            1 => format!("{}..={}", size.saturating_sub(1), size + 2),
            2 | 3 => {
                self.symbols.push((format!("s{size}_{told}"), size as i64));
                format!("s{size}_{told}")
            }
            _ => size.to_string(),
        });
        let told = ty(&format!("f32[{}]", told.collect::<Vec<_>>().join(",")));
        let id = self.graph.input(&format!("x{}", self.inputs.len()), told).unwrap();
        self.inputs.push(tensor.clone());
        self.values.push((id, tensor));
    }

    /// Adds a node if it runs on the sample's inputs; inference must then accept it too.
    fn node(&mut self, kind: u8, first: usize, second: usize) {
        let [a, b] = [first, second].map(|pick| self.values[pick % self.values.len()].clone());
        let rank = a.1.rank();
        let mut perm: Vec<_> = (0..rank as i64).collect();
        perm.rotate_left(second % rank.max(1));
        perm[..rank.min(first % 3)].reverse();
        let mut constant = |tensor: Tensor| (self.graph.constant(tensor.clone()), tensor);
        let (op, operands) = match kind {
            0 => (transpose(&perm), vec![a]),
            1 => (op("mindspore.transpose"), vec![a, constant(Tensor::vector(perm))]),
            2 => (
                op("openvino.unsqueeze"),
                vec![a, constant(Tensor::scalar((second % (rank + 1)) as i64))],
            ),
            3 | 4 => (
                op("mil.pixel_unshuffle"),
                vec![a, constant(Tensor::scalar(1 + second as u32 % 2))],
            ),
            5 => (op("kit.dims"), vec![a]),
            6 | 7 => (op("kit.add"), vec![a, b]),
            8 | 9 => (op("tfl.reshape"), vec![a, b]),
            10 => (op("tfl.reshape"), vec![a, constant(Tensor::vector(vec![-1_i32]))]),
            11 => (op("high.double_plus"), vec![a]),
            _ => (op("high.flip"), vec![a]),
        };
        let tensors: opspec::Operands<_> = operands.iter().map(|(_, tensor)| tensor).collect();
        if let Ok(mut results) = op.run(tensors) {
            let ids: opspec::Operands<_> = operands.iter().map(|&(id, _)| id).collect();
            let id =
                self.graph.add(op, ids).unwrap_or_else(|error| panic!("{}{error}", self.graph));
            self.values.push((id, results.remove(0)));
        }
    }

    fn expected(&self) -> Vec<Tensor> {
        self.values.iter().map(|(_, tensor)| tensor.clone()).collect()
    }
}

impl std::fmt::Debug for Sample {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{:?}", self.graph, self.inputs)
    }
}

fn samples() -> impl Strategy<Value = Sample> {
    let size = prop_oneof![1 => Just(0_usize), 9 => 1_usize..5];
    let dims = prop::collection::vec((size, 0_u8..9), 0..5);
    let sources = prop::collection::vec((dims, prop::bool::weighted(0.3)), 1..4);
    let nodes = prop::collection::vec((0_u8..13, 0_usize..1000, 0_usize..1000), 1..24);
    (sources, nodes).prop_map(|(sources, nodes)| {
        let (graph, inputs, symbols, values) = Default::default();
        let mut sample = Sample { graph, inputs, symbols, values };
        sources.iter().for_each(|(dims, is_constant)| sample.source(dims, *is_constant));
        nodes.into_iter().for_each(|(kind, first, second)| sample.node(kind, first, second));
        sample.values.iter().for_each(|&(id, _)| sample.graph.output(id).unwrap());
        sample
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn inferred_types_admit_the_observed_ones(sample in samples()) {
        let size_of = |name: &str| sample.symbols.iter().find(|(known, _)| known == name).map(|&(_, size)| size);
        let admits = |dim: &Dim, actual: i64| {
            let (low, high) = dim.bounds();
            (low..=high).contains(&actual) && dim.evaluate(&size_of).is_none_or(|size| size == actual)
        };
        for made in sample.graph.assumptions() {
            prop_assert_ne!(made.assumption().holds(&size_of), Some(false), "{}", made);
        }
        for (id, tensor) in &sample.values {
            let inferred = sample.graph.value(*id);
            prop_assert!(inferred.ty().admits(&tensor.into()), "{} is {:?}", inferred, tensor);
            let dims = inferred.ty().shape().dims().unwrap_or_default();
            prop_assert!(dims.iter().zip(tensor.shape()).all(|(dim, &size)| admits(dim, size as i64)));
            for (element, &actual) in inferred.elements().iter().flatten().zip(tensor.as_slice::<i32>().unwrap_or_default()) {
                prop_assert!(admits(element, actual.into()), "{} is {:?}", inferred, tensor);
            }
        }
    }

    #[test]
    fn folding_and_lowering_keep_the_results(sample in samples(), folds_first in any::<bool>()) {
        let mut graph = sample.graph.clone();
        prop_assert_eq!(graph.run(&sample.inputs)?, sample.expected());
        for folds in [folds_first, !folds_first] {
            if folds { graph.fold().map(drop)? } else { graph.lower("tfl").map(drop)? }
            prop_assert_eq!(graph.run(&sample.inputs)?, sample.expected(), "{}", graph);
        }
        prop_assert!(!op_names(&graph).contains(&"loco.tensor_transpose"), "{}", graph);
    }
}
