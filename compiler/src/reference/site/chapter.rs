//! The dialects of a reference, each with the pages of its ops.

use super::math::Fixed;
use crate::model::{self, Dialect};
use crate::reference::page::Page;
use crate::reference::paths;
use crate::typed::{CheckedDialect, CheckedVersion};

/// A dialect to write the reference of.
pub struct Volume<'a> {
    /// Its specs.
    pub dialect: &'a CheckedDialect,
    /// The path of the Rust module that holds its items, for `use` lines.
    pub module: String,
}

/// A dialect with the pages of its ops.
pub(super) struct Chapter<'a> {
    pub dialect: &'a Dialect,
    pub checked: &'a CheckedDialect,
    /// By category, and then by name in any case.
    pub pages: Vec<Page<'a>>,
}

impl<'a> Chapter<'a> {
    pub fn all(volumes: &[Volume<'a>]) -> Vec<Self> {
        let chapters = volumes.iter().map(|volume| {
            let dialect = &volume.dialect.model;
            let pages = dialect.ops.iter().map(|op| Page::new(dialect, op, Some(&volume.module)));
            let mut pages: Vec<_> = pages.collect();
            pages.sort_by_cached_key(|page| (page.category, page.name.to_lowercase()));
            Self { dialect, checked: volume.dialect, pages }
        });
        let mut chapters: Vec<_> = chapters.collect();
        chapters.sort_by_key(|chapter| chapter.name());
        chapters
    }

    /// The same without the constraints that a version cannot break, since they are about
    /// arguments that it lacks.
    pub fn for_readers(volumes: &[Volume<'a>]) -> Vec<Self> {
        let mut chapters = Self::all(volumes);
        for Self { checked, pages, .. } in &mut chapters {
            for Page { name, versions, .. } in pages {
                for version in versions {
                    let Some((model, typed)) = typed(checked, name, version.since) else {
                        continue;
                    };
                    let fixed = Fixed::new(model, typed);
                    let mut is_idle =
                        typed.constraints.iter().map(|c| fixed.settles(&c.check.expr));
                    version.constraints.retain(|_| is_idle.next() != Some(true));
                }
            }
        }
        chapters
    }

    pub fn name(&self) -> &'a str {
        &self.dialect.name
    }

    pub fn categories(&self) -> impl Iterator<Item = &[Page<'a>]> {
        self.pages.chunk_by(|a, b| a.category == b.category)
    }

    pub fn path_of(&self, page: &Page<'_>) -> String {
        paths::op(self.name(), page.name, None)
    }
}

/// The model and the typed form of the version of an op that starts at `since`.
pub(super) fn typed<'a>(
    dialect: &'a CheckedDialect,
    op: &str,
    since: u32,
) -> Option<(&'a model::Version, &'a CheckedVersion)> {
    let ops = &dialect.model.ops;
    let at = ops.binary_search_by_key(&op, |op| op.name.as_str()).ok()?;
    ops[at].versions.iter().zip(&dialect.ops[at].versions).find(|(model, _)| model.since == since)
}
