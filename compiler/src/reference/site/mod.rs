//! The reference of several dialects, as files.

mod catalog;
mod guide;
mod highlight;
mod html;
mod json;

use std::collections::{BTreeMap, HashSet};

pub use html::html;
pub use json::json;

use super::document::{Document, text};
use super::{markdown::Writer, outline, page::Page, paths};
use crate::model::Dialect;

/// The contents of files, by their paths within the output folder, with `/` between the parts.
pub type Files = BTreeMap<String, String>;

const INDEX: &str = "index";
const GUIDE: &str = "guide";

/// A dialect with the pages of its ops.
struct Chapter<'a> {
    dialect: &'a Dialect,
    /// By category, and then by name in any case.
    pages: Vec<Page<'a>>,
}

impl<'a> Chapter<'a> {
    fn all(dialects: &[&'a Dialect]) -> Vec<Self> {
        let chapters = dialects.iter().map(|dialect| {
            let mut pages: Vec<_> = dialect.ops.iter().map(|op| Page::new(dialect, op)).collect();
            pages.sort_by_cached_key(|page| (page.category, page.name.to_lowercase()));
            Self { dialect, pages }
        });
        let mut chapters: Vec<_> = chapters.collect();
        chapters.sort_by_key(|chapter| chapter.name());
        chapters
    }

    fn name(&self) -> &'a str {
        &self.dialect.name
    }

    fn categories(&self) -> impl Iterator<Item = &[Page<'a>]> {
        self.pages.chunk_by(|a, b| a.category == b.category)
    }

    fn path_of(&self, page: &Page<'_>) -> String {
        paths::op(self.name(), page.name, None)
    }
}

/// The address of the file at `path` for a link on the page at `from`.
fn relative(from: &str, path: &str) -> String {
    match from.split_once('/') {
        None => path.to_owned(),
        Some((folder, _)) => match path.split_once('/') {
            Some((same, name)) if same == folder => name.to_owned(),
            _ => format!("../{path}"),
        },
    }
}

/// A Markdown file for each op and dialect, an index, and mdBook's table of contents.
pub fn markdown(dialects: &[&Dialect], title: &str) -> Files {
    let chapters = Chapter::all(dialects);
    let mut documents: Vec<(String, Document)> =
        vec![(INDEX.into(), catalog::index(&chapters, title)), (GUIDE.into(), guide::guide())];
    for chapter in &chapters {
        documents.push((paths::dialect(chapter.name()), catalog::dialect(chapter)));
        for page in &chapter.pages {
            documents
                .push((chapter.path_of(page), outline::op(chapter.dialect, page, page.latest())));
        }
    }
    let known: HashSet<_> = documents.iter().map(|(path, _)| path.as_str()).collect();
    let (mut files, mut contents) = (Files::new(), "# Summary\n\n".to_owned());
    for (path, document) in &documents {
        let locate = |page: &str| known.contains(page).then(|| relative(path, page) + ".md");
        let writer = Writer { locate: &locate, section_mark: "##", rust_fence: "rust,ignore" };
        let name = writer.line(&text(&document.title));
        let heading = format!("# {}{name}", document.qualifier);
        let page = format!("{heading}\n\n{}\n", writer.body(document));
        files.insert(format!("{path}.md"), without_directives(&page));
        let indent = if document.qualifier.is_empty() { "" } else { "  " };
        contents += &format!("{indent}- [{name}]({path}.md)\n");
    }
    files.insert("SUMMARY.md".to_owned(), contents);
    files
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
