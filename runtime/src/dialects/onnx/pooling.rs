//! Kernels of the pools.

use super::{convolution::window, *};
use crate::{
    Outputs, Result, Tensor,
    kernels::nn::{
        pool::{self, Summary},
        region::{self, RoiAligner},
        window::Window,
    },
};

impl MaxPoolKernel for MaxPool {
    fn compute(
        &self,
        inputs: MaxPoolInputs<&Tensor>,
        lets: MaxPoolLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let window = window!(lets);
        let mut results = vec![pool::max_pool(inputs.x, &window)?];
        if outputs.len() > 1 {
            results.push(pool::max_pool_indices(inputs.x, &window, self.storage_order())?);
        }
        Ok(results)
    }
}

impl AveragePoolKernel for AveragePool {
    fn compute(
        &self,
        inputs: AveragePoolInputs<&Tensor>,
        lets: AveragePoolLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![pool::average_pool(inputs.x, &window!(lets), self.count_include_pad())?])
    }
}

impl LpPoolKernel for LpPool {
    fn compute(
        &self,
        inputs: LpPoolInputs<&Tensor>,
        lets: LpPoolLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![pool::lp_pool(inputs.x, &window!(lets), self.p() as f64)?])
    }
}

impl GlobalMaxPoolKernel for GlobalMaxPool {
    fn compute(
        &self,
        inputs: GlobalMaxPoolInputs<&Tensor>,
        _: GlobalMaxPoolLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![pool::global_pool(inputs.x, Summary::Max, outputs.shape(0)?)?])
    }
}

impl GlobalAveragePoolKernel for GlobalAveragePool {
    fn compute(
        &self,
        inputs: GlobalAveragePoolInputs<&Tensor>,
        _: GlobalAveragePoolLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![pool::global_pool(inputs.x, Summary::Mean, outputs.shape(0)?)?])
    }
}

impl GlobalLpPoolKernel for GlobalLpPool {
    fn compute(
        &self,
        inputs: GlobalLpPoolInputs<&Tensor>,
        _: GlobalLpPoolLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![pool::global_pool(inputs.x, Summary::Norm(self.p() as f64), outputs.shape(0)?)?])
    }
}

impl MaxUnpoolKernel for MaxUnpool {
    fn compute(
        &self,
        inputs: MaxUnpoolInputs<&Tensor>,
        _: MaxUnpoolLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![pool::max_unpool(inputs.x, inputs.i, outputs.shape(0)?)?])
    }
}

impl MaxRoiPoolKernel for MaxRoiPool {
    fn compute(
        &self,
        inputs: MaxRoiPoolInputs<&Tensor>,
        _: MaxRoiPoolLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let scale = self.spatial_scale() as f32;
        Ok(vec![region::max_roi_pool(inputs.x, inputs.rois, scale, outputs.shape(0)?)?])
    }
}

impl RoiAlignKernel for RoiAlign {
    fn compute(
        &self,
        inputs: RoiAlignInputs<&Tensor>,
        lets: RoiAlignLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let aligner = RoiAligner {
            scale: self.spatial_scale(),
            samples: self.sampling_ratio() as usize,
            half_pixel: lets.half_pixel,
            takes_max: self.mode() == RoiAlignMode::Max,
        };
        Ok(vec![aligner.pool(inputs.x, inputs.rois, inputs.batch_indices, outputs.shape(0)?)?])
    }
}
