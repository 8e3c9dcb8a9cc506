//! The compiler of op specs.

pub mod diagnostic;
pub mod load;
pub mod map;
pub mod model;
pub mod source;
pub mod syntax;
