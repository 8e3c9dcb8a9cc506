//! ONNX files, and a generated ONNX op.

use opspec::dialects::onnx::{Conv, ConvAutoPad, ConvInputs};
use opspec::onnx::{ImportOptions, Model, read_tensor, write_tensor};
use opspec::{Result, Tensor, Value, dialects};

/// `y = Add(x, Neg(w))`, where `x` is `f32[n]` and the initializer `w` is 2.
const MODEL: &[u8] = b"\x08\x08\x3aJ\x0a\x0b\x0a\x01w\x12\x01v\x22\x03Neg\
    \x0a\x0e\x0a\x01x\x0a\x01v\x12\x01y\x22\x03Add\x12\x01g\
    \x2a\x0b\x10\x01B\x01wJ\x04\x00\x00\x00\x40\
    Z\x10\x0a\x01x\x12\x0b\x0a\x09\x08\x01\x12\x05\x0a\x03\x12\x01n\
    b\x09\x0a\x01y\x12\x04\x0a\x02\x08\x01B\x04\x0a\x00\x10\x11";

#[test]
fn a_model_is_inferred_folded_saved_and_run() -> Result<()> {
    let (registry, folder) = (dialects::registry(), tempfile::tempdir().unwrap());
    let model = Model::from_bytes(MODEL.to_vec())?;
    let options = ImportOptions::new().input("x", "f32[batch]".parse()?).strict(true);
    let imported = model.import_with(&registry, &options)?;
    assert_eq!(imported.warnings().len(), 0);
    assert!(imported.tensors().any(|(name, ty)| name == "y" && ty.to_string() == "f32[batch]"));

    let folded = imported.annotated()?.fold(&registry, &ImportOptions::new())?;
    assert_eq!(folded.folded()["Neg"], 1);
    let path = folder.path().join("folded.onnx");
    folded.model().save(&path)?;

    let graph = Model::open(&path)?.import(&registry)?.into_graph();
    let outputs = graph.run(&[Tensor::vector(vec![5.0_f32])])?;
    let path = folder.path().join("y.pb");
    write_tensor(&path, "y", &outputs[0])?;
    assert_eq!(read_tensor(&path)?, ("y".to_owned(), Tensor::vector(vec![3.0_f32])));
    Ok(())
}

#[test]
fn a_built_in_op_has_typed_attributes() -> Result<()> {
    let conv = Conv::builder().auto_pad(ConvAutoPad::SameUpper).strides([2]).build()?;
    let (x, w): (Value, Value) = ("f32[n,3,10]".parse()?, "f32[8,3,3]".parse()?);
    assert_eq!(conv.infer(ConvInputs::new(&x, &w))?.outputs()[0].to_string(), "f32[n,8,5]");
    Ok(())
}
