// The mistakes bring no further errors where the ops are implemented or used.

mod ops {
    opspec::dialect!("./../specs/bad");

    mod by_name {
        use opspec::{Outputs, Result, Tensor};

        use super::{Halve, HalveInputs, HalveKernel, HalveLets};

        impl HalveKernel for Halve {
            fn compute(
                &self,
                inputs: HalveInputs<&Tensor>,
                _: HalveLets,
                _: &Outputs,
            ) -> Result<Vec<Tensor>> {
                Ok(vec![inputs.x.clone()])
            }
        }
    }
}

#[allow(unused_imports)]
mod by_glob {
    use crate::ops::*;

    impl FlagInfer for Flag {
        fn infer_outputs(&self, _: FlagInputs) -> opspec::Result<Vec<opspec::Value>> {
            Ok(Vec::new())
        }
    }
}

fn main() {
    let _ = ops::Halve::builder().build();
    let _ = ops::Sound::builder().build();
    let _ = ops::registry();
}
