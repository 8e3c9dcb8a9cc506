//! The type notation. What is printed must parse back.

#![no_main]

use opspec::TensorType;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(ty) = text.parse::<TensorType>() {
        let printed = ty.to_string();
        let again = printed.parse::<TensorType>();
        assert!(again.is_ok(), "{text:?} prints as {printed:?}, which gives {again:?}");
    }
});
