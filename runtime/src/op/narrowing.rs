//! The attributes that say how a kernel's result becomes a narrow float.

use super::AnyOp;
use crate::{
    Attr, DType,
    tensor::{Direction, Narrowing},
};

impl AnyOp {
    /// What the attributes `saturate` and `round_mode` ask for, if the op has them.
    pub(super) fn narrowing(&self, dtype: DType) -> Narrowing {
        if !dtype.is_narrow() {
            return Narrowing::default();
        }
        let direction = match self.attribute("round_mode") {
            Some(Attr::String(mode)) if mode == "up" => Direction::Up,
            Some(Attr::String(mode)) if mode == "down" => Direction::Down,
            _ => Direction::Nearest,
        };
        Narrowing { saturate: self.attribute("saturate") == Some(&Attr::Bool(true)), direction }
    }
}
