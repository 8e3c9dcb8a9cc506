//! The generated dialect, with its stubs filled in.

use opspec::{Element, Outputs, Result, Tensor, TensorType, Value, with_element};

opspec::dialect!("./op-specs");

impl WindowSumKernel for WindowSum {
    fn compute(
        &self,
        inputs: WindowSumInputs<&Tensor>,
        lets: WindowSumLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let sums = with_element!(outputs.dtype(0)?, T => {
            let rows = inputs.x.as_slice::<T>()?.chunks(lets.n as usize);
            let runs = rows.flat_map(|row| row.windows(self.window() as usize));
            Tensor::build::<T>(outputs.shape(0)?, |sums| {
                for (sum, run) in sums.iter_mut().zip(runs) {
                    *sum = Element::from_f64(run.iter().map(|&x| Element::to_f64(x)).sum());
                }
                Ok(())
            })
        })?;
        Ok(vec![sums])
    }
}

impl FirstKernel for First {
    fn compute(
        &self,
        inputs: FirstInputs<&Tensor>,
        _: FirstLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![inputs.head.clone()])
    }
}

impl NoiseInfer for Noise {
    fn infer_outputs(&self, _: NoiseInputs) -> Result<Vec<Value>> {
        let written: TensorType = self.written().parse()?;
        Ok(vec![written.into()])
    }
}
