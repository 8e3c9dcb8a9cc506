//! ONNX's arithmetic on the symbolic elements of a shape.

mod data;

use opspec::dialects::onnx::*;
use opspec::{AnyOp, DType, Dim, Graph, Inference, Operands, Result, Tensor, TensorType, Value};

fn dims(text: &str) -> Vec<Dim> {
    format!("f32[{text}]").parse::<TensorType>().unwrap().shape().dims().unwrap().to_vec()
}

fn shape(text: &str) -> Result<Value> {
    let dims = dims(text);
    Value::with_elements(format!("i64[{}]", dims.len()).parse()?, &dims)
}

fn int(value: i64) -> Value {
    Tensor::scalar(value).into()
}

fn infer<'a>(op: &AnyOp, inputs: impl Into<Operands<&'a Value>>) -> Result<Value> {
    Ok(op.infer(inputs)?.into_outputs().remove(0))
}

fn cast(value: &Value, to: DType) -> Result<Value> {
    infer(&*Cast::builder().to(to).build()?, [value])
}

#[test]
fn reductions_of_a_shape_are_dims() -> Result<()> {
    let shape = shape("n,m,3")?;
    let ops: [(&AnyOp, _); 4] = [
        (&*ReduceProd::builder().build()?, "3*m*n"),
        (&*ReduceSum::builder().build()?, "m+n+3"),
        (&*ReduceMin::builder().build()?, "min(m,n,3)"),
        (&*ReduceMax::builder().build()?, "max(m,n,3)"),
    ];
    for (op, expected) in ops {
        assert_eq!(infer(op, [&shape])?.elements(), Some(dims(expected)));
    }
    Ok(())
}

#[test]
fn a_product_in_32_bits_is_presumed_to_fit() -> Result<()> {
    let product: &AnyOp = &*ReduceProd::builder().build()?;
    let inference = product.infer([&cast(&shape("n,m")?, DType::I32)?])?;
    assert_eq!(inference.outputs()[0].elements(), Some(dims("m*n")));
    assert!(inference.assumptions().iter().any(|a| a.to_string().contains("2147483647")));

    for input in [cast(&shape("n+65536,65536")?, DType::I32)?, "i32[2]".parse()?] {
        let inference = product.infer([&input])?;
        assert_eq!((inference.outputs()[0].elements(), inference.assumptions()), (None, &[][..]));
    }
    Ok(())
}

#[test]
fn minus_one_in_a_shape_is_replaced() -> Result<()> {
    let target = Value::with_elements("i64[2]".parse()?, &[dims("n")[0], Dim::from(-1)])?;
    let is_open = infer(&*Equal::builder().build()?, [&target, &int(-1)])?;
    let chosen = infer(&*Where::builder().build()?, [&is_open, &int(1), &target])?;
    assert_eq!(chosen.elements(), Some(dims("n,1")));
    Ok(())
}

#[test]
fn a_shape_survives_a_trip_through_floats() -> Result<()> {
    let floats = cast(&shape("h,20")?, DType::F32)?;
    let windows = infer(&*Div::builder().build()?, [&floats, &Tensor::scalar(7_f32).into()])?;
    let rounded = infer(&*Ceil::builder().build()?, [&windows])?;
    assert_eq!(cast(&rounded, DType::I64)?.elements(), Some(dims("(h+6)/7,3")));
    Ok(())
}

#[test]
fn the_ends_of_a_shape_in_floats_are_dims() -> Result<()> {
    let floats = cast(&shape("h,w,3")?, DType::F32)?;
    let mut graph = Graph::new();
    let sizes = graph.input("sizes", shape("h,w,3")?)?;
    let sizes = graph.add(Cast::builder().to(DType::F32).build()?, [sizes])?;
    let least = graph.add(ReduceMin::builder().build()?, [sizes])?;
    let greatest = graph.add(ReduceMax::builder().build()?, [sizes])?;
    assert_eq!(graph.value(least).to_string(), "f32[1] = [min(h,w,3)]");
    assert_eq!(graph.value(greatest).to_string(), "f32[1] = [max(h,w,3)]");

    let halves = infer(&*Div::builder().build()?, [&floats, &Tensor::scalar(2_f32).into()])?;
    assert_eq!(infer(&*ReduceMax::builder().build()?, [&halves])?.to_string(), "f32[1]");
    Ok(())
}

#[test]
fn nonzero_finds_each_element_of_a_tensor_of_ones() -> Result<()> {
    let found = |element: i64| {
        let fill = ConstantOfShape::builder().value(Tensor::vector(vec![element])).build()?;
        let filled = infer(&fill, [&shape("2*n,m")?])?;
        infer(&*NonZero::builder().build()?, [&filled]).map(|found| found.to_string())
    };
    assert_eq!([found(1)?, found(0)?], ["i64[2,2*m*n]", "i64[2,?]"]);
    Ok(())
}

#[test]
fn clipping_a_shape_bounds_it() -> Result<()> {
    let clipped = infer(&*Clip::builder().build()?, [&shape("n,9")?, &int(2), &int(5)])?;
    assert_eq!(clipped.elements(), Some(dims("min(max(n,2),5),5")));
    Ok(())
}

#[test]
fn a_product_of_known_numbers_wraps_as_in_a_run() -> Result<()> {
    let numbers = Tensor::vector(vec![1_i64 << 62, 4]).into();
    let product = infer(&*ReduceProd::builder().build()?, [&numbers])?;
    assert_eq!(product.elements(), Some(dims("0")));
    Ok(())
}

fn assumed(inference: &Inference) -> Vec<String> {
    inference.assumptions().iter().map(ToString::to_string).collect()
}

