//! Generated ops in a runtime that has its own graph, tensors and kernels.

mod backends;
mod borrowed;
mod facts;
mod saved;
mod values;

mod kit {
    use opspec::{Outputs, Result, Tensor};

    opspec::dialect!("tests/integration/specs/host", derive(Eq, Hash));

    impl AddressKernel for Address {
        fn compute(
            &self,
            inputs: AddressInputs<&Tensor>,
            _: AddressLets,
            _: &Outputs,
        ) -> Result<Vec<Tensor>> {
            Ok(vec![Tensor::scalar(inputs.x.as_bytes().as_ptr().addr() as u64)])
        }
    }

    impl LoopKernel for Loop {
        fn compute(
            &self,
            inputs: LoopInputs<&Tensor>,
            _: LoopLets,
            _: &Outputs,
        ) -> Result<Vec<Tensor>> {
            let x = inputs.x.as_slice::<f32>()?;
            Ok(vec![Tensor::vector(
                (1..=x.len()).map(|end| x[..end].iter().sum::<f32>()).collect(),
            )])
        }
    }
}

/// What a crate may have written beside the macro before there was a module `host`.
mod with_names_of_its_own {
    use std::hash::{Hash, Hasher};

    opspec::dialect!("tests/integration/specs/scopes/base");

    mod host {
        pub const NAME: &str = "mine";
    }

    struct PickLets(u8);

    impl Pick {
        fn resolve(&self) -> PickLets {
            PickLets(7)
        }
    }

    impl Eq for Pick {}

    impl Hash for Pick {
        fn hash<H: Hasher>(&self, state: &mut H) {
            self.side().hash(state);
        }
    }

    #[test]
    fn they_keep_their_meaning() {
        assert_eq!((host::NAME, Pick::builder().build().unwrap().resolve().0), ("mine", 7));
    }
}

/// A dialect that has the name of a built-in one, and calls the ops of both.
#[cfg(feature = "onnx")]
mod namesake {
    use opspec::{Result, Tensor};

    opspec::dialect!("tests/integration/specs/namesake");

    #[test]
    fn a_dialect_named_onnx_adds_to_the_built_in_one() -> Result<()> {
        let all = opspec::dialects::registry().merge(registry())?;
        let x = Tensor::vector(vec![1.0_f32, -2.0]);
        let y = all.builder("onnx.Quadruple")?.build()?.run([&x])?;
        assert_eq!(y, [Tensor::vector(vec![4.0_f32, -8.0])]);
        Ok(())
    }
}
