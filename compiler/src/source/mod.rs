//! Spec files, the YAML in them, and positions in both.

mod node;
mod span;

pub use node::{Node, Yaml};
pub use span::{Span, Spanned, Text};