#[test]
fn a_reshape_presumes_nothing_of_a_dim_that_it_keeps() -> Result<()> {
    let reshape: &AnyOp = &*Reshape::builder().build()?;
    let inference = reshape.infer([&"f32[s,b,6]".parse()?, &shape("s,2*b,3")?])?;
    assert_eq!(inference.outputs()[0].to_string(), "f32[s,2*b,3]");
    assert_eq!(assumed(&inference), ["b >= 1"]);
    Ok(())
}

#[test]
fn a_slice_by_symbols_presumes_only_the_usual_sign() -> Result<()> {
    let slice: &AnyOp = &*Slice::builder().build()?;
    let index = |text: &str| Value::with_elements("i64[1]".parse()?, &[text.parse()?]);
    let cut = |start, end| slice.infer([&"f32[100]".parse()?, &index(start)?, &index(end)?]);

    let tail = cut("-n", "100")?;
    assert_eq!(tail.outputs()[0].to_string(), "f32[min(n,100)]");
    assert_eq!(assumed(&tail), ["n >= 1"]);

    let head = cut("0", "n-5")?;
    let size = head.outputs()[0].ty().shape().dims().unwrap()[0];
    assert_eq!([2, 5, 9, 200].map(|n| size.evaluate(&|_| Some(n)).unwrap()), [97, 0, 4, 100]);
    assert!(head.assumptions().is_empty());
    Ok(())
}

#[test]
fn a_graph_lists_only_its_strongest_presumptions() -> Result<()> {
    let mut graph = Graph::new();
    let x = graph.input("x", "f32[n]".parse::<Value>()?)?;
    for (name, target) in [("a", "1,n"), ("b", "1,n/4,4")] {
        let target = graph.input(name, shape(target)?)?;
        graph.add(Reshape::builder().build()?, [x, target])?;
    }
    let presumed: Vec<_> = graph.presumptions().iter().map(ToString::to_string).collect();
    assert_eq!(graph.assumptions()[0].to_string(), "n >= 1");
    assert_eq!(presumed, ["n >= 4"]);
    Ok(())
}

#[test]
fn a_presumption_is_listed_beside_the_precondition_that_rests_on_it() -> Result<()> {
    let mut graph = Graph::new();
    let x = graph.input("x", "f32[100]".parse::<Value>()?)?;
    let start = graph.input("start", Value::with_elements("i64[1]".parse()?, &["-n".parse()?])?)?;
    let hundred = graph.constant(Tensor::vector(vec![100_i64]));
    let tail = graph.add(Slice::builder().build()?, [x, start, hundred])?;
    graph.add(Reshape::builder().build()?, [tail, hundred])?;

    // With n = 0 the slice keeps all 100 elements, so the graph runs although n < 100.
    assert_eq!(graph.preconditions()[0].to_string(), "n >= 100");
    assert_eq!(graph.presumptions()[0].to_string(), "n >= 1");
    Ok(())
}

#[test]
fn a_constant_that_a_slice_keeps_whole_stays_a_constant() -> Result<()> {
    let slice: &AnyOp = &*Slice::builder().build()?;
    let table = Value::from(Tensor::vector(vec![0.5_f32, 0.0, 2.0]));
    assert_eq!(infer(slice, [&table, &shape("0")?, &shape("n+3")?])?, table);
    assert!(!infer(slice, [&table, &shape("0")?, &shape("n+2")?])?.is_constant());
    Ok(())
}

/// A sum of this many symbols, which is about as many nodes.
fn long_sum(stem: &str, terms: usize) -> String {
    (0..terms).map(|term| format!("{stem}{term}")).collect::<Vec<_>>().join("+")
}

#[test]
fn why_names_the_size_limit_only_where_it_is_the_cause() -> Result<()> {
    let (a, b) = (long_sum("a", 60), long_sum("b", 60));
    let mut graph = Graph::new();
    let x = graph.input("x", format!("f32[{a},{b}]").parse::<Value>()?)?;
    let flat = graph.add(Flatten::builder().axis(0).build()?, [x])?;
    let found = graph.add(NonZero::builder().build()?, [x])?;
    let (a, b) = (graph.input("a", shape(&a)?)?, graph.input("b", shape(&b)?)?);
    let sum = graph.add(Add::builder().build()?, [a, b])?;
    let zeros = graph.add(ConstantOfShape::builder().build()?, [sum])?;
    let explained = [flat, zeros, found].map(|value| graph.why(value).unwrap().to_string());
    insta::assert_snapshot!(explained.join("\n"), @r##"
    onnx.Flatten "#0" gives %1: f32[1,flatten_0], since a dim would pass the size limit of an expression
    the elements of %5 from onnx.Add "#2" would pass the size limit of an expression, so onnx.ConstantOfShape "#3" gives %6: f32[constantofshape_2]
    onnx.NonZero "#1" gives %2: i64[2,nonzero_1], without knowing the elements of %x
    "##);
    Ok(())
}

#[test]
fn a_broadcast_of_many_symbols_keeps_its_value() -> Result<()> {
    let mut graph = Graph::new();
    let mut last = graph.input("one", "f32[1]".parse::<Value>()?)?;
    for number in (0..40).chain(0..40) {
        let next = graph.input("x", format!("f32[s{number}]").parse::<Value>()?)?;
        last = graph.add(Add::builder().build()?, [last, next])?;
    }
    let size = graph.ty(last).shape().dims().unwrap()[0];
    for (name, value) in [("s0", 0), ("s17", 5), ("s39", 1)] {
        let size_of = |symbol: &str| Some(if symbol == name { value } else { 1 });
        assert_eq!(size.evaluate(&size_of), Some(value));
    }
    Ok(())
}
