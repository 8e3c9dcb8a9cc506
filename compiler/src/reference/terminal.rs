//! A document as text for a terminal, styled with ANSI codes that the caller may strip.

use super::document::{Block, Entry, Inline, Line, Target};
use super::{monospace::WIDTH, outline, page::Page};
use crate::model::{Dialect, Op};

const BOLD: &str = "\x1b[1m";
const DIM: &str = "\x1b[2m";
const ITALIC: &str = "\x1b[3m";
const CODE: &str = "\x1b[36m";
const TITLE: &str = "\x1b[1;32m";
const RESET: &str = "\x1b[0m";

/// The page of the definition in force at this version of the dialect, or of the latest.
pub fn terminal(dialect: &Dialect, op: &Op, version: Option<u32>) -> String {
    let page = Page::new(dialect, op, None);
    let document = outline::op(dialect, &page, page.version(version));
    let mut lines = vec![styled(TITLE, &page.full_name)];
    lines.extend(wrapped(&document.summary, WIDTH));
    lines.push(String::new());
    lines.extend(indented("  ", blocks(&document.lead, WIDTH)));
    for section in &document.sections {
        lines.extend([String::new(), styled(TITLE, &section.title)]);
        lines.extend(indented("  ", blocks(&section.blocks, WIDTH)));
    }
    lines.join("\n") + "\n"
}

fn styled(style: &str, text: &str) -> String {
    if style.is_empty() || text.is_empty() {
        text.to_owned()
    } else {
        format!("{style}{text}{RESET}")
    }
}

fn indented(indent: &str, lines: Vec<String>) -> impl Iterator<Item = String> {
    lines
        .into_iter()
        .map(move |line| if line.is_empty() { line } else { format!("{indent}{line}") })
}

fn blocks(blocks: &[Block], width: usize) -> Vec<String> {
    blocks.iter().map(|each| block(each, width)).collect::<Vec<_>>().join(&String::new())
}

fn block(block: &Block, width: usize) -> Vec<String> {
    match block {
        Block::Paragraph(line) => wrapped(line, width),
        Block::Heading(line) => vec![styled(BOLD, &line.plain())],
        Block::Code(code) => code_lines(&code.text),
        Block::Signature(signature) => code_lines(&signature.drawing()),
        Block::List(first, items) => {
            let items = items.iter().zip(0..).flat_map(|(item, index)| {
                let marker = first.map_or("- ".to_owned(), |first| format!("{}. ", first + index));
                let mut lines = blocks(item, width.saturating_sub(marker.len()));
                let rest = lines.split_off(lines.len().min(1));
                let rest: Vec<_> = indented(&" ".repeat(marker.len()), rest).collect();
                [marker + &lines.concat()].into_iter().chain(rest)
            });
            items.collect()
        }
        Block::Quote(inner) => indented("| ", blocks(inner, width.saturating_sub(2))).collect(),
        Block::Table(rows) => table(rows),
        Block::Entries(entries) => entries.iter().flat_map(|each| entry(each, width)).collect(),
        Block::Example(example) => {
            [blocks(&example.caption, width), code_lines(&example.drawing())].concat()
        }
    }
}

fn code_lines(code: &str) -> Vec<String> {
    code.lines().map(|line| styled(CODE, line)).collect()
}

fn table(rows: &[Vec<Line>]) -> Vec<String> {
    let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(Line::plain).collect()).collect();
    let widths = (0..rows.first().map_or(0, Vec::len)).map(|column| {
        let lengths = rows.iter().filter_map(|row| row.get(column)).map(|c| c.chars().count());
        lengths.max().unwrap_or(0).min(WIDTH)
    });
    let widths: Vec<_> = widths.collect();
    let lines = rows.iter().enumerate().map(|(index, row)| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  "));
        styled(if index == 0 { BOLD } else { "" }, cells.collect::<String>().trim_end())
    });
    lines.collect()
}

fn entry(entry: &Entry, width: usize) -> Vec<String> {
    let (mut head, mut below) = (styled(BOLD, &entry.term.plain()), Vec::new());
    match &entry.code {
        Some(code) if code.text.contains('\n') => below = code_lines(&code.text),
        Some(code) => head += &format!("  {}", styled(CODE, &code.text)),
        None => {}
    }
    if !entry.tags.is_empty() {
        let tags: Vec<_> = entry.tags.iter().map(Line::plain).collect();
        head += &format!("  {}", styled(DIM, &format!("({})", tags.join("; "))));
    }
    below.extend(entry.body.iter().flat_map(|each| block(each, width.saturating_sub(4))));
    [head].into_iter().chain(indented("    ", below)).collect()
}

fn wrapped(line: &Line, width: usize) -> Vec<String> {
    let mut words = vec![Word::default()];
    split(line, "", &mut words);
    let mut lines: Vec<Word> = Vec::new();
    for word in words.into_iter().filter(|word| word.length > 0) {
        match lines.last_mut().filter(|line| line.length + 1 + word.length <= width) {
            Some(line) => {
                line.text.extend([" ", &word.text]);
                line.length += 1 + word.length;
            }
            None => lines.push(word),
        }
    }
    lines.into_iter().map(|line| line.text).collect()
}

/// Styled text, and the columns that it takes.
#[derive(Default)]
struct Word {
    text: String,
    length: usize,
}

fn split(line: &Line, style: &str, words: &mut Vec<Word>) {
    for inline in &line.0 {
        match inline {
            Inline::Text(text) => add(text, style, words),
            Inline::Code(code) => add(code, CODE, words),
            Inline::Emphasis(inner) => split(inner, ITALIC, words),
            Inline::Strong(inner) => split(inner, BOLD, words),
            Inline::Link(target, label) => {
                split(label, style, words);
                if let Target::Url(url) = target
                    && *url != label.plain()
                {
                    add(&format!(" ({url})"), DIM, words);
                }
            }
        }
    }
}

fn add(text: &str, style: &str, words: &mut Vec<Word>) {
    for (index, piece) in text.split(' ').enumerate() {
        let mut word = if index == 0 { words.pop() } else { None }.unwrap_or_default();
        word.text += &styled(style, piece);
        word.length += piece.chars().count();
        words.push(word);
    }
}
