//! What a page says, in no particular format.
//!
//! Text here is only ever text: each format escapes it, and the constructors have spelled out the
//! characters that would steer a terminal or reorder a line.

use std::borrow::Cow;

/// One page.
pub struct Document {
    /// What comes before the title, such as `onnx.`.
    pub qualifier: String,
    pub title: String,
    pub summary: Line,
    /// What comes before the first section.
    pub lead: Vec<Block>,
    pub sections: Vec<Section>,
}

pub struct Section {
    /// The anchor, which links rely on.
    pub id: String,
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Section {
    /// Its own anchor, and those of its entries.
    pub fn anchors(&self) -> impl Iterator<Item = &str> {
        let entries = self.blocks.iter().flat_map(|block| match block {
            Block::Entries(entries) => entries.as_slice(),
            _ => &[],
        });
        entries.map(|entry| entry.anchor.as_str()).chain([self.id.as_str()])
    }
}

impl Document {
    pub fn new(title: &str, summary: Line) -> Self {
        let title = visible(title).into_owned();
        Self { qualifier: String::new(), title, summary, lead: vec![], sections: vec![] }
    }

    /// Adds a section, unless it is empty.
    pub fn section(&mut self, id: &str, title: &str, blocks: impl IntoIterator<Item = Block>) {
        let blocks: Vec<_> = blocks.into_iter().collect();
        if !blocks.is_empty() {
            self.sections.push(Section { id: id.to_owned(), title: title.to_owned(), blocks });
        }
    }
}

pub enum Block {
    Paragraph(Line),
    Heading(Line),
    Code(Code),
    Signature(Signature),
    /// The first number, if it is numbered, and the items.
    List(Option<u64>, Vec<Vec<Block>>),
    Quote(Vec<Block>),
    /// Rows of cells, the head first.
    Table(Vec<Vec<Line>>),
    Entries(Vec<Entry>),
    Example(Example),
}

impl Block {
    pub fn entries(entries: impl IntoIterator<Item = Entry>) -> Option<Self> {
        let entries: Vec<_> = entries.into_iter().collect();
        (!entries.is_empty()).then_some(Self::Entries(entries))
    }

    pub fn sentence(text: &str) -> Self {
        Self::Paragraph(Line::new().marked(text))
    }
}

pub struct Code {
    pub language: Language,
    pub text: String,
    /// Which rule this is, for a format that can show it as mathematics.
    pub subject: Option<Subject>,
}

impl Code {
    pub fn of(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }
}

/// A rule of a version or of its dialect, by the name of what it defines.
pub enum Subject {
    Let(String),
    /// The type of an output.
    Type(String),
    /// The elements of an output, by its `values`.
    Values(String),
    Function(String),
    Map,
    /// A tensor that a formula defines.
    Table(String),
}

/// The parts of `op(inputs) {attributes} -> outputs`, each in pieces between which a line may break.
pub struct Signature(pub Vec<Vec<Code>>);

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Plain,
    /// Rules, whose names lead to their definitions.
    Rule,
    /// Types, signatures and other code that is colored like a rule.
    Notation,
    Rust,
}

impl Language {
    pub fn code(self, text: &str) -> Code {
        Code { language: self, text: visible(text.trim_end()).into_owned(), subject: None }
    }
}

/// A named thing in a list of its like: an input, a constraint, a version.
#[derive(Default)]
pub struct Entry {
    /// Empty if links have no need of it.
    pub anchor: String,
    pub term: Line,
    /// Its type or its rule.
    pub code: Option<Code>,
    /// Short remarks, such as "optional".
    pub tags: Vec<Line>,
    pub body: Vec<Block>,
}

pub struct Example {
    pub caption: Vec<Block>,
    pub given: Vec<Figure>,
    /// The outputs, or a part of the error's message.
    pub result: Result<Vec<Figure>, String>,
}

