//! The reference as a site that opens from disk. The templates escape whatever they are given,
//! except for the markup that this module makes.

use std::{borrow::Cow, collections::HashSet};

use minijinja::{Environment, Error, Value, context};

use super::address::{Files, GUIDE, INDEX, relative};
use super::chapter::{self, Chapter, Volume};
use super::escape::escaped;
use super::highlight::highlight;
use super::links::Links;
use super::math::Typesetter;
use super::sheet::Sheet;
use super::{catalog, search};
use crate::reference::document::{
    Block, Code, Entry, Example, Figure, Inline, Language, Line, Section, Signature, Subject,
    Target, text,
};
use crate::reference::page::{Page, Version};
use crate::reference::paths;

const TEMPLATES: [(&str, &str); 3] = [
    ("page.html", include_str!("assets/page.html")),
    ("entries.html", include_str!("assets/entries.html")),
    ("example.html", include_str!("assets/example.html")),
];

const COPY_BUTTON: &str = r#"<button class="copy" type="button" aria-live="polite">Copy</button>"#;

/// How many ops of its category a page lists on each side of its own. With all of them, a site
/// would grow as the square of a large category.
const NEIGHBORS: usize = 50;

/// A page for each version of each op and for each dialect, an index, and what they load.
pub fn html(volumes: &[Volume<'_>], title: &str) -> Result<Files, String> {
    build(&Chapter::for_readers(volumes), title)
        .map_err(|error| format!("cannot make a page: {error}"))
}

fn build(chapters: &[Chapter<'_>], title: &str) -> Result<Files, Error> {
    let mut templates = Environment::new();
    for (name, source) in TEMPLATES {
        templates.add_template(name, source)?;
    }
    let sheets = Sheet::all(chapters, title);
    let known = sheets.iter().map(|sheet| sheet.path.as_str()).collect();
    let site = Site { templates, chapters, title: text(title).plain(), known };
    let mut files = Files::from([
        ("style.css".to_owned(), include_str!("assets/style.css").to_owned()),
        ("site.js".to_owned(), include_str!("assets/site.js").to_owned()),
        ("search.js".to_owned(), include_str!("assets/search.js").to_owned()),
        ("search-index.js".to_owned(), search::index(chapters)),
    ]);
    for sheet in &sheets {
        files.insert(format!("{}.html", sheet.path), Painter::new(&site, sheet).page()?);
    }
    Ok(files)
}

struct Site<'a> {
    templates: Environment<'static>,
    chapters: &'a [Chapter<'a>],
    title: String,
    /// The paths of all pages.
    known: HashSet<&'a str>,
}

struct Painter<'a> {
    site: &'a Site<'a>,
    sheet: &'a Sheet<'a>,
    links: Links,
    typesetter: Option<Typesetter<'a>>,
}

impl<'a> Painter<'a> {
    fn new(site: &'a Site<'a>, sheet: &'a Sheet<'a>) -> Self {
        let anchors = sheet.document.sections.iter().flat_map(Section::anchors).collect();
        let guide = relative(&sheet.path, GUIDE) + ".html";
        let dialect = sheet.chapter.map(|chapter| chapter.checked);
        let version = (dialect.zip(sheet.op)).and_then(|(dialect, (page, version))| {
            chapter::typed(dialect, page.name, version.since)
        });
        let typesetter = dialect.map(|dialect| Typesetter::new(dialect, version));
        Self { site, sheet, links: Links::new(&anchors, version, guide), typesetter }
    }

