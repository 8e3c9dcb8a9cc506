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

impl ConstantKernel for Constant {
    fn compute(
        &self,
        _: ConstantInputs,
        _: ConstantLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        if let Some(string) = self.value_string() {
            return Ok(vec![Tensor::from_strings(&[], &[string])?]);
        } else if let Some(strings) = self.value_strings() {
            return Ok(vec![Tensor::from_strings(&[strings.len()], strings)?]);
        }
        let stored = held(self.value().or(self.sparse_value()))?.cloned();
        let tensor = stored
            .or_else(|| self.value_int().map(Tensor::scalar))
            .or_else(|| self.value_float().map(Tensor::scalar))
            .or_else(|| self.value_ints().map(|ints| Tensor::vector(ints.to_vec())))
            .or_else(|| self.value_floats().map(|floats| Tensor::vector(floats.to_vec())))
            .ok_or_else(|| Error::invalid("no attribute gives the value"))?;
        Ok(vec![tensor.cast(outputs.dtype(0)?)?])
    }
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

impl RangeKernel for Range {
    fn compute(
        &self,
        inputs: RangeInputs<&Tensor>,
        _: RangeLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![index::range(inputs.start, inputs.delta, outputs.shape(0)?[0])?])
    }
}

impl EyeLikeKernel for EyeLike {
    fn compute(
        &self,
        _: EyeLikeInputs<&Tensor>,
        _: EyeLikeLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![index::eye(outputs.dtype(0)?, outputs.shape(0)?, self.k())?])
    }
}

impl OneHotKernel for OneHot {
    fn compute(
        &self,
        inputs: OneHotInputs<&Tensor>,
        lets: OneHotLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![index::one_hot(
            inputs.indices,
            inputs.values,
            lets.at as usize,
            outputs.shape(0)?,
        )?])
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
