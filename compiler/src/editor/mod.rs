//! The language server: diagnostics, hover, go-to-definition and completion for spec files.
//!
//! It keeps only the text of the open files. Each answer comes from loading the few files that
//! matter, so nothing can go stale.

mod analysis;
mod cursor;
mod members;
mod position;
mod problems;
mod project;
mod queries;
mod repair;
mod scope;
mod server;
mod slot;
mod symbol;

pub use server::serve;
