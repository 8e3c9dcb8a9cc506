//! The compiler of op specs: it loads YAML, checks it, and emits Rust and reference pages.
//!
//! It serves the `opspec::dialect!` macro and the `opspec` command. Its modules are public only
//! for those, and may change in any release. What a build script or an editor needs is stable:
//!
//! ```
//! let compilation = opspec_compiler::compile("no/such/folder".as_ref());
//! assert!(compilation.has_errors());
//! assert!(compilation.report().starts_with("error: cannot read the specs"));
//! ```

mod budget;
mod compile;
#[doc(hidden)]
pub mod diagnostic;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod editor;
mod emit;
#[doc(hidden)]
pub mod load;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod plan;
#[doc(hidden)]
pub mod reference;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod schema;
mod selection;
#[doc(hidden)]
pub mod source;
mod span;
mod syntax;
#[doc(hidden)]
pub mod typed;

#[doc(hidden)]
pub use compile::with_large_stack;
pub use compile::{Compilation, compile, compile_with, expand};
#[doc(hidden)]
pub use emit::{Options, RUNTIME_ALIAS};
