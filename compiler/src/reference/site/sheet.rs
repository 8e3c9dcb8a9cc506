//! Every page of the reference, in reading order.

use super::address::{GUIDE, INDEX};
use super::chapter::Chapter;
use super::{catalog, guide};
use crate::reference::document::Document;
use crate::reference::page::{Page, Version};
use crate::reference::{outline, paths};

/// A document, and its place in the site.
pub(super) struct Sheet<'a> {
    pub path: String,
    pub document: Document,
    pub chapter: Option<&'a Chapter<'a>>,
    pub op: Option<(&'a Page<'a>, &'a Version<'a>)>,
}

impl<'a> Sheet<'a> {
    /// After a dialect come its ops, and after an op its older versions.
    pub fn all(chapters: &'a [Chapter<'a>], title: &str) -> Vec<Self> {
        let sheet = |path, document, chapter| Self { path, document, chapter, op: None };
        let mut sheets = vec![
            sheet(INDEX.to_owned(), catalog::index(chapters, title), None),
            sheet(GUIDE.to_owned(), guide::guide(), None),
        ];
        for chapter in chapters {
            let path = paths::dialect(chapter.name());
            sheets.push(sheet(path, catalog::dialect(chapter), Some(chapter)));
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
