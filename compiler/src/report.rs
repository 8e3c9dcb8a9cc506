//! Diagnostics as text for people, and as JSON for editors.

use std::collections::HashSet;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::source::{Place, Sources};

/// The most diagnostics that are shown as text.
const MAX_SHOWN: usize = 100;
/// The bytes of a line after the underline that the renderer gets. It shows fewer, but reads all.
const MAX_CONTEXT: usize = 1024;

/// How [`Diagnostics::render`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Like rustc's messages.
    Plain,
    /// The same, with ANSI colours.
    Colored,
    /// A JSON array with an object for each diagnostic.
    Json,
}

impl Diagnostics {
    /// The diagnostics in the order of their places. As text, that is empty if there are none.
    ///
    /// Warnings wait until there are no errors, since an error can make anything look unused.
    pub fn render(&self, sources: &Sources, format: Format) -> String {
        match format {
            Format::Plain => self.blocks(sources, &Renderer::plain()).join("\n"),
            Format::Colored => self.blocks(sources, &Renderer::styled()).join("\n"),
            Format::Json => {
                let all = self.located(sources).into_iter();
                let all = all.map(|(place, found)| found.to_json(&place, sources));
                format!("{:#}\n", all.collect::<Value>())
            }
        }
    }

    /// A message for `compile_error!` for each error. Stable Rust gives a macro no way to warn.
    pub(crate) fn compile_errors(&self, sources: &Sources) -> Vec<String> {
        let blocks = self.blocks(sources, &Renderer::plain());
        blocks.iter().map(|block| block.trim_start_matches("error: ").trim_end().into()).collect()
    }

    pub(crate) fn located<'a>(&self, sources: &'a Sources) -> Vec<(Place<'a>, &Diagnostic)> {
        let due = (self.list.iter())
            .filter(|diagnostic| !self.has_errors() || diagnostic.severity == Severity::Error);
        let certain = due.clone().filter(|diagnostic| diagnostic.premise.is_none());
        let wrong: HashSet<_> = certain.map(|diagnostic| diagnostic.span.origin).collect();
        let mut found: Vec<_> = due
            .filter(|diagnostic| diagnostic.premise.is_none_or(|at| !wrong.contains(&at.origin)))
            .map(|diagnostic| (sources.locate(diagnostic.span), diagnostic))
            .collect();
        // Through aliases and templates, different spans lead to one place.
        found.sort_by(|a, b| (&a.0, &a.1.message).cmp(&(&b.0, &b.1.message)));
        found.dedup_by(|a, b| a.0 == b.0 && a.1.message == b.1.message);
        found
    }

    fn blocks(&self, sources: &Sources, renderer: &Renderer) -> Vec<String> {
        let found = self.located(sources);
        let mut blocks: Vec<_> = (found.iter().take(MAX_SHOWN))
            .map(|(place, found)| renderer.render(&[found.to_group(place, sources)]) + "\n")
            .collect();
        if let Some((_, next)) = found.get(MAX_SHOWN) {
            let at_least = if self.is_full_of(next.severity) { "at least " } else { "" };
            blocks.push(format!("and {at_least}{} more\n", found.len() - MAX_SHOWN));
        }
        blocks
    }
}

impl Diagnostic {
    fn to_group<'a>(&'a self, place: &Place<'a>, sources: &'a Sources) -> Group<'a> {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let related = self.related.iter().map(|(span, label)| {
            snippet(&sources.locate(*span), AnnotationKind::Context, Some(label))
        });
        Group::with_title(level.primary_title(&self.message))
            .element(snippet(place, AnnotationKind::Primary, self.label.as_deref()))
            .elements(related)
            .elements(self.help.iter().map(|help| Level::HELP.message(help)))
    }

    fn to_json(&self, place: &Place<'_>, sources: &Sources) -> Value {
        let related = self.related.iter().map(|(span, label)| {
            let mut related = place_to_json(&sources.locate(*span));
            related["label"] = json!(label);
            related
        });
        let mut object = place_to_json(place);
        object["severity"] = json!(match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        });
        object["message"] = json!(self.message);
        object["label"] = json!(self.label);
        object["help"] = json!(self.help);
        object["related"] = related.collect();
        object
    }
}

fn snippet<'a>(place: &Place<'a>, kind: AnnotationKind, label: Option<&'a str>) -> Element<'a> {
    let path = place.path.to_string_lossy();
    let Some(excerpt) = &place.excerpt else { return Origin::path(path).into() };
    let shown = excerpt.text.ceil_char_boundary(excerpt.end + MAX_CONTEXT);
    Snippet::source(&excerpt.text[..shown])
        .path(path)
        .line_start(excerpt.line)
        .annotation(kind.span(excerpt.start..excerpt.end).label(label))
        .into()
}

fn place_to_json(place: &Place<'_>) -> Value {
    let columns = place.excerpt.as_ref().map(|excerpt| excerpt.columns());
    json!({
        "file": place.path.to_string_lossy(),
        "line": place.excerpt.as_ref().map(|excerpt| excerpt.line),
        "column": columns.as_ref().map(|columns| columns.start),
        "end_column": columns.map(|columns| columns.end),
    })
}
