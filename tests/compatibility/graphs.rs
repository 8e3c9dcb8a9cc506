//! Building, editing, folding, lowering and running a graph.

use opspec::{Graph, NewNode, Result, Source, Tensor, TensorType};

use crate::frozen::*;

fn ty(text: &str) -> Result<TensorType> {
    text.parse()
}

#[test]
fn a_graph_folds_lowers_and_runs() -> Result<()> {
    let mut graph = Graph::new();
    let x = graph.input("x", ty("f32[m,2]")?)?;
    let three = graph.constant(Tensor::scalar(3.0_f32));
    let nine = graph.add(Square::builder().version(4).build()?, [three])?;
    let sum = graph.add(Blend::builder().build()?, BlendInputs::new([x, nine]))?;
    let y = graph.add(Swap::builder().build()?, SwapInputs::new(sum))?;
    graph.output(y)?;
    assert_eq!(graph.ty(y), ty("f32[2,m]")?);

    assert_eq!(graph.fold()?.folded()[0].op_name(), "frozen.square");
    assert_eq!(graph.source(nine), Source::Constant);
    let lowering = graph.lower("tfl")?;
    assert_eq!(lowering.lowered().len(), 1);
    assert_eq!(lowering.ops_without_rule().collect::<Vec<_>>(), ["frozen.blend"]);
    assert!(graph.to_dot().starts_with("digraph"));

    let mut ran = Vec::new();
    let input = Tensor::new(&[1, 2], vec![1.0_f32, 2.0])?;
    let outputs = graph.run_with(&[input], |at| ran.push(at.node.op_name().to_owned()))?;
    assert_eq!(ran, ["frozen.blend", "tfl.transpose"]);
    assert_eq!(outputs, [Tensor::new(&[2, 1], vec![10.0_f32, 11.0])?]);
    Ok(())
}

#[test]
fn a_graph_is_edited_and_explains_itself() -> Result<()> {
    let mut graph = Graph::new();
    let x = graph.input("x", ty("f32[t]")?)?;
    let mystery = graph.add_node(NewNode::opaque("my.op", [x], 1).named("mystery"))?;
    let unknown = graph.node(mystery).expect("it was just added").outputs()[0];
    let y = graph.add(WindowSum::builder().window(2).build()?, [unknown])?;
    graph.set_name(y, "y");
    graph.output(y)?;
    assert_eq!(graph.why(y).and_then(|why| why.node()), Some(mystery));

    graph.replace_uses([(unknown, x)])?;
    assert_eq!(graph.remove_dead()?[0].name(), Some("mystery"));
    assert_eq!((graph.find("y"), graph.ty(y)), (Some(y), ty("f32[t-1]")?));
    let precondition = graph.preconditions()[0];
    assert_eq!(graph.source(y), Source::Node(precondition.node()));
    assert_eq!(precondition.assumption().holds(&|_| Some(1)), Some(false));
    graph.check_runnable()
}
