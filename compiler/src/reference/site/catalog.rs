//! The pages that list ops: the index, and one for each dialect.

use heck::ToKebabCase;

use super::address::GUIDE;
use super::chapter::Chapter;
use crate::reference::document::{Block, Document, Entry, Language, Line, code, text};
use crate::reference::page::{Page, TypeVar};
use crate::reference::{outline, paths, prose};

pub(super) fn index(chapters: &[Chapter<'_>], title: &str) -> Document {
    let ops = count(chapters.iter().map(|chapter| chapter.pages.len()).sum(), "op");
    let summary = text(&format!("{ops} in {}. ", count(chapters.len(), "dialect")))
        .link(GUIDE.to_owned(), "", text("How to read these pages"))
        .text(".");
    let mut document = Document::new(title, summary);
    for chapter in chapters {
        let more = Line::new().link(paths::dialect(chapter.name()), "", text("About this dialect"));
        let summary = prose::line(&chapter.dialect.summary).text(" ").then(more).text(".");
        let mut blocks = vec![Block::Paragraph(summary)];
        blocks.extend(category_links(chapter));
        for pages in chapter.categories() {
            if !pages[0].category.is_empty() {
                blocks.push(Block::Heading(category_title(pages[0].category)));
            }
            blocks.extend(listing(chapter, pages));
        }
        document.section(&format!("dialect-{}", chapter.name()), chapter.name(), blocks);
    }
    document
}

pub(super) fn dialect(chapter: &Chapter<'_>) -> Document {
    let dialect = chapter.dialect;
    let mut document = Document::new(chapter.name(), prose::line(&dialect.summary));
    document.lead = prose::blocks(&dialect.doc);
    for pages in chapter.categories() {
        let (id, title) =
            (category_id(chapter, pages[0].category), category_title(pages[0].category));
        document.section(&id, &title.plain(), listing(chapter, pages));
    }
    let sets = dialect.type_sets.iter().map(|set| outline::type_variable(&TypeVar::new(set)));
    document.section("types", "Type sets", Block::entries(sets));
    let functions = dialect.functions.iter().map(outline::function);
    document.section("functions", "Functions", Block::entries(functions));
    let templates = dialect.templates.iter().map(|template| {
        let name = template.name.as_str();
        let users = chapter.pages.iter().filter(|page| page.templates.contains(&name));
        let users: Vec<_> = users.map(|page| link(chapter, page)).collect();
        let params: Vec<_> = template.params.iter().map(|param| param.as_str()).collect();
        let parents = template.parents.iter().map(|parent| {
            let anchor = format!("template-{parent}");
            text("starts from ").link(paths::dialect(chapter.name()), &anchor, code(parent))
        });
        let users = if users.is_empty() { vec![text("no op")] } else { users };
        Entry {
            anchor: format!("template-{name}"),
            term: code(name),
            code: (!params.is_empty())
                .then(|| Language::Plain.code(&format!("({})", params.join(", ")))),
            tags: parents.collect(),
            body: vec![Block::Paragraph(text("Used by ").series(users).text("."))],
        }
    });
    document.section("templates", "Templates", Block::entries(templates));
    document
}

/// The anchor of a category on its dialect's page. Categories that would share one are numbered.
pub(super) fn category_id(chapter: &Chapter<'_>, category: &str) -> String {
    let slug = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), " ").to_kebab_case();
    let earlier =
        chapter.categories().map(|pages| pages[0].category).take_while(|c| *c != category);
    let own = slug(category);
    let id = if own.is_empty() { "ops".to_owned() } else { format!("ops-{own}") };
    match earlier.filter(|other| slug(other) == own).count() {
        0 => id,
        repeats => format!("{id}_{repeats}"),
    }
}

/// `linear_algebra` reads "Linear algebra".
pub(super) fn category_title(category: &str) -> Line {
    let mut rest = category.chars().map(|c| if c == '_' { ' ' } else { c });
    match rest.next() {
        Some(first) => text(&first.to_uppercase().chain(rest).collect::<String>()),
        None => text("Ops"),
    }
}

fn category_links(chapter: &Chapter<'_>) -> Option<Block> {
    let links = chapter.categories().map(|pages| pages[0].category).map(|category| {
        let anchor = category_id(chapter, category);
        Line::new().link(paths::dialect(chapter.name()), &anchor, category_title(category))
    });
    let line = links.reduce(|line, link| line.text(", ").then(link));
    line.filter(|line| line.0.len() > 1).map(Block::Paragraph)
}

fn listing(chapter: &Chapter<'_>, pages: &[Page<'_>]) -> Option<Block> {
    Block::entries(pages.iter().map(|page| {
        let mut summary = prose::line(page.summary);
        if let Some(until) = page.until {
            summary = summary.text(&format!(" Removed after version {until}."));
        }
        Entry {
            term: link(chapter, page),
            body: vec![Block::Paragraph(summary)],
            ..Entry::default()
        }
    }))
}

fn link(chapter: &Chapter<'_>, page: &Page<'_>) -> Line {
    Line::new().link(chapter.path_of(page), "", code(page.name))
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
