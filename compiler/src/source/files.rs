//! The text of every file that was read, and the way from a span back to it.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use super::marker::Mark;
use super::{Node, Span, Text, scalar, yaml};
use crate::diagnostic::Diagnostics;
use crate::span::{FileId, Origin};

/// The most bytes in one spec file.
pub(crate) const MAX_FILE_BYTES: usize = 1 << 20;

/// The files that spans point into.
#[derive(Debug, Default)]
pub struct Sources {
    base: PathBuf,
    files: Vec<File>,
    /// For each spliced string, where each of its pieces starts and where it came from.
    splices: Vec<Vec<(usize, Span)>>,
}

#[derive(Debug)]
struct File {
    path: PathBuf,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
    marks: OnceLock<Vec<Mark>>,
}

/// A span, looked up.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place<'a> {
    pub path: &'a Path,
    pub excerpt: Option<Excerpt<'a>>,
}

/// A part of one line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Excerpt<'a> {
    /// Counted from 1.
    pub line: usize,
    pub start: usize,
    pub end: usize,
    pub text: &'a str,
}

impl Excerpt<'_> {
    /// The first column and the one after the last, in characters from 1.
    pub fn columns(&self) -> Range<usize> {
        let column = |byte| self.text[..byte].chars().count() + 1;
        column(self.start)..column(self.end)
    }
}

/// A string in the making, from pieces that were written in different places.
#[derive(Default)]
pub(crate) struct Splice {
    text: String,
    pieces: Vec<(usize, Span)>,
}

impl Splice {
    pub fn push(&mut self, piece: &Text) {
        self.pieces.push((self.text.len(), piece.span));
        self.text.push_str(piece);
    }
}

impl Sources {
    /// Sources whose reports leave `base` out of the paths that start with it.
    pub fn relative_to(base: impl Into<PathBuf>) -> Self {
        Self { base: base.into(), ..Self::default() }
    }

    /// A span that names a file or a folder, and no position in it.
    pub(crate) fn mention(&mut self, path: &Path) -> Span {
        Span::file(self.add(path, String::new()))
    }

    /// Decodes a file and parses its documents, of which a broken one is `Invalid`.
    pub(crate) fn parse(
        &mut self,
        path: &Path,
        bytes: &[u8],
        diagnostics: &mut Diagnostics,
    ) -> Vec<Node> {
        if bytes.len() > MAX_FILE_BYTES {
            let span = self.mention(path);
            diagnostics
                .error(span, format!("a spec file may have at most {} MiB", MAX_FILE_BYTES >> 20))
                .help("split it into several files");
            return vec![Node::invalid(span)];
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let id = self.add(path, text.replace("\r\n", "\n"));
        let text = &self.files[id.0 as usize].text;
        let is_bad = |c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
        if let Some(at) = text.find(is_bad) {
            let span = Span::file(id).slice(at..at + 1);
            diagnostics
                .error(span, "this file is not UTF-8, nor UTF-16 with a byte-order mark")
                .help("save it as UTF-8");
            return vec![Node::invalid(span)];
        }
        yaml::parse(text, id, diagnostics)
    }

    /// The path and the text of each file.
    pub fn texts(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.files.iter().map(|file| (file.path.as_path(), file.text.as_str()))
    }

    pub(crate) fn finish(&mut self, splice: Splice) -> Text {
        let origin = Origin::Splice(self.splices.len() as u32);
        self.splices.push(splice.pieces);
        Text::new(splice.text, Span::whole(origin))
    }

    pub(crate) fn locate(&self, span: Span) -> Place<'_> {
        let (file, bytes) = match span.origin {
            Origin::File(id) => (&self.files[id.0 as usize], span.part()),
            Origin::Node(id, index) => {
                let file = &self.files[id.0 as usize];
                let marks = file.marks.get_or_init(|| yaml::marks(&file.text, id));
                let mark = marks.get(index as usize);
                (file, mark.map(|mark| scalar::find(&file.text, mark, span.part())))
            }
            Origin::Splice(index) => {
                let pieces = &self.splices[index as usize];
                let Some(part) = span.part() else { return self.locate(pieces[0].1) };
                let (start, piece) = pieces[pieces.partition_point(|p| p.0 <= part.start) - 1];
                return self.locate(piece.slice(part.start - start..part.end - start));
            }
        };
        let path = file.path.strip_prefix(&self.base).ok().filter(|path| *path != Path::new(""));
        Place { path: path.unwrap_or(&file.path), excerpt: bytes.map(|bytes| file.excerpt(bytes)) }
    }

    fn add(&mut self, path: &Path, text: String) -> FileId {
        let (line_starts, marks) = Default::default();
        self.files.push(File { path: path.to_owned(), text, line_starts, marks });
        FileId(self.files.len() as u32 - 1)
    }
}

impl File {
    /// The first line of these bytes.
    fn excerpt(&self, bytes: Range<usize>) -> Excerpt<'_> {
        let starts = self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices(['\n', '\r']).map(|(at, _)| at + 1);
            std::iter::once(0).chain(breaks).collect()
        });
        // The end of the file is shown as the end of its last line.
        let first = bytes.start.min(self.text.trim_end().len());
        let line = starts.partition_point(|&start| start <= first);
        let offset = starts[line - 1];
        let text = &self.text[offset..starts.get(line).map_or(self.text.len(), |next| next - 1)];
        let start = text.floor_char_boundary(first - offset);
        let end = text.ceil_char_boundary(bytes.end.max(first) - offset);
        Excerpt { line, start, end, text }
    }
}
