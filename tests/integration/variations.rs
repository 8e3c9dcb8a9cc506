//! The variations of an example catch faults that the example itself passes over.

use opspec::{
    __private::check_example, DType, Error, Op, Outputs, Result, Shape, Tensor, TensorType, Value,
};

opspec::dialect!("tests/integration/specs/planted");

impl DropLastInfer for DropLast {
    fn infer_outputs(&self, inputs: DropLastInputs<&Value>) -> Result<Vec<Value>> {
        let ty = inputs.x.ty();
        let shape: Shape = ty.shape().map(|len| match len.as_static() {
            Some(0) => len,
            _ => len.checked_sub(1.into()).unwrap(),
        });
        Ok(vec![TensorType::new(ty.dtype(), shape).into()])
    }
}

impl RepeatKernel for Repeat {
    fn compute(
        &self,
        inputs: RepeatInputs<&Tensor>,
        _: RepeatLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![Tensor::vector(inputs.x.as_slice::<f32>()?.repeat(2))])
    }
}

impl ElementKernel for Element {
    fn compute(
        &self,
        inputs: ElementInputs<&Tensor>,
        _: ElementLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![Tensor::scalar(inputs.x.as_slice::<f32>()?[self.index() as usize])])
    }
}

impl NegateKernel for Negate {
    fn compute(
        &self,
        inputs: NegateInputs<&Tensor>,
        _: NegateLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        if inputs.x.dtype() == DType::F16 {
            return Err(Error::unsupported("no kernel for f16"));
        }
        Ok(vec![Tensor::vector(inputs.x.as_slice::<f32>()?.iter().map(|x| -x).collect())])
    }
}

impl MagnitudeKernel for Magnitude {
    fn compute(
        &self,
        inputs: MagnitudeInputs<&Tensor>,
        _: MagnitudeLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![inputs.x.clone()])
    }
}

#[test]
#[should_panic(expected = "a variation differs from its YAML when tuned")]
fn a_tuned_kernel_that_disagrees_with_its_definition_is_caught() {
    let example = r#"{"given": {"x": "f32[8]"}, "expect": ["f32[8]"]}"#;
    check_example(Magnitude::definition(), "the example", example);
}

#[test]
#[should_panic(expected = "fails: expected f32 elements, got f64\n  help: the spec allows these")]
fn a_forgotten_element_type_is_caught_and_a_declined_one_is_not() {
    let example = r#"{"given": {"x": [1, 2]}, "expect": [[-1, -2]]}"#;
    check_example(Negate::definition(), "the example", example);
}

#[test]
#[should_panic(expected = "output 0 differs")]
fn an_example_with_data_catches_a_declined_element_type() {
    let example = r#"{"given": {"x": {"type": "f16[1]", "data": [1]}}, "expect": [[-1]]}"#;
    check_example(Negate::definition(), "the example", example);
}

#[test]
#[should_panic(expected = "which rules out [f32[0]]")]
fn unsound_inference_is_caught() {
    let example = r#"{"given": {"x": "f32[n]"}, "expect": ["f32[n-1]"]}"#;
    check_example(DropLast::definition(), "the example", example);
}

#[test]
#[should_panic(expected = "a variation fails: the kernel gave f32[2] where")]
fn a_kernel_that_disagrees_with_inference_is_caught() {
    let example = r#"{"given": {"x": [1, 2], "times": 2}, "expect": [[1, 2, 1, 2]]}"#;
    check_example(Repeat::definition(), "the example", example);
}

#[test]
#[should_panic(expected = "a variation panics\n  variation: planted.element {index: ")]
fn a_kernel_that_panics_is_caught() {
    let example = r#"{"given": {"x": [1, 2], "index": 1}, "expect": [2]}"#;
    check_example(Element::definition(), "the example", example);
}
