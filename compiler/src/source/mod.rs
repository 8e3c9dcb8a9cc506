//! Spec files, the YAML in them, and the way from a span back to its text.

mod files;
mod marker;
mod node;
mod scalar;
mod screen;
mod yaml;

pub use crate::span::{Span, Spanned, Text};
pub use files::Sources;
pub(crate) use files::{MAX_FILE_BYTES, Place, Splice};
pub use node::{Node, Yaml};
pub(crate) use scalar::one_line;
