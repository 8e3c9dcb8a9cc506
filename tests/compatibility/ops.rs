//! Generated structs, reflection and errors.

use opspec::{AnyOp, Attr, AttrKind, DType, ErrorKind, Op, Operands, Result, Tensor, Value};

use crate::frozen::{self, *};

#[test]
fn a_typed_op_validates_infers_and_runs() -> Result<()> {
    let mut op = WindowSum::builder().window(3).build()?;
    op.set_window(2)?;
    assert_eq!(op.window(), 2);

    let x: Value = "f32[b,t]".parse()?;
    let inference = op.infer(WindowSumInputs::new(&x))?;
    assert_eq!(inference.outputs()[0].to_string(), "f32[b,t-1]");
    assert_eq!(op.validate(WindowSumInputs::new(&x))?, inference.assumptions());
    let fits = inference.assumptions()[0];
    assert!(fits.is_required());
    assert_eq!((fits.holds(&|_| Some(1)), fits.holds(&|_| Some(2))), (Some(false), Some(true)));

    let outputs = op.run(WindowSumInputs::new(&Tensor::vector(vec![1.0_f32, 2.0, 4.0])))?;
    assert_eq!(outputs[0].as_slice::<f32>()?, [3.0, 6.0]);
    Ok(())
}

#[test]
fn enums_variadics_and_optionals_are_typed() -> Result<()> {
    let op = Blend::builder().mode(BlendMode::Max).gain(2.0).build()?;
    assert_eq!(op.mode().as_str(), "max");
    let [a, b, bias] = [1.0_f32, 4.0, 0.5].map(Tensor::scalar);
    assert_eq!(op.run(BlendInputs::new([&a, &b]).with_bias(&bias))?, [Tensor::scalar(8.5_f32)]);

    let both = Extents::builder().with_outputs(2).build()?;
    let outputs = both.evaluate(ExtentsInputs::new(&"u8[2,3]".parse()?))?.into_outputs();
    assert_eq!(outputs[1].tensor()?, Some(&Tensor::scalar(6_i64)));
    Ok(())
}

#[test]
fn an_error_can_be_taken_apart() -> Result<()> {
    let op = WindowSum::builder().window(4).build()?;
    let error = op.infer(WindowSumInputs::new(&"f32[3]".parse()?)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Constraint);
    assert_eq!(error.message(), "a window of 4 does not fit in 3");
    assert_eq!(error.op(), Some("frozen.window_sum"));
    assert_eq!((error.constraint(), error.node()), (Some("fits"), None));
    Ok(())
}

#[test]
fn an_op_is_built_by_name_and_version() -> Result<()> {
    let registry = opspec::dialects::registry().merge(frozen::registry())?;
    assert!(registry.dialects().any(|dialect| dialect.name() == "frozen"));
    assert!(registry.get("tfl.transpose").is_some());

    let op = registry.builder("frozen.blend")?.version(3).attribute("mode", "max").build()?;
    assert_eq!((op.def().full_name(), op.version()), ("frozen.blend", 3));
    let attributes: Vec<_> = op.attributes().map(|(name, value)| (name, value.clone())).collect();
    assert_eq!(attributes, [("mode", Attr::from("max")), ("gain", Attr::Float(1.0))]);

    let (a, b): (Value, Value) = ("f16[n,1]".parse()?, "f16[3]".parse()?);
    let inference = op.infer(Operands::new().with([&a, &b]))?;
    assert_eq!(inference.outputs()[0].to_string(), "f16[n,3]");

    let typed = Blend::downcast(&op).expect("it was built as a blend");
    assert_eq!(AnyOp::from(typed), op);
    Ok(())
}

#[test]
fn a_definition_describes_its_op() -> Result<()> {
    let square = Square::definition();
    assert_eq!((square.dialect(), square.name(), square.until()), ("frozen", "square", Some(6)));
    assert_eq!(square.summary(), "Square each element.");
    let early = square.version(Some(3))?;
    assert!(early.since() == 2 && early.has_kernel() && early.is_deterministic());
    let domain: Vec<_> = early.signature().type_variables()[0].domain().collect();
    assert_eq!(domain, [DType::F32, DType::F64]);

    let blend = Blend::definition().version(None)?.signature();
    assert!(blend.inputs()[0].is_variadic() && blend.inputs()[1].is_optional());
    let mode = &blend.attrs()[0];
    assert_eq!((mode.kind(), mode.values()), (AttrKind::String, &["sum", "max"][..]));
    assert_eq!(mode.default_value(), Some("sum".into()));
    assert_eq!(blend.outputs()[0].name(), "y");
    Ok(())
}
