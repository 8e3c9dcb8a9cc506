//! The reference: a `page` holds the facts about an op, an `outline` words them as a
//! `document`, and each format draws that document.
//!
//! The macro needs only rustdoc. The other formats are behind the `tools` feature.

#[cfg_attr(not(feature = "tools"), allow(dead_code, reason = "rustdoc has no titles or anchors"))]
mod document;
mod markdown;
mod monospace;
mod outline;
#[cfg_attr(not(feature = "tools"), allow(dead_code, reason = "some facts are only for JSON"))]
mod page;
mod paths;
mod prose;
#[cfg(feature = "tools")]
mod site;
#[cfg(feature = "tools")]
mod terminal;
#[cfg(test)]
mod tests;
mod tokens;

#[cfg(feature = "tools")]
pub use site::{Files, Volume, html, json, markdown};
#[cfg(feature = "tools")]
pub use terminal::terminal;
#[cfg(feature = "tools")]
pub(crate) use {outline::parameter_type, page::templates};

use crate::model::{Dialect, Op};
use markdown::Writer;
use page::Page;

/// Markdown from a spec, made safe for a doc attribute.
pub(crate) fn rustdoc(markdown: &str) -> String {
    Writer::RUSTDOC.blocks(&prose::blocks(markdown))
}

/// The summary, the signature and the description of an op, for an editor.
#[cfg(feature = "tools")]
pub(crate) fn op_card(dialect: &Dialect, op: &Op) -> String {
    let page = Page::new(dialect, op, None);
    let mut document = outline::op(dialect, &page, page.latest());
    document.sections.clear();
    Writer::RUSTDOC.body(&document)
}

/// The page of an op, for a doc attribute.
pub(crate) fn op_rustdoc(dialect: &Dialect, op: &Op) -> String {
    let page = Page::new(dialect, op, None);
    Writer::RUSTDOC.body(&outline::op(dialect, &page, page.latest()))
}
