//! The built-in dialects, each behind the cargo feature of its name.

use crate::{DialectDef, Registry};

#[cfg(feature = "ai_onnx_ml")]
pub mod ai_onnx_ml;

#[cfg(feature = "com_microsoft")]
pub mod com_microsoft;

/// Samsung ONE's loco.
#[cfg(feature = "loco")]
pub mod loco {
    crate::dialect!("op-specs/loco", derive(Eq, Hash), non_exhaustive);
}

/// Core ML's Model Intermediate Language: three ops, and with the feature `mil_all` the rest.
#[cfg(feature = "mil")]
pub mod mil {
    #[cfg(feature = "mil_all")]
    crate::dialect!("op-specs/mil", derive(Eq, Hash), non_exhaustive);
    #[cfg(not(feature = "mil_all"))]
    include!(concat!(env!("OUT_DIR"), "/mil.rs"));
}

/// MindSpore.
#[cfg(feature = "mindspore")]
pub mod mindspore {
    crate::dialect!("op-specs/mindspore", derive(Eq, Hash), non_exhaustive);
}

/// MindSpore Lite.
#[cfg(feature = "mslite")]
pub mod mslite {
    crate::dialect!("op-specs/mslite", derive(Eq, Hash), non_exhaustive);
}

#[cfg(feature = "onnx-infer")]
pub mod onnx;

/// OpenVINO.
#[cfg(feature = "openvino")]
pub mod openvino {
    crate::dialect!("op-specs/openvino", derive(Eq, Hash), non_exhaustive);
}

/// TensorFlow Lite, as Samsung ONE has it.
#[cfg(feature = "tfl")]
pub mod tfl {
    crate::dialect!("op-specs/tfl", derive(Eq, Hash), non_exhaustive);
}

/// The ops of all built-in dialects that are enabled.
pub fn registry() -> Registry {
    let dialects: &[&DialectDef] = &[
        #[cfg(feature = "ai_onnx_ml")]
        &ai_onnx_ml::DIALECT,
        #[cfg(feature = "com_microsoft")]
        &com_microsoft::DIALECT,
        #[cfg(feature = "loco")]
        &loco::DIALECT,
        #[cfg(feature = "mil")]
        &mil::DIALECT,
        #[cfg(feature = "mindspore")]
        &mindspore::DIALECT,
        #[cfg(feature = "mslite")]
        &mslite::DIALECT,
        #[cfg(feature = "onnx-infer")]
        &onnx::DIALECT,
        #[cfg(feature = "openvino")]
        &openvino::DIALECT,
        #[cfg(feature = "tfl")]
        &tfl::DIALECT,
    ];
    Registry::of(dialects)
}
