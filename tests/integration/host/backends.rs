//! A backend whose tensors live elsewhere, so that each transfer is seen.

use opspec::{AnyOp, DType, Error, Outputs, Result, Tensor};

use super::kit::{
    Reshape, ReshapeInputs, Scale, ScaleInputs,
    host::{self, Backend, Device, NewTensor, Op, ReshapeLets, ScaleLets, TensorRef, Verdict},
};

#[derive(Default)]
struct Remote {
    reads: Vec<DType>,
    is_strict: bool,
    fault: Option<fn(&Tensor) -> Tensor>,
}

impl Device for Remote {
    type Tensor = Tensor;

    fn type_of<'t>(&self, tensor: &'t Tensor) -> (DType, &'t [usize]) {
        (tensor.dtype(), tensor.shape())
    }

    fn read<'t>(&mut self, tensor: &'t Tensor) -> Result<TensorRef<'t>> {
        self.reads.push(tensor.dtype());
        Ok(tensor.clone().into())
    }

    fn create(&mut self, new: NewTensor<'_>) -> Result<Tensor> {
        new.into_tensor()
    }

    fn falls_back(&self, _: &AnyOp) -> bool {
        !self.is_strict
    }
}

impl Backend for Remote {
    fn reshape(
        &mut self,
        _: &Reshape,
        inputs: ReshapeInputs<&Tensor>,
        lets: ReshapeLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        assert_eq!(inputs.shape.map(|shape| shape.len()), Some(lets.dims.len()));
        Ok(vec![inputs.x.reshape(outputs.shape(0)?)?])
    }

    fn scale(
        &mut self,
        op: &Scale,
        inputs: ScaleInputs<&Tensor>,
        _: ScaleLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        match (inputs.x.dtype(), self.fault) {
            (DType::F32, Some(fault)) => Ok(vec![fault(inputs.x)]),
            (DType::F32, None) => op.run(inputs),
            _ => Err(Error::unsupported("only floats are scaled here")),
        }
    }
}

#[test]
fn only_the_inputs_that_rules_read_are_fetched() -> Result<()> {
    let (x, shape) = (Tensor::vector(vec![1.0_f32, 2.0]), Tensor::vector(vec![2_i64, 1]));
    let (mut remote, op) = (Remote::default(), Op::from(Reshape::builder().build()?));
    let y = op.run_on(&mut remote, ReshapeInputs::new(&x).with_shape(&shape))?;
    assert_eq!((y[0].shape(), &remote.reads[..]), (&[2, 1][..], &[DType::I64][..]));
    let error = op.run_on(&mut remote, [&x, &Tensor::vector(vec![3_i64])]).unwrap_err();
    assert_eq!(error.message(), "`dims.product() == x.size` does not hold");
    Ok(())
}

#[test]
fn a_case_that_the_kernel_turns_down_falls_back_if_the_host_allows() -> Result<()> {
    let (x, op) = (Tensor::vector(vec![1_i32, 2]), Op::from(Scale::builder().build()?));
    assert_eq!(op.run_on(&mut Remote::default(), [&x])?, [Tensor::vector(vec![2_i32, 4])]);
    let error = op.run_on(&mut Remote { is_strict: true, ..Remote::default() }, [&x]).unwrap_err();
    assert_eq!((error.op(), error.message()), (Some("kit.scale"), "only floats are scaled here"));
    Ok(())
}

#[test]
fn the_table_tells_what_passes_and_what_is_missing() {
    let report = host::conformance(&mut Remote::default());
    report.assert_passed();
    let found = report.verdicts().map(|(op, dtype, verdict)| match verdict {
        Verdict::Passed(5..) => format!("{op} {dtype} passes"),
        other => format!("{op} {dtype} {other:?}"),
    });
    let expected = ["kit.reshape f32 passes", "kit.scale i32 Unsupported", "kit.scale f32 passes"];
    assert_eq!(found.collect::<Vec<_>>(), expected);
    assert!(report.to_string().contains("No case: address, backend, create"), "{report}");
}

#[test]
fn wrong_values_wrong_types_and_panics_fail() {
    type Fault = fn(&Tensor) -> Tensor;
    let faults: [(Fault, _); 3] = [
        (Tensor::clone, "differs in output 0: element 0 is 1, not 3"),
        (|_| Tensor::scalar(0_u8), "fails: the backend gave [u8[]] where [f32[2]] was inferred"),
        (|_| panic!("planted"), "panics"),
    ];
    for (fault, expected) in faults {
        let report = host::conformance(&mut Remote { fault: Some(fault), ..Remote::default() });
        let expected = format!("kit.scale on f32 {expected}\n  case: kit.scale {{factor: 3.0");
        assert!(report.to_string().contains(&expected), "{report}");
    }
}

#[test]
#[should_panic(expected = "the backend disagrees with the specs:\nkit.scale on f32 differs")]
fn a_failure_fails_the_test() {
    host::conformance(&mut Remote { fault: Some(Tensor::clone), ..Remote::default() })
        .assert_passed();
}
