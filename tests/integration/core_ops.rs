//! The generated API, on the core ops.

use opspec::{
    AnyOp, Attr, Dim, ErrorKind, Op, Tensor, Value,
    dialects::{self, loco, mil, mslite, openvino},
};

fn value(ty: &str) -> Value {
    ty.parse().unwrap()
}

#[test]
fn an_error_names_the_op_and_its_arguments() {
    let op = mil::PixelUnshuffle::builder().build().unwrap();
    let (x, factor) = (value("f32[1,3,7,8]"), Tensor::scalar(2_u32).into());
    let error = op.infer(mil::PixelUnshuffleInputs::new(&x, &factor)).unwrap_err();
    assert_eq!((error.kind(), error.op()), (ErrorKind::Constraint, Some("mil.pixel_unshuffle")));
    assert_eq!(
        error.to_string(),
        "mil.pixel_unshuffle: height 7 and width 8 must be multiples of 2\n  x: f32[1,3,7,8], downscale_factor: 2"
    );
}

#[test]
fn pixel_shuffle_undoes_pixel_unshuffle() {
    let images = Tensor::new(&[2, 3, 6, 9], (0..324).map(|n| n as f32).collect()).unwrap();
    let (down, up) = (
        mil::PixelUnshuffle::builder().build().unwrap(),
        mil::PixelShuffle::builder().build().unwrap(),
    );
    let deep = down.run(mil::PixelUnshuffleInputs::new(&images, &Tensor::scalar(3_u32))).unwrap();
    assert_eq!(deep[0].shape(), [2, 27, 2, 3]);
    assert_eq!(
        up.run(mil::PixelShuffleInputs::new(&deep[0], &Tensor::scalar(3_i32))),
        Ok(vec![images])
    );
}

#[test]
fn reshapes_and_unsqueeze_copy_nothing() {
    let x = Tensor::vector(vec![1_i32, 2, 3, 4, 5, 6]);
    let (zero, yes) = (Tensor::scalar(0_i32), Tensor::scalar(true));
    let like = Tensor::new(&[3, 2], vec![false; 6]).unwrap();
    let outputs = [
        mslite::Reshape::builder()
            .shape([2, -1])
            .build()
            .unwrap()
            .run(mslite::ReshapeInputs::new(&x)),
        openvino::Unsqueeze::builder()
            .build()
            .unwrap()
            .run(openvino::UnsqueezeInputs::new(&x, &zero)),
        (mil::ReshapeLike::builder().build().unwrap()).run(mil::ReshapeLikeInputs::new(
            &x,
            [&like],
            [&zero],
            [&zero],
            [&yes],
        )),
    ];
    for (output, shape) in outputs.into_iter().zip([[2, 3], [1, 6], [3, 2]]) {
        let output = &output.unwrap()[0];
        assert!(output.shares_buffer(&x));
        assert_eq!(output.shape(), shape);
    }
}

#[test]
fn attributes_have_getters_and_setters() {
    let mut op = mslite::Reshape::builder().build().unwrap();
    assert_eq!((op.shape(), op.format()), (None, mslite::ReshapeFormat::Nhwc));
    op.set_shape([3, -1]).unwrap();
    op.set_format(mslite::ReshapeFormat::Nchw).unwrap();
    let visited: Vec<_> = op.attributes().collect();
    assert_eq!(visited, [("shape", &Attr::Ints(vec![3, -1])), ("format", &"NCHW".into())]);

    let (x, shape) = (value("f32[6]"), value("i32[2]"));
    let error = op.infer(mslite::ReshapeInputs::new(&x).with_shape(&shape)).unwrap_err();
    assert_eq!(error.message(), "`shape` is given both as an input and as an attribute");
}

#[test]
fn an_op_is_built_by_name_and_version() {
    let registry =
        loco::registry().merge(mil::registry()).unwrap().merge(dialects::registry()).unwrap();
    let op = registry
        .builder("loco.tensor_transpose")
        .unwrap()
        .attribute("perm", vec![1_i64, 0])
        .build()
        .unwrap();
    let typed = loco::TensorTranspose::builder().perm([1, 0]).build().unwrap();
    assert_eq!(loco::TensorTranspose::downcast(&op).as_ref(), Some(&typed));
    assert_eq!((AnyOp::from(typed), mil::PixelShuffle::downcast(&op)), (op, None));

    let message = |builder: opspec::OpBuilder| builder.build().unwrap_err().message().to_owned();
    let transpose = || loco::TensorTranspose::definition().builder();
    assert_eq!(message(transpose()), "attribute `perm` is missing");
    assert_eq!(message(transpose().attribute("perm", 1.5)), "perm must be of type ints, got 1.5");
    assert_eq!(
        message(mil::PixelUnshuffle::definition().builder().version(15)),
        "mil.pixel_unshuffle starts at version 16, and 15 is asked for"
    );
}

#[test]
fn the_number_of_inputs_is_checked() {
    let (op, x) = (AnyOp::from(openvino::Unsqueeze::builder().build().unwrap()), value("i64[1]"));
    assert_eq!(op.infer([&x]).unwrap_err().message(), "input `axes` is missing");
    assert_eq!(
        op.infer([&x, &x, &x]).unwrap_err().message(),
        "the op takes at most 2 inputs, got 3"
    );
}

#[test]
fn the_bounds_of_values_move_with_them() {
    let elements = [Dim::range(1, 8), Dim::from(3), Dim::symbol("n"), Dim::from(5)];
    let x = Value::with_elements("i64[2,2]".parse().unwrap(), &elements).unwrap();
    let op = loco::TensorTranspose::builder().perm([1, 0]).build().unwrap();
    let inferred = op.infer(loco::TensorTransposeInputs::new(&x)).unwrap();
    assert_eq!(inferred.outputs()[0].to_string(), "i64[2,2] = [1..=8, n, 3, 5]");
}
