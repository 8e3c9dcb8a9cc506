// The mistakes bring no further errors where the ops are implemented or used.
#![deny(warnings)]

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

mod by_glob {
    use crate::ops::*;

    impl FlagInfer for Flag {
        fn infer_outputs(&self, _: FlagInputs) -> opspec::Result<Vec<opspec::Value>> {
            assert_eq!(self.mode(), FlagMode::On);
            Ok(Vec::new())
        }
    }
}

fn main() {
    let _ = ops::Halve::builder().build();
    let _ = ops::Sound::builder().build();
    let _ = ops::registry();
}
