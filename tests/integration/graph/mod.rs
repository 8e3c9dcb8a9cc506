//! Graphs, on the built-in ops and on specs that are written for these tests.

mod building;
#[cfg(feature = "onnx")]
mod chains;
mod folding;
mod inference;
mod lowering;
mod random;
mod running;
#[cfg(feature = "tracing")]
mod spans;

use opspec::{
    AnyOp, Attr, Graph, NewNode, Outputs, Result, Tensor, TensorType, Value, ValueId, dialects,
};

opspec::dialect!("./../specs/graph");

impl kit::Choose {
    fn taken(&self, condition: &Tensor) -> Result<&dyn opspec::Subgraph> {
        Ok(if condition.as_slice::<bool>()?[0] { self.yes() } else { self.otherwise() })
    }
}

impl kit::ChooseInfer for kit::Choose {
    fn infer_outputs(&self, inputs: kit::ChooseInputs<&Value>) -> Result<Vec<Value>> {
        if let Some(condition) = inputs.condition.tensor()? {
            return self.taken(condition)?.infer(&[]);
        }
        let (yes, otherwise) = (self.yes().infer(&[])?, self.otherwise().infer(&[])?);
        let same = yes[0].ty() == otherwise[0].ty();
        Ok(vec![if same { yes[0].ty().clone() } else { ty("f32[*]") }.into()])
    }
}

impl kit::ChooseKernel for kit::Choose {
    fn compute(
        &self,
        inputs: kit::ChooseInputs<&Tensor>,
        _: kit::ChooseLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        self.taken(inputs.condition)?.run(&[])
    }
}

fn ty(text: &str) -> TensorType {
    text.parse().unwrap()
}

fn op_with(name: &str, attrs: impl IntoIterator<Item = (&'static str, Attr)>) -> AnyOp {
    let builder = registry().merge(dialects::registry()).unwrap().builder(name).unwrap();
    attrs
        .into_iter()
        .fold(builder, |all, (name, value)| all.attribute(name, value))
        .build()
        .unwrap()
}

fn op(name: &str) -> AnyOp {
    op_with(name, [])
}

fn at_most(limit: i64) -> AnyOp {
    op_with("kit.at_most", [("limit", limit.into())])
}

fn transpose(perm: &[i64]) -> AnyOp {
    op_with("loco.tensor_transpose", [("perm", perm.to_vec().into())])
}

/// A graph with these inputs, named `x0`, `x1` and so on.
fn with_inputs<const N: usize>(types: [&str; N]) -> (Graph, [ValueId; N]) {
    let mut graph = Graph::new();
    let inputs = std::array::from_fn(|i| graph.input(&format!("x{i}"), ty(types[i])).unwrap());
    (graph, inputs)
}

/// Adds a node, and returns its first output.
fn add(graph: &mut Graph, node: NewNode) -> ValueId {
    let id = graph.add_node(node).unwrap();
    graph.node(id).unwrap().outputs()[0]
}

/// A tensor that counts up from 0.
fn counting(shape: &[usize]) -> Tensor {
    Tensor::new(shape, (0..shape.iter().product()).map(|i: usize| i as f32).collect()).unwrap()
}

fn op_names(graph: &Graph) -> Vec<&str> {
    graph.nodes().map(|node| node.op_name()).collect()
}

fn texts(all: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    all.into_iter().map(|each| each.to_string()).collect()
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    const NODES: usize = 100_000;
    let work = || {
        let (mut graph, [x]) = with_inputs(["f32[n]"]);
        let keep = op("high.keep");
        let start = graph.constant(Tensor::scalar(3.0_f32));
        let end = (0..NODES).fold(start, |last, _| graph.add(keep.clone(), [last]).unwrap());
        let sum = graph.add(op("kit.add"), [x, end]).unwrap();
        graph.output(sum).unwrap();
        assert_eq!(graph.ty(sum), ty("f32[n]"));
        drop(graph.clone());
        assert_eq!(graph.fold().unwrap().folded().len(), NODES);
        assert_eq!(graph.run(&[counting(&[2])]).unwrap(), [Tensor::vector(vec![3.0_f32, 4.0])]);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
