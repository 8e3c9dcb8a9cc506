//! Lowers a graph from `loco` to `tfl`, by the rule in `op-specs/loco/tensor_transpose.yaml`.

use opspec::{
    Graph, Result, Tensor, TensorType,
    dialects::loco::{TensorTranspose, TensorTransposeInputs},
};

fn main() -> Result<()> {
    let mut graph = Graph::new();
    let images = graph.input("images", "f32[batch,2,3]".parse::<TensorType>()?)?;
    let transpose = TensorTranspose::builder().perm([0, 2, 1]).build()?;
    let swapped = graph.add(transpose, TensorTransposeInputs::new(images))?;
    graph.set_name(swapped, "swapped");
    graph.output(swapped)?;

    let inputs = [Tensor::new(&[1, 2, 3], vec![1.0_f32, 2.0, 3.0, 4.0, 5.0, 6.0])?];
    let before = graph.run(&inputs)?;
    println!("Before:\n{graph}gives {:?}\n", before[0]);

    let report = graph.lower("tfl")?;
    let after = graph.run(&inputs)?;
    println!("After:\n{graph}gives {:?}\n", after[0]);

    assert!(report.left().is_empty());
    assert_eq!(before, after);
    println!("The results are equal.");
    Ok(())
}

#[test]
fn the_results_are_equal() -> Result<()> {
    main()
}