    fn page(&self) -> Result<String, Error> {
        let Sheet { path, document, chapter, op } = self.sheet;
        let sections = document.sections.iter().map(|section| {
            let body = self.blocks(&section.blocks)?;
            let has_math = body.contains("<math");
            Ok(context!(id => section.id.as_str(), title => section.title.as_str(), body => safe(body), has_math))
        });
        let dialects = self.site.chapters.iter().map(|each| {
            let is_current = chapter.is_some_and(|chapter| chapter.name() == each.name());
            self.link(&paths::dialect(each.name()), each.name(), is_current)
        });
        let page = context! {
            site => self.site.title.as_str(),
            root => safe(relative(path, "")),
            kind => match path.as_str() {
                INDEX => "catalog index",
                GUIDE => "guide",
                _ if op.is_some() => "op",
                _ => "catalog",
            },
            qualifier => document.qualifier.as_str(),
            title => document.title.as_str(),
            description => document.summary.plain(),
            summary => self.line(&document.summary),
            lead => safe(self.blocks(&document.lead)?),
            sections => sections.collect::<Result<Vec<_>, Error>>()?,
            dialects => dialects.collect::<Vec<_>>(),
            op => chapter.zip(*op).map(|(chapter, (page, shown))| self.surroundings(chapter, page, shown)),
        };
        Ok(self.render("page.html", page)? + "\n")
    }

    /// The links from an op to its dialect, its other versions and the ops of its category.
    fn surroundings(&self, chapter: &Chapter<'_>, page: &Page<'_>, shown: &Version<'_>) -> Value {
        let versions = page.versions.iter().map(|version| {
            let path = paths::op(chapter.name(), page.name, page.older(version));
            self.link(&path, &version.since.to_string(), version.since == shown.since)
        });
        let category = chapter.categories().find(|pages| pages[0].category == page.category);
        let category = category.unwrap_or_default();
        let at = category.iter().take_while(|other| other.name != page.name).count();
        let siblings =
            (category.iter().take(at + NEIGHBORS + 1).skip(at.saturating_sub(NEIGHBORS))).map(
                |other| self.link(&chapter.path_of(other), other.name, other.name == page.name),
            );
        context! {
            dialect => self.link(&paths::dialect(chapter.name()), chapter.name(), false),
            category => catalog::category_title(page.category).plain(),
            category_id => catalog::category_id(chapter, page.category),
            older => page.older(shown),
            versions => versions.collect::<Vec<_>>(),
            siblings => siblings.collect::<Vec<_>>(),
        }
    }

    fn link(&self, page: &str, label: &str, is_current: bool) -> Value {
        let current = if is_current { " aria-current=\"true\"" } else { "" };
        let href = safe(relative(&self.sheet.path, page) + ".html");
        context!(href, label, current => safe(current.to_owned()))
    }

    fn render(&self, template: &str, context: Value) -> Result<String, Error> {
        self.site.templates.get_template(template)?.render(context)
    }

    fn blocks(&self, blocks: &[Block]) -> Result<String, Error> {
        blocks.iter().map(|block| Ok(self.block(block)? + "\n")).collect()
    }

    fn block(&self, block: &Block) -> Result<String, Error> {
        Ok(match block {
            Block::Paragraph(line) => format!("<p>{}</p>", self.inlines(line)),
            Block::Heading(line) => format!("<h3>{}</h3>", self.inlines(line)),
            Block::Code(code) if code.language == Language::Rust => format!(
                "<div class=\"snippet\"><pre><code>{}</code></pre>{COPY_BUTTON}</div>",
                self.code(code)
            ),
            Block::Code(code) => {
                let math = self.math(code).unwrap_or_default();
                format!("{math}<pre><code>{}</code></pre>", self.code(code))
            }
            Block::Signature(Signature(parts)) => {
                let parts = parts.iter().map(|part| {
                    let pieces =
                        part.iter().map(|piece| format!("<span>{}</span>", self.code(piece)));
                    format!("<code>{}</code>\n", pieces.collect::<Vec<_>>().join(" "))
                });
                format!("<div class=\"signature\">\n{}</div>", parts.collect::<String>())
            }
            Block::List(first, items) => {
                let items = items.iter().map(|item| Ok(format!("<li>{}</li>", self.blocks(item)?)));
                let items = items.collect::<Result<String, Error>>()?;
                match first {
                    Some(first) => format!("<ol start=\"{first}\">{items}</ol>"),
                    None => format!("<ul>{items}</ul>"),
                }
            }
            Block::Quote(blocks) => format!("<blockquote>{}</blockquote>", self.blocks(blocks)?),
            Block::Table(rows) => {
                let rows = rows.iter().enumerate().map(|(index, row)| {
                    let tag = if index == 0 { "th" } else { "td" };
                    let cells =
                        row.iter().map(|cell| format!("<{tag}>{}</{tag}>", self.inlines(cell)));
                    format!("<tr>{}</tr>\n", cells.collect::<String>())
                });
                format!("<div class=\"table\"><table>\n{}</table></div>", rows.collect::<String>())
            }
            Block::Entries(entries) => {
                let entries: Result<Vec<_>, _> = entries.iter().map(|e| self.entry(e)).collect();
                self.render("entries.html", context!(entries => entries?))?
            }
            Block::Example(example) => self.example(example)?,
        })
    }

