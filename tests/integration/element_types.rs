//! The compiler does not depend on the runtime, so each has a table of element types.

use opspec::DType;
use opspec_compiler::model::{self, Class};

#[test]
fn the_compiler_and_the_runtime_agree_on_element_types() {
    let of_runtime = DType::ALL.iter().map(|&ty| {
        let kind = (ty.is_integer(), ty.is_float(), ty.is_runnable());
        (ty as u8, format!("{ty:?}"), ty.name(), ty.bits(), kind)
    });
    let of_compiler = model::DType::ALL.iter().map(|&ty| {
        let kind = (ty.is_integer(), ty.class() == Class::Float, ty.is_runnable());
        (ty as u8, ty.variant().to_owned(), ty.name(), ty.bits(), kind)
    });
    assert_eq!(of_runtime.collect::<Vec<_>>(), of_compiler.collect::<Vec<_>>());
}

#[test]
fn both_read_the_same_spellings() {
    for prefix in ["f", "fp", "float", "bf", "bfloat", "i", "int", "u", "uint", "c", "complex"] {
        for suffix in ["2", "4", "8", "16", "32", "64", "128", "8e5m2", ""] {
            let text = format!("{prefix}{suffix}");
            let of_runtime = text.parse().ok().map(DType::name);
            assert_eq!(of_runtime, model::DType::parse(&text).map(model::DType::name), "{text}");
        }
    }
}
