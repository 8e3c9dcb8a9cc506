//! A small runtime with its own tensor type, graph and two kernels, whose ops come from specs.
//! `docs/host.md` walks through it.

use std::collections::HashMap;

use host::{Backend, Device, NewTensor, Op, ReluLets, TensorRef, WindowSumLets};
use opspec::{DType, Operands, Outputs, Result};
use serde::{Deserialize, Serialize};

opspec::dialect!("./op-specs");

#[derive(Debug, PartialEq)]
struct Array {
    shape: Vec<usize>,
    data: Vec<f32>,
}

struct Cpu;

impl Device for Cpu {
    type Tensor = Array;

    fn type_of<'t>(&self, array: &'t Array) -> (DType, &'t [usize]) {
        (DType::F32, &array.shape)
    }

    fn read<'t>(&mut self, array: &'t Array) -> Result<TensorRef<'t>> {
        TensorRef::new(&array.shape, &array.data)
    }

    fn create(&mut self, new: NewTensor<'_>) -> Result<Array> {
        Ok(Array { shape: new.shape().to_vec(), data: new.into_vec()? })
    }
}

impl Backend for Cpu {
    fn relu(
        &mut self,
        _: &Relu,
        inputs: ReluInputs<&Array>,
        _: ReluLets,
        outputs: &Outputs,
    ) -> Result<Vec<Array>> {
        let data = inputs.x.data.iter().map(|&x| if x < 0.0 { 0.0 } else { x }).collect();
        Ok(vec![Array { shape: outputs.shape(0)?.to_vec(), data }])
    }

    fn window_sum(
        &mut self,
        op: &WindowSum,
        inputs: WindowSumInputs<&Array>,
        lets: WindowSumLets,
        outputs: &Outputs,
    ) -> Result<Vec<Array>> {
        let (n, before, window) = (lets.n as usize, lets.before as usize, op.window() as usize);
        let mut data = Vec::with_capacity(inputs.x.data.len());
        for row in inputs.x.data.chunks(n) {
            let around = |i: usize| &row[i.saturating_sub(before)..n.min(i + window - before)];
            data.extend((0..n).map(|i| around(i).iter().sum::<f32>()));
        }
        Ok(vec![Array { shape: outputs.shape(0)?.to_vec(), data }])
    }
}

/// Value 0 is the input, and node `i` gives value `i + 1`.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Graph {
    nodes: Vec<(Op, Operands<usize>)>,
    output: usize,
}

impl Graph {
    fn add(&mut self, op: impl Into<Op>, inputs: impl Into<Operands<usize>>) -> usize {
        self.nodes.push((op.into(), inputs.into()));
        self.nodes.len()
    }

    fn without_duplicates(&self) -> Self {
        let (mut graph, mut seen, mut renamed) = (Self::default(), HashMap::new(), vec![0]);
        for (op, inputs) in &self.nodes {
            let mut inputs = inputs.map(|&value| renamed[value]);
            if op.version_def().is_commutative() {
                inputs.members_mut()[..2].sort_unstable();
            }
            let key = (op.clone(), inputs.clone());
            renamed.push(*seen.entry(key).or_insert_with(|| graph.add(op.clone(), inputs)));
        }
        Self { output: renamed[self.output], ..graph }
    }

    fn run(&self, input: Array) -> Result<Array> {
        let mut values = vec![input];
        for (op, inputs) in &self.nodes {
            let outputs = op.run_on(&mut Cpu, inputs.map(|&value| &values[value]))?;
            values.extend(outputs);
        }
        Ok(values.swap_remove(self.output))
    }
}

/// A pass: how far from an element the graph can reach. A new op is a compile error here.
fn reach(graph: &Graph) -> i64 {
    let of_node = |(op, _): &(Op, _)| match op {
        Op::WindowSum(sum) => sum.window() / 2,
        Op::Add(_) | Op::Relu(_) => 0,
    };
    graph.nodes.iter().map(of_node).sum()
}

fn model() -> Result<Graph> {
    let (mut graph, add) = (Graph::default(), Add::builder().build()?);
    let positive = graph.add(Relu::builder().build()?, ReluInputs::new(0));
    let sums = graph.add(WindowSum::builder().window(3).build()?, WindowSumInputs::new(0));
    let left = graph.add(add.clone(), AddInputs::new(positive, sums));
    let right = graph.add(add.clone(), AddInputs::new(sums, positive));
    graph.output = graph.add(add, AddInputs::new(left, right));
    Ok(graph)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let written = model()?;
    let graph = written.without_duplicates();
    let (before, after) = (written.nodes.len(), graph.nodes.len());
    println!("{before} nodes, {after} once merged, with a reach of {}", reach(&graph));

    let saved = serde_json::to_string(&graph)?;
    let graph: Graph = serde_json::from_str(&saved)?;
    println!("{saved}");

    println!("{:?}", graph.run(Array { shape: vec![4], data: vec![1.0, -2.0, 3.0, 4.0] })?);
    host::conformance(&mut Cpu).assert_passed();
    Ok(())
}

#[cfg(test)]
mod tests;
