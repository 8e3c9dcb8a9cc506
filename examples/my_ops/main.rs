//! A dialect of one's own: `scale_shift` is YAML alone, `moving_average` has a kernel in Rust, and
//! `relayout` has its shape logic in Rust too. `cargo test --example my_ops` runs their examples.

use opspec::{Dim, Error, Outputs, Result, Shape, Tensor, TensorType, Value, kernels::permute};

opspec::dialect!("./op-specs");

impl MovingAverageKernel for MovingAverage {
    fn compute(
        &self,
        inputs: MovingAverageInputs<&Tensor>,
        lets: MovingAverageLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let window = self.window() as usize;
        let rows = inputs.x.as_slice::<f32>()?.chunks(lets.n as usize);
        let means = rows
            .flat_map(|row| row.windows(window))
            .map(|run| run.iter().sum::<f32>() / window as f32);
        Ok(vec![Tensor::new(outputs.shape(0)?, means.collect())?])
    }
}

impl Relayout {
    /// For each letter of `target`, its place in `source`.
    fn axes(&self) -> Result<Vec<usize>> {
        let (source, target) = (self.source(), self.target());
        let axes: Vec<_> =
            target.chars().filter_map(|letter| source.chars().position(|c| c == letter)).collect();
        let is_complete = (0..source.chars().count()).all(|axis| axes.contains(&axis));
        if !is_complete || target.len() != source.len() {
            return Err(Error::invalid(format!("{target} does not reorder {source}")));
        }
        Ok(axes)
    }
}

impl RelayoutInfer for Relayout {
    fn infer_outputs(&self, inputs: RelayoutInputs<&Value>) -> Result<Vec<Value>> {
        let (ty, axes) = (inputs.x.ty(), self.axes()?);
        let unknown = vec![Dim::unknown(); axes.len()];
        let dims = ty.shape().dims().unwrap_or(&unknown);
        if dims.len() != axes.len() {
            return Err(Error::invalid(format!(
                "{} does not name {} axes",
                self.source(),
                dims.len()
            )));
        }
        let shape = Shape::new(axes.iter().map(|&axis| dims[axis]));
        Ok(vec![TensorType::new(ty.dtype(), shape).into()])
    }
}

impl RelayoutKernel for Relayout {
    fn compute(
        &self,
        inputs: RelayoutInputs<&Tensor>,
        _: RelayoutLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![permute(inputs.x, &self.axes()?)?])
    }
}

fn main() -> Result<()> {
    let smooth = MovingAverage::builder().window(3).build()?;
    let inferred = smooth.infer(MovingAverageInputs::new(&"f32[batch,steps]".parse()?))?;
    println!("{} gives {} if {}", *smooth, inferred.outputs()[0], inferred.assumptions()[0]);

    let signal = Tensor::vector(vec![1.0_f32, 2.0, 6.0, 4.0]);
    println!("on {signal:?} it gives {:?}", smooth.run(MovingAverageInputs::new(&signal))?[0]);

    let relayout = registry()
        .builder("my.relayout")?
        .attribute("source", "NCHW")
        .attribute("target", "NHWC")
        .build()?;
    println!("{relayout} gives {}", relayout.infer([&"u8[n,3,h,w]".parse()?])?.outputs()[0]);
    Ok(())
}
