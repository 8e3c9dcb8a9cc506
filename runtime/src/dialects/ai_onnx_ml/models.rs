//! Kernels of the linear models and the support vector machines.

use super::{
    attributes::{labels, numbers, post_transform},
    *,
};
use crate::{
    AnyOp, Attr, DType, Outputs, Result, Tensor,
    kernels::ml::{Contests, Likeness, Transform, best, dot, for_each_sample},
};

/// Fills `scores` with a weighed sum of the features for each row of coefficients.
fn linear(sample: &[f64], coefficients: &[f64], intercepts: &[f64], scores: &mut [f64]) {
    for (row, score) in scores.iter_mut().enumerate() {
        let intercept = intercepts.get(row).unwrap_or(&0.0);
        *score = dot(sample, &coefficients[row * sample.len()..]) + intercept;
    }
}

fn likeness(op: &AnyOp) -> Result<Likeness> {
    let [gamma, offset, degree] = numbers(op, &["kernel_params"])?.try_into().unwrap_or([0.0; 3]);
    Ok(match op.attribute("kernel_type") {
        Some(Attr::String(name)) if name == "POLY" => {
            Likeness::Polynomial { gamma, offset, degree }
        }
        Some(Attr::String(name)) if name == "RBF" => Likeness::Radial { gamma },
        Some(Attr::String(name)) if name == "SIGMOID" => Likeness::Sigmoid { gamma, offset },
        _ => Likeness::Linear,
    })
}

impl LinearRegressorKernel for LinearRegressor {
    fn compute(
        &self,
        inputs: LinearRegressorInputs<&Tensor>,
        _: LinearRegressorLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let [coefficients, intercepts] =
            [self.coefficients(), self.intercepts()].map(Option::unwrap_or_default);
        let transform = post_transform(self);
        Ok(vec![for_each_sample(inputs.x, DType::F32, outputs.shape(0)?, |sample, scores| {
            linear(sample, coefficients, intercepts, scores);
            transform.apply(scores);
            Ok(())
        })?])
    }
}

impl LinearClassifierKernel for LinearClassifier {
    fn compute(
        &self,
        inputs: LinearClassifierInputs<&Tensor>,
        lets: LinearClassifierLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (intercepts, mut chosen) = (self.intercepts().unwrap_or_default(), Vec::new());
        let transform = post_transform(self);
        let scores = for_each_sample(inputs.x, DType::F32, outputs.shape(1)?, |sample, scores| {
            let shared = (lets.classes - lets.scores) as usize;
            linear(sample, self.coefficients(), intercepts, &mut scores[shared..]);
            if shared > 0 {
                scores[0] = -scores[1];
            }
            chosen.push(best(scores) as i64);
            if shared > 0 && transform == Transform::None {
                scores[0] += 1.0;
            }
            transform.apply(scores);
            Ok(())
        })?;
        Ok(vec![labels(self, &chosen)?, scores])
    }
}

impl SvmRegressorKernel for SvmRegressor {
    fn compute(
        &self,
        inputs: SvmRegressorInputs<&Tensor>,
        lets: SvmRegressorLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let [vectors, coefficients, rho] =
            [self.support_vectors(), self.coefficients(), self.rho()]
                .map(Option::unwrap_or_default);
        let (likeness, transform) = (likeness(self)?, post_transform(self));
        Ok(vec![for_each_sample(inputs.x, DType::F32, outputs.shape(0)?, |sample, scores| {
            let alike = likeness.to_each(sample, vectors, lets.vectors as usize);
            linear(if alike.is_empty() { sample } else { &alike }, coefficients, rho, scores);
            if self.one_class() {
                scores[0] = if scores[0] > 0.0 { 1.0 } else { -1.0 };
            }
            transform.apply(scores);
            Ok(())
        })?])
    }
}

impl SvmClassifierKernel for SvmClassifier {
    fn compute(
        &self,
        inputs: SvmClassifierInputs<&Tensor>,
        lets: SvmClassifierLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let [vectors, coefficients, offsets, a, b] =
            [self.support_vectors(), self.coefficients(), self.rho(), self.prob_a(), self.prob_b()]
                .map(Option::unwrap_or_default);
        let (likeness, transform) = (likeness(self)?, post_transform(self));
        let contests = Contests { shares: &lets.shares, coefficients, offsets };
        let mut chosen = Vec::new();
        let scores = for_each_sample(inputs.x, DType::F32, outputs.shape(1)?, |sample, scores| {
            if lets.vectors == 0 {
                linear(sample, coefficients, &vec![offsets[0]; scores.len()], scores);
                chosen.push(best(scores) as i64);
            } else {
                let sums = contests.sums(&likeness.to_each(sample, vectors, lets.vectors as usize));
                chosen.push(contests.winner(&sums) as i64);
                let chance = |at: usize| 1.0 / (1.0 + (a[at] * sums[at] + b[at]).exp());
                match sums[..] {
                    _ if !a.is_empty() => contests.couple((0..a.len()).map(chance), scores),
                    [only] => scores.copy_from_slice(&[-only, only]),
                    _ => scores.copy_from_slice(&sums),
                }
            }
            transform.apply(scores);
            Ok(())
        })?;
        Ok(vec![labels(self, &chosen)?, scores])
    }
}
