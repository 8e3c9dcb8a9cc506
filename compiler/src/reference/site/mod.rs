//! The reference of several dialects, as files.

mod address;
mod book;
mod catalog;
mod chapter;
mod escape;
mod guide;
mod highlight;
mod html;
mod json;
mod links;
mod math;
mod search;
mod sheet;

pub use address::Files;
pub use book::markdown;
pub use chapter::Volume;
pub use html::html;
pub use json::json;
