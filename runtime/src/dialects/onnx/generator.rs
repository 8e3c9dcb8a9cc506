//! Kernels of the ops that make new tensors.

use super::*;
use crate::{
    Error, Outputs, Result, Tensor, Value,
    kernels::index::{self, Random},
};

/// The elements of a tensor attribute, if it is set.
fn held(attribute: Option<&Value>) -> Result<Option<&Tensor>> {
    let unknown = |value| Error::unsupported(format!("the elements of {value} are not known"));
    attribute.map(|value| value.tensor()?.ok_or_else(|| unknown(value))).transpose()
}

impl ConstantOfShapeKernel for ConstantOfShape {
    fn compute(
        &self,
        _: ConstantOfShapeInputs<&Tensor>,
        _: ConstantOfShapeLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let zero = Tensor::scalar(0.0_f32);
        Ok(vec![index::filled(held(self.value())?.unwrap_or(&zero), outputs.shape(0)?)?])
    }
}

impl RandomUniformKernel for RandomUniform {
    fn compute(
        &self,
        _: RandomUniformInputs,
        _: RandomUniformLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let random = Random::new(self.seed());
        Ok(vec![random.uniform(outputs.dtype(0)?, outputs.shape(0)?, self.low(), self.high())?])
    }
}

impl RandomNormalKernel for RandomNormal {
    fn compute(
        &self,
        _: RandomNormalInputs,
        _: RandomNormalLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let random = Random::new(self.seed());
        Ok(vec![random.normal(outputs.dtype(0)?, outputs.shape(0)?, self.mean(), self.scale())?])
    }
}

impl BernoulliKernel for Bernoulli {
    fn compute(
        &self,
        inputs: BernoulliInputs<&Tensor>,
        _: BernoulliLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![Random::new(self.seed()).bernoulli(outputs.dtype(0)?, inputs.input)?])
    }
}

impl MultinomialKernel for Multinomial {
    fn compute(
        &self,
        inputs: MultinomialInputs<&Tensor>,
        _: MultinomialLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![Random::new(self.seed()).multinomial(
            outputs.dtype(0)?,
            inputs.input,
            outputs.shape(0)?[1],
        )?])
    }
}
