//! Elements that come from an input: any value of their type, and never known to be equal.

use opspec::{AnyOp, Attr, DType, Element, Graph, Operands, Tensor, Value, ValueId};

/// A graph of ONNX ops, built without ceremony.
#[derive(Default)]
struct Sketch(Graph);

impl Sketch {
    fn input(&mut self, ty: &str) -> ValueId {
        self.0.input("", ty.parse::<Value>().unwrap()).unwrap()
    }

    fn known<T: Element>(&mut self, elements: &[T]) -> ValueId {
        self.0.constant(Tensor::vector(elements.to_vec()))
    }

    fn add(&mut self, name: &str, inputs: &[ValueId]) -> ValueId {
        self.add_with(name, None, inputs)
    }

    fn add_with(
        &mut self,
        name: &str,
        attr: Option<(&'static str, Attr)>,
        inputs: &[ValueId],
    ) -> ValueId {
        let builder = opspec::dialects::onnx::registry().builder(&format!("onnx.{name}")).unwrap();
        let op: AnyOp =
            attr.into_iter().fold(builder, |b, (k, v)| b.attribute(k, v)).build().unwrap();
        let operands = match op.signature().inputs()[0].is_variadic() {
            true => Operands::new().with(inputs.iter().copied()),
            false => inputs.iter().copied().collect(),
        };
        self.0.add(op, operands).unwrap()
    }

    fn with<T: Element>(&mut self, name: &str, x: ValueId, elements: &[T]) -> ValueId {
        let known = self.known(elements);
        self.add(name, &[x, known])
    }

    fn cast(&mut self, x: ValueId, to: DType) -> ValueId {
        self.add_with("Cast", Some(("to", Attr::DType(to))), &[x])
    }

    fn concat(&mut self, parts: &[ValueId]) -> ValueId {
        self.add_with("Concat", Some(("axis", Attr::Int(0))), parts)
    }

    /// Checks that the graph gives `expected`, and still does once it is folded.
    #[track_caller]
    fn gives<T: Element>(mut self, output: ValueId, inputs: &[Tensor], expected: &[T]) {
        let expected = [Tensor::vector(expected.to_vec())];
        self.0.output(output).unwrap();
        assert_eq!(self.0.run(inputs).unwrap(), expected);
        self.0.fold().unwrap();
        assert_eq!(self.0.run(inputs).unwrap(), expected, "once folded");
    }
}

fn one<T: Element>(element: T) -> Tensor {
    Tensor::vector(vec![element])
}

fn zeros(len: usize) -> Tensor {
    Tensor::vector(vec![0_f32; len])
}

#[test]
fn a_choice_of_an_input_or_zero_is_not_zero() {
    let mut g = Sketch::default();
    let inputs = [g.input("bool[1]"), g.input("u8[1]"), g.known(&[0_u8])];
    let chosen = g.add("Where", &inputs);
    g.gives(chosen, &[one(true), one(7_u8)], &[7_u8]);
}

#[test]
fn two_masks_are_not_the_same_mask() {
    let mut g = Sketch::default();
    let p = g.input("bool[2]");
    let inner = g.with("And", p, &[false, true]);
    let outer = g.add("And", &[p, inner]);
    g.gives(outer, &[Tensor::vector(vec![true, true])], &[false, true]);
}

#[test]
fn a_choice_among_choices_keeps_every_size() {
    let mut g = Sketch::default();
    let (p, q, first, second) =
        (g.input("bool[1]"), g.input("bool[1]"), g.known(&[1_i64]), g.known(&[2_i64]));
    let inner = g.add("Where", &[p, first, second]);
    let outer = g.add("Where", &[q, inner, first]);
    assert_eq!(g.0.value(outer).to_string(), "i64[1] = [1..=2]");
    g.gives(outer, &[one(false), one(true)], &[2_i64]);
}

#[test]
fn data_may_wrap() {
    type Step = fn(&mut Sketch, ValueId) -> ValueId;
    let cases: [(&str, i64, Step); 9] = [
        ("Max", i64::MAX, |g, x| g.with("Add", x, &[1_i64])),
        ("Max", i64::MAX, |g, x| g.with("Add", x, &[i64::MAX - 1])),
        ("Max", i64::MAX, |g, x| g.with("Mul", x, &[2_i64])),
        ("Max", 1 << 21, |g, x| g.with("Pow", x, &[3_i64])),
        ("Min", i64::MIN, |g, x| g.add("Neg", &[x])),
        ("Min", i64::MIN, |g, x| g.add("Abs", &[x])),
        ("Min", i64::MIN, |g, x| g.with("Div", x, &[-1_i64])),
        ("Max", i64::MAX, |g, x| {
            let both = g.concat(&[x, x]);
            g.add("ReduceSum", &[both])
        }),
        ("Max", 2, |g, x| {
            let most = g.known(&[i64::MAX]);
            let both = g.concat(&[x, most]);
            g.add("ReduceProd", &[both])
        }),
    ];
    for (limit, value, step) in cases {
        let mut g = Sketch::default();
        let x = g.input("i64[1]");
        let limited = g.with(limit, x, &[value.signum() * 2]);
        let wrapped = step(&mut g, limited);
        let is_negative = g.with("Less", wrapped, &[0_i64]);
        g.gives(is_negative, &[one(value)], &[true]);
    }
}

#[test]
fn narrow_data_keeps_its_bounds() {
    let mut g = Sketch::default();
    let (x, zero) = (g.input("u8[1]"), g.known(&[0_u8]));
    let both = g.concat(&[x, zero]);
    let wide = g.cast(both, DType::I64);
    let next = g.with("Add", wide, &[1_i64]);
    assert_eq!(g.0.value(next).to_string(), "i64[2] = [1..=256, 1]");
}

#[test]
fn a_size_may_wrap_once_it_is_multiplied_enough() {
    for steps in
        [&[("Mul", 1 << 31), ("Mul", 1 << 31)][..], &[("Pow", 7), ("Pow", 8), ("Mul", 128_i64)]]
    {
        let mut g = Sketch::default();
        let x = g.input("f32[n]");
        let size = g.add("Shape", &[x]);
        let large = steps.iter().fold(size, |x, &(op, by)| g.with(op, x, &[by]));
        let is_negative = g.with("Less", large, &[0_i64]);
        g.gives(is_negative, &[zeros(2)], &[true]);
    }
}

#[test]
fn zero_keeps_its_sign() {
    type Step = fn(&mut Sketch, ValueId) -> ValueId;
    let steps: [Step; 6] = [
        |g, x| g.add("Neg", &[x]),
        |g, x| g.with("Mul", x, &[-1_f32]),
        |g, x| g.with("Div", x, &[-2_f32]),
        |g, x| g.with("Mul", x, &[-0_f32]),
        |g, x| {
            let below = g.with("Sub", x, &[0.5_f32]);
            g.add("Ceil", &[below])
        },
        |g, x| {
            let negated = g.add("Neg", &[x]);
            g.add("ReduceMax", &[negated])
        },
    ];
    for step in steps {
        let mut g = Sketch::default();
        let x = g.input("f32[0,n]");
        let sizes = g.add("Shape", &[x]);
        let floats = g.cast(sizes, DType::F32);
        let signed = step(&mut g, floats);
        let first = g.with("Gather", signed, &[0_i64]);
        g.gives(first, &[zeros(0).reshape(&[0, 3]).unwrap()], &[-0_f32]);
    }
}

#[test]
fn an_assumption_names_only_what_the_types_show() {
    let mut g = Sketch::default();
    let size = g.input("i64[1]");
    let filled = g.add("ConstantOfShape", &[size]);
    let assumed = |g: &Sketch| {
        format!("{:?}", g.0.assumptions().iter().map(ToString::to_string).collect::<Vec<_>>())
    };
    let matrix = g.input("f32[n,2]");
    g.add("Add", &[filled, matrix]);
    assert!(assumed(&g).contains("constantofshape_0"), "{}", assumed(&g));

    g.add("MatMul", &[matrix, filled]);
    assert_eq!(g.0.ty(filled).to_string(), "f32[2]");
    assert!(!assumed(&g).contains("constantofshape_0"), "{}", assumed(&g));
    assert!(assumed(&g).contains("%1.shape[0] == 2"), "{}", assumed(&g));
}
