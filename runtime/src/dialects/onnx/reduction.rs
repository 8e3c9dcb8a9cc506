//! Kernels of the ops that combine, order or normalize the elements along axes.

use super::*;
use crate::kernels::math::{self, Extreme, Reduction, Scan, Total};
use crate::{Outputs, Result, Tensor};

macro_rules! reductions {
    ($($op:ident: $kernel:ident, $inputs:ident, $lets:ident, $how:ident;)*) => {$(
        impl $kernel for $op {
            fn compute(&self, inputs: $inputs<&Tensor>, lets: $lets, outputs: &Outputs) -> Result<Vec<Tensor>> {
                let axes: Vec<_> = lets.along.iter().map(|&axis| axis as usize).collect();
                let reduced = math::reduce(inputs.data, &axes, Reduction::$how)?;
                Ok(vec![reduced.reshape(outputs.shape(0)?)?])
            }
        }
    )*};
}

reductions! {
    ReduceSum: ReduceSumKernel, ReduceSumInputs, ReduceSumLets, Sum;
    ReduceProd: ReduceProdKernel, ReduceProdInputs, ReduceProdLets, Product;
    ReduceMin: ReduceMinKernel, ReduceMinInputs, ReduceMinLets, Min;
    ReduceMax: ReduceMaxKernel, ReduceMaxInputs, ReduceMaxLets, Max;
    ReduceMean: ReduceMeanKernel, ReduceMeanInputs, ReduceMeanLets, Mean;
    ReduceL1: ReduceL1Kernel, ReduceL1Inputs, ReduceL1Lets, L1;
    ReduceL2: ReduceL2Kernel, ReduceL2Inputs, ReduceL2Lets, L2;
    ReduceSumSquare: ReduceSumSquareKernel, ReduceSumSquareInputs, ReduceSumSquareLets, SumSquare;
    ReduceLogSum: ReduceLogSumKernel, ReduceLogSumInputs, ReduceLogSumLets, LogSum;
    ReduceLogSumExp: ReduceLogSumExpKernel, ReduceLogSumExpInputs, ReduceLogSumExpLets, LogSumExp;
}

impl ArgMaxKernel for ArgMax {
    fn compute(
        &self,
        inputs: ArgMaxInputs<&Tensor>,
        lets: ArgMaxLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (axis, last) = (lets.at as usize, self.select_last_index());
        Ok(vec![math::arg_extreme(inputs.data, axis, Extreme::Greatest, last, outputs.shape(0)?)?])
    }
}

impl ArgMinKernel for ArgMin {
    fn compute(
        &self,
        inputs: ArgMinInputs<&Tensor>,
        lets: ArgMinLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (axis, last) = (lets.at as usize, self.select_last_index());
        Ok(vec![math::arg_extreme(inputs.data, axis, Extreme::Least, last, outputs.shape(0)?)?])
    }
}

impl TopKKernel for TopK {
    fn compute(
        &self,
        inputs: TopKInputs<&Tensor>,
        lets: TopKLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let extreme = if self.largest() { Extreme::Greatest } else { Extreme::Least };
        Ok(math::top_k(inputs.x, lets.at as usize, extreme, outputs.shape(0)?)?.into())
    }
}

impl CumSumKernel for CumSum {
    fn compute(
        &self,
        inputs: CumSumInputs<&Tensor>,
        lets: CumSumLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (axis, exclusive, reverse) = (lets.at as usize, self.exclusive(), self.reverse());
        Ok(vec![Scan { total: Total::Sum, axis, exclusive, reverse }.run(inputs.x)?])
    }
}

impl CumProdKernel for CumProd {
    fn compute(
        &self,
        inputs: CumProdInputs<&Tensor>,
        lets: CumProdLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (axis, exclusive, reverse) = (lets.at as usize, self.exclusive(), self.reverse());
        Ok(vec![Scan { total: Total::Product, axis, exclusive, reverse }.run(inputs.x)?])
    }
}

impl LogCumSumExpKernel for LogCumSumExp {
    fn compute(
        &self,
        inputs: LogCumSumExpInputs<&Tensor>,
        lets: LogCumSumExpLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (total, axis) = (Total::LogSumExp, lets.at as usize);
        Ok(vec![Scan { total, axis, exclusive: false, reverse: false }.run(inputs.x)?])
    }
}

impl SoftmaxKernel for Softmax {
    fn compute(
        &self,
        inputs: SoftmaxInputs<&Tensor>,
        lets: SoftmaxLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![math::softmax(inputs.input, lets.first as usize..=lets.last as usize)?])
    }
}

impl LogSoftmaxKernel for LogSoftmax {
    fn compute(
        &self,
        inputs: LogSoftmaxInputs<&Tensor>,
        lets: LogSoftmaxLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![math::log_softmax(inputs.input, lets.first as usize..=lets.last as usize)?])
    }
}

impl HardmaxKernel for Hardmax {
    fn compute(
        &self,
        inputs: HardmaxInputs<&Tensor>,
        lets: HardmaxLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![math::hardmax(inputs.input, lets.first as usize..=lets.last as usize)?])
    }
}
