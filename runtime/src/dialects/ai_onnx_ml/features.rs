//! Kernels of the ops that look categories up.

use super::{attributes::first_given, *};
use crate::{
    AnyOp, DType, Error, Outputs, Result, Tensor,
    kernels::ml::{looked_up, positions_in},
};

/// The first of these attributes that is given, or no elements.
fn list(op: &AnyOp, names: &[&str], dtype: DType) -> Result<Tensor> {
    first_given(op, names)?.map_or_else(|| Tensor::zeros(dtype, &[0]), Ok)
}

/// The value for a key that is not listed.
fn default(op: &AnyOp, dtype: DType) -> Result<Tensor> {
    let name = match dtype {
        DType::String => "default_string",
        float if float.is_float() => "default_float",
        _ => "default_int64",
    };
    list(op, &["default_tensor", name], dtype)?.cast(dtype)
}

/// Replaces the strings of `x` by the integers that they are paired with, or the other way round.
fn translated(op: &AnyOp, x: &Tensor, strings: &Tensor, integers: &Tensor) -> Result<Tensor> {
    let (keys, values) =
        if x.dtype() == DType::String { (strings, integers) } else { (integers, strings) };
    looked_up(x, [keys, values, &default(op, values.dtype())?])
}

impl CategoryMapperKernel for CategoryMapper {
    fn compute(
        &self,
        inputs: CategoryMapperInputs<&Tensor>,
        _: CategoryMapperLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let strings = list(self, &["cats_strings"], DType::String)?;
        let integers = list(self, &["cats_int64s"], DType::I64)?;
        Ok(vec![translated(self, inputs.x, &strings, &integers)?])
    }
}

impl LabelEncoderKernel for LabelEncoder {
    fn compute(
        &self,
        inputs: LabelEncoderInputs<&Tensor>,
        _: LabelEncoderLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (op, x, dtype) = (&**self, inputs.x, outputs.dtype(0)?);
        if op.version() == 1 {
            let strings = list(op, &["classes_strings"], DType::String)?;
            let positions = Tensor::vector((0..strings.len() as i64).collect());
            return Ok(vec![translated(op, x, &strings, &positions)?]);
        }
        let keys = ["keys_tensor", "keys_strings", "keys_int64s", "keys_floats"];
        let values = ["values_tensor", "values_strings", "values_int64s", "values_floats"];
        let (keys, values) = (list(op, &keys, x.dtype())?, list(op, &values, dtype)?);
        Ok(vec![looked_up(x, [&keys, &values, &default(op, dtype)?])?])
    }
}

impl OneHotEncoderKernel for OneHotEncoder {
    fn compute(
        &self,
        inputs: OneHotEncoderInputs<&Tensor>,
        _: OneHotEncoderLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let categories = list(self, &["cats_strings", "cats_int64s"], DType::I64)?;
        let positions = positions_in(&categories, &inputs.x.cast(categories.dtype())?)?;
        let unknown = positions.iter().position(|&at| at == categories.len() as i64);
        if let Some(at) = unknown.filter(|_| !self.zeros()) {
            return Err(Error::invalid(format!("element {at} of X is in no category")));
        }
        let rows = Tensor::build(outputs.shape(0)?, |out: &mut [f32]| {
            for (row, &at) in out.chunks_mut(categories.len().max(1)).zip(&positions) {
                row.get_mut(at as usize).into_iter().for_each(|hot| *hot = 1.0);
            }
            Ok(())
        });
        Ok(vec![rows?])
    }
}
