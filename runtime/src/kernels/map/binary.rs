//! Kernels of two inputs that are written by hand.

/// Defines a static kernel from the lanes that it computes in, and its formula.
macro_rules! binary_kernel {
    ($name:ident, [$($loop:ident),*], |$lane:ident, $a:ident, $b:ident| $body:expr) => {
        pub(super) static $name: $crate::kernels::map::MapKernel = {
            use $crate::kernels::map::{Formula, Lane, MapKernel, Operand, each, once};
            struct Binary;
            impl Formula<2, 0> for Binary {
                #[inline(always)]
                fn apply<L: Lane>(
                    $lane: &mut L,
                    [$a, $b]: [L::Number; 2],
                    _: [L::Number; 0],
                ) -> L::Number {
                    $body
                }
            }
            let mut kernel = MapKernel {
                operands: &[Operand::Input(0), Operand::Input(1)],
                uniforms: &[],
                fractional: false,
                is_copy: false,
                f32: None,
                f64: None,
                i64: None,
                u64: None,
                symbolic: &once::<Binary, 2, 0>,
            };
            $(kernel.$loop = Some(&each::<Binary, _, 2, 0>);)*
            kernel
        };
    };
}

#[cfg(any(test, feature = "onnx"))]
pub(crate) use binary_kernel;

binary_kernel!(ADD, [f32, f64, i64, u64], |lane, a, b| lane.add(a, b));
binary_kernel!(MIN, [f32, f64, i64, u64], |lane, a, b| lane.min(a, b));
binary_kernel!(MAX, [f32, f64, i64, u64], |lane, a, b| lane.max(a, b));
