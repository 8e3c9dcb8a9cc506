//! Formulas that are compiled, and a tuned kernel beside one.

use opspec::{Error, Outputs, Result, Tensor};

opspec::dialect!("tests/integration/specs/formulas");

/// Covers one element type only.
impl MatMulKernel for MatMul {
    fn compute(
        &self,
        inputs: MatMulInputs<&Tensor>,
        lets: MatMulLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (Ok(a), Ok(b)) = (inputs.a.as_slice::<f32>(), inputs.b.as_slice::<f32>()) else {
            return Err(Error::unsupported("only `f32` is tuned"));
        };
        let (k, n) = (lets.k as usize, lets.n as usize);
        let y = Tensor::build(outputs.shape(0)?, |y: &mut [f32]| {
            for (at, element) in y.iter_mut().enumerate() {
                *element = (0..k).map(|p| a[at / n * k + p] * b[p * n + at % n]).sum();
            }
            Ok(())
        });
        Ok(vec![y?])
    }
}

#[test]
fn the_tuned_kernel_runs_where_it_can_and_the_formula_elsewhere() -> Result<()> {
    // In single precision the 1 is lost, and a formula sums in double.
    let (a, ones) =
        (Tensor::new(&[1, 3], vec![1e8_f32, 1.0, -1e8])?, Tensor::new(&[3, 1], vec![1_f32; 3])?);
    let op = MatMul::builder().build()?;
    assert_eq!(op.run(MatMulInputs::new(&a, &ones))?[0].as_slice::<f32>()?, [0.0]);
    let [a, ones] = [a.cast(opspec::DType::F64)?, ones.cast(opspec::DType::F64)?];
    assert_eq!(op.run(MatMulInputs::new(&a, &ones))?[0].as_slice::<f64>()?, [1.0]);
    Ok(())
}
