//! A document as Markdown, for repositories, mdBook and rustdoc.

use super::document::{Block, Code, Document, Entry, Inline, Language, Line, Target, text};

pub(super) struct Writer<'a> {
    /// The address of an anchor on a page, if there is such a page.
    pub locate: &'a dyn Fn(&str, &str) -> Option<String>,
    /// The `#`s of a section's title.
    pub section_mark: &'a str,
    /// What follows the fence of Rust code.
    pub rust_fence: &'a str,
}

impl Writer<'_> {
    /// Rustdoc would run a `rust` block as a test, and an `ignore` block under `--ignored`.
    pub const RUSTDOC: Writer<'static> =
        Writer { locate: &|_, _| None, section_mark: "#", rust_fence: "text" };

    /// All but the title.
    pub fn body(&self, document: &Document) -> String {
        let mut parts = vec![self.line(&document.summary), self.blocks(&document.lead)];
        for section in &document.sections {
            parts.push(heading(self.section_mark, &self.line(&text(&section.title))));
            parts.push(self.blocks(&section.blocks));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    pub fn blocks(&self, blocks: &[Block]) -> String {
        let mut parts: Vec<_> = blocks.iter().map(|block| self.block(block)).collect();
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    fn block(&self, block: &Block) -> String {
        match block {
            Block::Paragraph(line) => self.line(line),
            Block::Heading(line) => heading(&format!("{}#", self.section_mark), &self.line(line)),
            Block::Code(code) => self.code(code),
            Block::Signature(signature) => fenced("text", &signature.drawing()),
            Block::List(first, items) => {
                let items = items.iter().zip(0..).map(|(blocks, index)| {
                    // A list's number has at most nine digits.
                    let number = first.map(|first| (first + index).min(999_999_999));
                    let marker = number.map_or("* ".to_owned(), |number| format!("{number}. "));
                    item(&marker, &self.blocks(blocks))
                });
                items.collect::<Vec<_>>().join("\n")
            }
            Block::Quote(blocks) => format!("> {}", self.blocks(blocks).replace('\n', "\n> ")),
            Block::Table(rows) => self.table(rows),
            Block::Entries(entries) => {
                let items = entries.iter().map(|entry| item("- ", &self.entry(entry)));
                items.collect::<Vec<_>>().join("\n")
            }
            Block::Example(example) => {
                let (caption, drawing) = (self.blocks(&example.caption), example.drawing());
                let drawing = fenced("text", &drawing);
                if caption.is_empty() { drawing } else { format!("{caption}\n\n{drawing}") }
            }
        }
    }

    fn code(&self, code: &Code) -> String {
        fenced(if code.language == Language::Rust { self.rust_fence } else { "text" }, &code.text)
    }

    fn table(&self, rows: &[Vec<Line>]) -> String {
        let mut lines = Vec::new();
        for row in rows {
            let cells: Vec<_> = row.iter().map(|cell| self.inlines(cell, true)).collect();
            lines.push(format!("| {} |", cells.join(" | ")));
            if lines.len() == 1 {
                lines.push(format!("|{}", "---|".repeat(row.len())));
            }
        }
        lines.join("\n")
    }

    fn entry(&self, entry: &Entry) -> String {
        let mut out = format!("**{}**", self.line(&entry.term));
        let long_code = entry.code.as_ref().filter(|code| code.text.contains('\n'));
        if let Some(code) = entry.code.as_ref().filter(|_| long_code.is_none()) {
            out.push(' ');
            span(&code.text, &mut out);
        }
        if !entry.tags.is_empty() {
            let tags: Vec<_> = entry.tags.iter().map(|tag| self.line(tag)).collect();
            out += &format!(" ({})", tags.join("; "));
        }
        let mut body = entry.body.as_slice();
        if let Some(code) = long_code {
            out += &format!("\n\n{}", self.code(code));
        } else if let [Block::Paragraph(first), rest @ ..] = body {
            out += &format!(": {}", self.line(first));
            body = rest;
        }
        if !body.is_empty() {
            out += &format!("\n\n{}", self.blocks(body));
        }
        out
    }

    pub fn line(&self, line: &Line) -> String {
        self.inlines(line, false)
    }

    fn inlines(&self, line: &Line, in_table: bool) -> String {
        let mut out = String::new();
        self.write(line, Place { in_table, in_link: false }, &mut out);
        out.truncate(out.trim_end().len());
        out
    }

    fn write(&self, line: &Line, place: Place, out: &mut String) {
        for inline in &line.0 {
            match inline {
                Inline::Text(text) => escape(text, place, out),
                // At the start of a line, `]:` in a label would make it a link's definition.
                Inline::Code(code) if place.in_link && code.contains(']') => {
                    escape(code, place, out)
                }
                Inline::Code(code) if place.in_table => span(&code.replace('|', "\\|"), out),
                Inline::Code(code) => span(code, out),
                Inline::Emphasis(inner) | Inline::Strong(inner) => {
                    let mark = if matches!(inline, Inline::Strong(_)) { "**" } else { "*" };
                    let mut text = String::new();
                    self.write(inner, place, &mut text);
                    if !text.trim().is_empty() {
                        *out += &format!("{mark}{}{mark}", text.trim());
                    }
                }
                Inline::Link(target, label) => {
                    let address = match target {
                        Target::Url(url) => Some(url.clone()),
                        Target::Page(page, anchor) => (self.locate)(page, anchor),
                    };
                    let Some(address) = address else {
                        self.write(label, place, out);
                        continue;
                    };
                    out.push('[');
                    self.write(label, Place { in_link: true, ..place }, out);
                    *out += &format!("]({address})");
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Place {
    in_table: bool,
    in_link: bool,
}

fn escape(text: &str, place: Place, out: &mut String) {
    let text = if out.is_empty() { text.trim_start() } else { text };
    let bytes = text.as_bytes();
    // What would start a list or the like, if this text starts a line.
    let marker = out.is_empty().then(|| bytes.iter().take_while(|b| b.is_ascii_digit()).count());
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let mut copied = 0;
    for (at, byte) in bytes.iter().enumerate() {
        let is_special = match byte {
            b'\\' | b'`' | b'*' | b'[' | b']' | b'<' | b'>' | b'&' | b'|' | b'~' | b'#' | b'$' => {
                true
            }
            b'_' => !(at > 0 && is_letter(at - 1) && is_letter(at + 1)),
            b'!' => at + 1 == bytes.len(),
            b':' if !place.in_link && bytes[at..].starts_with(b"://") => true,
            b'-' | b'+' | b'=' | b':' => at == 0 && marker == Some(0),
            b'.' | b')' => at > 0 && marker == Some(at),
            _ => false,
        };
        if is_special {
            out.push_str(&text[copied..at]);
            out.push('\\');
            copied = at;
        }
    }
    out.push_str(&text[copied..]);
}

/// More backticks than any run in `code` has, and at least `least`.
fn backticks(code: &str, least: usize) -> String {
    let runs = code.contains('`').then(|| code.split(|c| c != '`').map(str::len).max()).flatten();
    "`".repeat(runs.map_or(least, |longest| least.max(longest + 1)))
}

fn span(code: &str, out: &mut String) {
    let ticks = backticks(code, 1);
    let padding = if ticks.len() > 1 { " " } else { "" };
    // Backticks that touch would count as one run.
    let gap = if out.ends_with('`') { " " } else { "" };
    out.extend([gap, &ticks, padding, code, padding, &ticks]);
}

pub(super) fn heading(mark: &str, title: &str) -> String {
    // mdBook reads braces at the very end of a heading as its HTML attributes.
    format!("{mark} {title}{}", if title.ends_with('}') { " #" } else { "" })
}

fn fenced(language: &str, code: &str) -> String {
    let fence = backticks(code, 3);
    format!("{fence}{language}\n{code}\n{fence}")
}

fn item(marker: &str, text: &str) -> String {
    let (mut out, indent) = (marker.to_owned(), " ".repeat(marker.len()));
    for (index, line) in text.split('\n').enumerate() {
        if index > 0 {
            out.extend(["\n", if line.is_empty() { "" } else { &indent }]);
        }
        out.push_str(line);
    }
    out
}
