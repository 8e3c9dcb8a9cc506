//! The reference of several dialects, as files.

mod book;
mod catalog;
mod guide;
mod highlight;
mod html;
mod json;

use std::collections::BTreeMap;

pub use book::markdown;
pub use html::html;
pub use json::json;

use super::document::{Block, Document, Section};
use super::page::{Page, Version};
use super::{outline, paths};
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

/// A document, and its place in the site.
struct Sheet<'a> {
    path: String,
    document: Document,
    chapter: Option<&'a Chapter<'a>>,
    op: Option<(&'a Page<'a>, &'a Version<'a>)>,
}

impl<'a> Sheet<'a> {
    /// In reading order: after a dialect come its ops, and after an op its older versions.
    fn all(chapters: &'a [Chapter<'a>], title: &str) -> Vec<Self> {
        let sheet = |path, document, chapter| Self { path, document, chapter, op: None };
        let mut sheets = vec![
            sheet(INDEX.to_owned(), catalog::index(chapters, title), None),
            sheet(GUIDE.to_owned(), guide::guide(), None),
        ];
        for chapter in chapters {
            sheets.push(sheet(
                paths::dialect(chapter.name()),
                catalog::dialect(chapter),
                Some(chapter),
            ));
            for page in &chapter.pages {
                sheets.extend(page.versions.iter().rev().map(|version| Self {
                    path: paths::op(chapter.name(), page.name, page.older(version)),
                    document: outline::op(chapter.dialect, page, version),
                    chapter: Some(chapter),
                    op: Some((page, version)),
                }));
            }
        }
        sheets
    }
}

impl Section {
    /// Its own anchor, and those of its entries.
    fn anchors(&self) -> impl Iterator<Item = &str> {
        let entries = self.blocks.iter().flat_map(|block| match block {
            Block::Entries(entries) => entries.as_slice(),
            _ => &[],
        });
        entries.map(|entry| entry.anchor.as_str()).chain([self.id.as_str()])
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
