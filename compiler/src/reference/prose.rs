//! Reads the Markdown of a spec. Raw HTML becomes text, an image a link, and a link that leads
//! to no web or mail address its label.

use std::{fmt::Write, iter::Peekable};

use pulldown_cmark::{Event, Options, Parser, Tag, TextMergeStream};

use super::document::{Block, Inline, Language, Line, Target};

/// Below this many lists, quotes and styles, only the text is kept.
const MAX_DEPTH: usize = 12;

pub(super) fn blocks(markdown: &str) -> Vec<Block> {
    match markdown.trim() {
        "" => vec![],
        // The macro runs unoptimized, and most docs need no parser.
        text if is_simple(text) => vec![Block::sentence(text)],
        text => {
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            let events = TextMergeStream::new(Parser::new_ext(&text, Options::ENABLE_TABLES));
            Reader { events: events.peekable() }.blocks(0)
        }
    }
}

/// Markdown that is meant to be one line. If it is more than a paragraph, it is taken as text.
pub(super) fn line(markdown: &str) -> Line {
    match <[Block; 1]>::try_from(blocks(markdown)) {
        Ok([Block::Paragraph(line)]) => line,
        _ => with_urls(Line::new(), markdown.trim()),
    }
}

/// Whether this is one paragraph whose only markup is pairs of backticks.
fn is_simple(text: &str) -> bool {
    let (mut in_code, mut previous) = (false, b' ');
    for &byte in text.as_bytes() {
        match byte {
            b'`' if previous == b'`' || (in_code && previous == b' ') => return false,
            b'`' => in_code = !in_code,
            b' '..=b'~' if in_code => {}
            b'/' if previous == b':' => return false,
            b'*' | b'_' | b'[' | b'<' | b'&' | b'\\' => return false,
            b' '..=b'~' => {}
            _ => return false,
        }
        previous = byte;
    }
    !in_code && matches!(text.as_bytes()[0], b'A'..=b'Z' | b'a'..=b'z' | b'`')
}

struct Reader<'a> {
    events: Peekable<TextMergeStream<'a, Parser<'a>>>,
}

impl Reader<'_> {
    /// The blocks up to the end of their container, which is consumed.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            // A tight list's items hold text with no paragraph around it.
            let text = self.inlines(depth, false);
            blocks.extend((!text.0.is_empty()).then_some(Block::Paragraph(text)));
            match self.events.next() {
                Some(Event::Start(tag)) => blocks.extend(self.block(&tag, depth + 1)),
                Some(Event::End(_)) | None => return blocks,
                Some(_) => {}
            }
        }
    }

    fn block(&mut self, tag: &Tag<'_>, depth: usize) -> Option<Block> {
        let line = match tag {
            _ if depth > MAX_DEPTH => with_urls(Line::new(), self.raw().trim()),
            Tag::List(first) => {
                return Some(Block::List(*first, self.children(|item| item.blocks(depth))));
            }
            Tag::BlockQuote(_) => return Some(Block::Quote(self.blocks(depth))),
            Tag::Table(_) => {
                let row = |row: &mut Self| row.children(|cell| cell.enclosed(depth, false));
                return Some(Block::Table(self.children(row)));
            }
            Tag::CodeBlock(_) | Tag::HtmlBlock => {
                return Some(Block::Code(Language::Plain.code(&self.raw())));
            }
            _ => self.enclosed(depth, false),
        };
        let block =
            if matches!(tag, Tag::Heading { .. }) { Block::Heading } else { Block::Paragraph };
        (!line.0.is_empty()).then(|| block(line))
    }

    fn children<T>(&mut self, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut children = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            children.push(read(self));
        }
        children
    }

    fn enclosed(&mut self, depth: usize, in_link: bool) -> Line {
        let line = self.inlines(depth, in_link);
        self.events.next();
        line
    }

    fn inlines(&mut self, depth: usize, in_link: bool) -> Line {
        let mut line = Line::new();
        while let Some(event) = self.events.next_if(is_inline) {
            line = match event {
                Event::Start(_) if depth > MAX_DEPTH => line.code(&self.raw()),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    let target = url(&dest_url).filter(|_| !in_link);
                    let label = self.enclosed(depth + 1, in_link || target.is_some());
                    match target {
                        Some(target) if label.0.is_empty() => {
                            line.with(Inline::Link(target, Line::new().text(&dest_url)))
                        }
                        Some(target) => line.with(Inline::Link(target, label)),
                        None => line.then(label),
                    }
                }
                Event::Start(tag) => match self.enclosed(depth + 1, in_link) {
                    inner if inner.0.is_empty() => line,
                    inner if tag == Tag::Strong => line.with(Inline::Strong(inner)),
                    inner => line.with(Inline::Emphasis(inner)),
                },
                Event::Code(code) => line.code(&code),
                Event::Text(text) | Event::InlineHtml(text) if in_link => line.text(&text),
                Event::Text(text) | Event::InlineHtml(text) => with_urls(line, &text),
                _ => line.text(" "),
            };
        }
        line
    }

    /// All the text up to the end of the container, however deeply it nests.
    fn raw(&mut self) -> String {
        let (mut raw, mut open) = (String::new(), 1);
        while open > 0 {
            match self.events.next() {
                Some(Event::Start(_)) => open += 1,
                Some(Event::End(_)) | None => open -= 1,
                Some(
                    Event::Text(text)
                    | Event::Code(text)
                    | Event::Html(text)
                    | Event::InlineHtml(text),
                ) => raw += &text,
                Some(_) => raw.push(' '),
            }
        }
        raw
    }
}

fn is_inline(event: &Event<'_>) -> bool {
    match event {
        Event::Start(tag) => {
            matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. })
        }
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

/// Appends text, with the web addresses in it as links.
pub(super) fn with_urls(mut line: Line, mut text: &str) -> Line {
    while let Some(colon) = text.find("://") {
        let before = &text[..colon];
        let Some(before) = before.strip_suffix("https").or(before.strip_suffix("http")) else {
            (line, text) = (line.text(&text[..colon + 3]), &text[colon + 3..]);
            continue;
        };
        let rest = &text[before.len()..];
        let address = rest.split(|c: char| c.is_whitespace() || "<>\"".contains(c)).next();
        let address = address.unwrap_or(rest).trim_end_matches(['.', ',', ';', ':', ')', '\'']);
        line = line.text(before).with(Inline::Link(encoded(address), Line::new().text(address)));
        text = &rest[address.len()..];
    }
    line.text(text)
}

fn url(address: &str) -> Option<Target> {
    let is_allowed = ["https://", "http://", "mailto:"].iter().any(|s| address.starts_with(s));
    is_allowed.then(|| encoded(address))
}

fn encoded(address: &str) -> Target {
    let mut url = String::new();
    for byte in address.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~:/?#@!$&*+,;=%".contains(&byte) {
            url.push(byte.into());
        } else {
            _ = write!(url, "%{byte:02X}");
        }
    }
    Target::Url(url)
}
