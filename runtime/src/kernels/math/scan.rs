//! Running totals along an axis.

use super::lines::Lines;
use super::number::{Wide, log_add_exp};
use crate::{Result, Tensor};

#[derive(Clone, Copy)]
pub(crate) enum Total {
    Sum,
    Product,
    /// Of floats only.
    LogSumExp,
}

pub(crate) struct Scan {
    pub(crate) total: Total,
    pub(crate) axis: usize,
    /// Whether a total leaves out the element in its own place.
    pub(crate) exclusive: bool,
    pub(crate) reverse: bool,
}

impl Scan {
    pub(crate) fn run(&self, x: &Tensor) -> Result<Tensor> {
        let totals = match (self.total, x.dtype().is_float()) {
            (Total::Sum, true) => self.accumulate(x, 0.0, f64::plus),
            (Total::Sum, false) => self.accumulate(x, 0, i64::plus),
            (Total::Product, true) => self.accumulate(x, 1.0, f64::times),
            (Total::Product, false) => self.accumulate(x, 1, i64::times),
            (Total::LogSumExp, _) => self.accumulate(x, f64::NEG_INFINITY, log_add_exp),
        };
        totals?.cast(x.dtype())
    }

    fn accumulate<T: Wide>(&self, x: &Tensor, start: T, combine: fn(T, T) -> T) -> Result<Tensor> {
        let lines = Lines::along(x.shape(), self.axis);
        Tensor::build(x.shape(), |out| {
            x.read_into(0, out)?;
            for line in 0..lines.count() {
                let step = |before, place: usize| {
                    let after = combine(before, out[place]);
                    out[place] = if self.exclusive { before } else { after };
                    after
                };
                match self.reverse {
                    true => lines.places(line).rfold(start, step),
                    false => lines.places(line).fold(start, step),
                };
            }
            Ok(())
        })
    }
}
