opspec::dialect!("./../specs/bad_folder");

use first::{Zero, ZeroInputs, ZeroKernel, ZeroLets};
use opspec::{Outputs, Result, Tensor};

impl ZeroKernel for Zero {
    fn compute(&self, _: ZeroInputs, _: ZeroLets, _: &Outputs) -> Result<Vec<Tensor>> {
        Ok(Vec::new())
    }
}

fn main() {}