    fn entry(&self, entry: &Entry) -> Result<Value, Error> {
        Ok(context! {
            anchor => entry.anchor.as_str(),
            term => self.line(&entry.term),
            code => entry.code.as_ref().map(|code| self.code(code)),
            math => entry.code.as_ref().and_then(|code| self.math(code)).map(safe),
            tags => entry.tags.iter().map(|tag| self.line(tag)).collect::<Vec<_>>(),
            body => safe(self.blocks(&entry.body)?),
        })
    }

    fn example(&self, example: &Example) -> Result<String, Error> {
        let figures = |figures: &[Figure]| figures.iter().map(figure).collect::<Vec<_>>();
        let example = context! {
            caption => safe(self.blocks(&example.caption)?),
            given => figures(&example.given),
            outputs => figures(example.result.as_deref().unwrap_or_default()),
            error => example.result.as_ref().err().map(String::as_str),
        };
        self.render("example.html", example)
    }

    fn code(&self, code: &Code) -> Value {
        safe(highlight(code, &self.links_in(code)))
    }

    /// The same rule as mathematics, which hides the code that follows it.
    fn math(&self, code: &Code) -> Option<String> {
        let math = self.typesetter.as_ref()?.html(code.subject.as_ref()?, &self.links_in(code))?;
        Some(format!("<div class=\"math\">{math}</div>"))
    }

    fn links_in(&self, code: &Code) -> Cow<'_, Links> {
        match code.subject {
            Some(Subject::Function(_)) => Cow::Owned(self.links.in_function()),
            _ => Cow::Borrowed(&self.links),
        }
    }

    fn line(&self, line: &Line) -> Value {
        safe(self.inlines(line))
    }

    fn inlines(&self, line: &Line) -> String {
        let pieces = line.0.iter().map(|inline| match inline {
            Inline::Text(text) => escaped(text),
            Inline::Code(code) => format!("<code>{}</code>", escaped(code)),
            Inline::Emphasis(inner) => format!("<em>{}</em>", self.inlines(inner)),
            Inline::Strong(inner) => format!("<strong>{}</strong>", self.inlines(inner)),
            Inline::Link(target, label) => match self.address(target) {
                Some(to) => format!("<a href=\"{}\">{}</a>", escaped(&to), self.inlines(label)),
                None => self.inlines(label),
            },
        });
        pieces.collect()
    }

    fn address(&self, target: &Target) -> Option<String> {
        match target {
            Target::Url(url) => Some(url.clone()),
            Target::Page(page, anchor) => self.site.known.contains(page.as_str()).then(|| {
                let mark = if anchor.is_empty() { "" } else { "#" };
                format!("{}.html{mark}{anchor}", relative(&self.sheet.path, page))
            }),
        }
    }
}

fn figure(figure: &Figure) -> Value {
    let grids = figure.grids.iter().map(|grid| {
        let rows = grid.rows.iter().map(|row| {
            let cells = row.iter().map(|cell| {
                context!(text => cell.text.as_str(), origin => cell.origin.map(|at| at.to_string()))
            });
            Value::from(cells.collect::<Vec<_>>())
        });
        context!(label => grid.label.as_str(), rows => rows.collect::<Vec<_>>())
    });
    let grids: Vec<_> = grids.collect();
    context!(name => figure.name.as_str(), text => figure.text.as_str(), grids)
}

fn safe(html: String) -> Value {
    Value::from_safe_string(html)
}
