//! The kinds of value that an input takes or an output gives, one bit for each. The compiler
//! writes the same numbers.

use crate::{TensorType, ValueKind};

pub const TENSOR: u8 = 1;
pub const SEQUENCE: u8 = 2;
const OPTIONAL_TENSOR: u8 = 4;
const OPTIONAL_SEQUENCE: u8 = 8;
const MAP: u8 = 16;
const SEQUENCE_OF_MAPS: u8 = 32;

/// The kinds as which a value of this type may be taken. What is there serves as an optional too,
/// as a loop that starts from an optional may carry the value itself from then on.
pub fn of(ty: &TensorType) -> u8 {
    match (ty.kind(), ty.item().and_then(TensorType::kind)) {
        (None, _) => u8::MAX,
        (Some(ValueKind::Tensor), _) => TENSOR | OPTIONAL_TENSOR,
        (Some(ValueKind::Sequence), None) => SEQUENCE | OPTIONAL_SEQUENCE | SEQUENCE_OF_MAPS,
        (Some(ValueKind::Sequence), Some(ValueKind::Tensor)) => SEQUENCE | OPTIONAL_SEQUENCE,
        (Some(ValueKind::Sequence), Some(ValueKind::Map(_))) => SEQUENCE_OF_MAPS,
        (Some(ValueKind::Optional), None) => OPTIONAL_TENSOR | OPTIONAL_SEQUENCE,
        (Some(ValueKind::Optional), Some(ValueKind::Tensor)) => OPTIONAL_TENSOR,
        (Some(ValueKind::Optional), Some(ValueKind::Sequence)) => OPTIONAL_SEQUENCE,
        (Some(ValueKind::Map(_)), _) => MAP,
        _ => 0,
    }
}
