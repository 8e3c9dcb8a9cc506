//! The reference as Markdown files, for a repository or for mdBook.

use std::collections::HashMap;

use super::address::{Files, relative};
use super::chapter::{Chapter, Volume};
use super::sheet::Sheet;
use crate::reference::document::{Document, text};
use crate::reference::markdown::{Writer, heading};

/// The pages of the site in Markdown, and mdBook's table of contents.
pub fn markdown(volumes: &[Volume<'_>], title: &str) -> Files {
    let chapters = Chapter::for_readers(volumes);
    let sheets = Sheet::all(&chapters, title);
    let known: HashMap<_, _> = sheets.iter().map(|s| (s.path.as_str(), &s.document)).collect();
    let (mut files, mut contents) = (Files::new(), "# Summary\n\n".to_owned());
    for Sheet { path, document, op, .. } in &sheets {
        let locate = |page: &str, anchor: &str| {
            let fragment = fragment(known.get(page)?, anchor).unwrap_or_default();
            Some(format!("{}.md{fragment}", relative(path, page)))
        };
        let writer = Writer { locate: &locate, section_mark: "##", rust_fence: "rust,ignore" };
        let name = writer.line(&text(&document.title));
        let (indent, name) = match op.map(|(page, version)| page.older(version)) {
            None => ("", name),
            Some(None) => ("  ", name),
            Some(Some(since)) => ("    ", format!("{name}, version {since}")),
        };
        let title = heading("#", &format!("{}{name}", document.qualifier));
        let page = format!("{title}\n\n{}\n", writer.body(document));
        files.insert(format!("{path}.md"), without_directives(&page));
        contents += &format!("{indent}- [{name}]({path}.md)\n");
    }
    files.insert("SUMMARY.md".to_owned(), contents);
    files
}

/// Only headings have anchors in Markdown, so a link leads to the section that holds its own.
/// Renderers agree on the anchor of a heading only if that is plain words.
fn fragment(document: &Document, anchor: &str) -> Option<String> {
    let holds = |own: &str| !own.is_empty() && own == anchor;
    let title = &document.sections.iter().find(|section| section.anchors().any(holds))?.title;
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric());
    title.split(' ').all(is_word).then(|| format!("#{}", title.to_lowercase().replace(' ', "-")))
}

/// mdBook obeys `{{#include FILE}}` even in code, so a word joiner goes before its `#`.
fn without_directives(markdown: &str) -> String {
    let mut out = String::new();
    for piece in markdown.split_inclusive('#') {
        match piece.strip_suffix('#').filter(|before| before.trim_end().ends_with("{{")) {
            Some(before) => out.extend([before, "\u{2060}#"]),
            None => out.push_str(piece),
        }
    }
    out
}