/// A value in an example.
pub struct Figure {
    pub name: String,
    /// A type, or a plain value.
    pub text: String,
    /// The last two axes of a small tensor, for each index into the others.
    pub grids: Vec<Grid>,
}

pub struct Grid {
    /// The index into the leading axes; empty if there is one grid.
    pub label: String,
    pub rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    pub text: String,
    /// For an op that only moves elements, how far through the inputs this one is, in percent.
    pub origin: Option<usize>,
}

/// A paragraph's worth of text.
#[derive(Clone, Default, PartialEq)]
pub struct Line(pub Vec<Inline>);

#[derive(Clone, PartialEq)]
pub enum Inline {
    Text(String),
    Code(String),
    Emphasis(Line),
    Strong(Line),
    Link(Target, Line),
}

#[derive(Clone, PartialEq)]
pub enum Target {
    /// A web or mail address, with no character that needs escaping in Markdown.
    Url(String),
    /// A page's path without its extension, and an anchor that may be empty. Where there is no
    /// such page, the link is plain text.
    Page(String, String),
}

impl Line {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn text(mut self, text: &str) -> Self {
        let text = on_one_line(text);
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(Inline::Text(last)) => last.push_str(&text),
            _ => self.0.push(Inline::Text(text)),
        }
        self
    }

    pub fn code(mut self, code: &str) -> Self {
        let code = on_one_line(code);
        match self.0.last_mut() {
            _ if code.is_empty() => {}
            // Markdown cannot put two spans side by side.
            Some(Inline::Code(last)) => last.push_str(&code),
            _ => self.0.push(Inline::Code(code)),
        }
        self
    }

    /// Text in which backticks enclose code.
    pub fn marked(self, text: &str) -> Self {
        let pieces = text.split('`').enumerate();
        pieces.fold(
            self,
            |line, (at, text)| if at % 2 == 0 { line.text(text) } else { line.code(text) },
        )
    }

    pub fn link(self, page: String, anchor: &str, label: Self) -> Self {
        self.with(Inline::Link(Target::Page(page, anchor.to_owned()), label))
    }

    pub fn with(mut self, inline: Inline) -> Self {
        match inline {
            Inline::Text(text) => return self.text(&text),
            Inline::Code(code) => return self.code(&code),
            other => self.0.push(other),
        }
        self
    }

    pub fn then(self, other: Self) -> Self {
        other.0.into_iter().fold(self, Self::with)
    }

    /// The items, as in "a, b and c".
    pub fn series(mut self, items: impl IntoIterator<Item = Self>) -> Self {
        let mut items = items.into_iter().enumerate().peekable();
        while let Some((at, item)) = items.next() {
            let separator = if items.peek().is_some() { ", " } else { " and " };
            self = self.text(if at == 0 { "" } else { separator }).then(item);
        }
        self
    }

    /// The text without its styles.
    pub fn plain(&self) -> String {
        let pieces = self.0.iter().map(|inline| match inline {
            Inline::Text(text) | Inline::Code(text) => text.clone(),
            Inline::Emphasis(line) | Inline::Strong(line) | Inline::Link(_, line) => line.plain(),
        });
        pieces.collect()
    }
}

pub(super) fn text(text: &str) -> Line {
    Line::new().text(text)
}

pub(super) fn code(code: &str) -> Line {
    Line::new().code(code)
}

pub(super) fn on_one_line(text: &str) -> String {
    let text = visible(text);
    if text.contains('\n') { text.replace('\n', " ") } else { text.into_owned() }
}

/// `text` with `\n` for every line break, spaces for tabs, and other controls as `\u{202e}`.
pub(super) fn visible(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return text.into();
    }
    let mut shown = String::new();
    for character in text.replace("\r\n", "\n").chars() {
        match character {
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => shown.push('\n'),
            '\t' => shown.push_str("    "),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                shown.extend(character.escape_unicode());
            }
            _ if character.is_control() => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown.into()
}
