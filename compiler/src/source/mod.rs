//! Spec files, the YAML in them, and positions in both.

mod files;
mod marker;
mod node;
mod scalar;
mod screen;
mod span;
mod yaml;

pub use files::Sources;
pub(crate) use files::{MAX_FILE_BYTES, Place, Splice};
pub use node::{Node, Yaml};
pub(crate) use scalar::one_line;
pub use span::{Span, Spanned, Text};
