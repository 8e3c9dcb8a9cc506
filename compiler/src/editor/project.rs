//! The dialects around a file, and the few of their files that a question about it needs.
//!
//! Files are picked by their words, without being parsed. A file too many only costs time.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostics;
use crate::load::{self, Role, SpecFile};
use crate::source::{Node, Sources};

/// The text of each file that the editor has open.
pub(super) type Buffers = BTreeMap<PathBuf, String>;

const HEADERS: [&str; 2] = ["dialect.yaml", "dialect.yml"];

pub(super) struct Project<'a> {
    /// The folder of dialects.
    pub root: PathBuf,
    /// The file's own dialect, and then those beside it.
    folders: Vec<Folder>,
    buffers: &'a Buffers,
}

struct Folder {
    name: String,
    dir: PathBuf,
    /// The text of its `dialect.yaml`.
    header: String,
    files: OnceCell<Vec<File>>,
}

struct File {
    spec: SpecFile,
    text: String,
    ops: Vec<String>,
}

impl<'a> Project<'a> {
    /// Gives `None` for a file that belongs to no dialect.
    pub fn around(path: &Path, buffers: &'a Buffers) -> Option<Self> {
        let folder = |dir: &Path| {
            let mut headers = HEADERS.iter().map(|name| dir.join(name));
            let text = headers.find_map(|path| match buffers.get(&path) {
                Some(text) => Some(text.clone()),
                None => Some(decoded(&fs::read(path).ok()?)),
            })?;
            let name = values_of("dialect", &text).next().unwrap_or_default().to_owned();
            Some(Folder { name, dir: dir.to_owned(), header: text, files: OnceCell::new() })
        };
        let own = path.ancestors().skip(1).find_map(folder)?;
        let root = own.dir.parent().unwrap_or(&own.dir).to_owned();
        let beside = fs::read_dir(&root).into_iter().flatten().flatten();
        let mut folders: Vec<_> = beside.filter_map(|entry| folder(&entry.path())).collect();
        // A copy of the dialect beside it is no part of it.
        folders.retain(|other| other.name != own.name);
        folders.insert(0, own);
        Some(Self { root, folders, buffers })
    }

    pub fn dialect_names(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(|folder| folder.name.as_str())
    }

    /// The ops of a dialect, if it is one of these.
    pub fn op_names(&self, dialect: &str) -> Option<impl Iterator<Item = &String>> {
        let folder = self.folders.iter().find(|folder| folder.name == dialect)?;
        Some(self.files(folder).iter().flat_map(|file| &file.ops))
    }

    /// The op files of the own dialect.
    pub fn op_files(&self) -> Vec<&Path> {
        self.op_files_with(|_| true)
    }

    /// The files of the dialects that may import the own one.
    pub fn importers(&self) -> impl Iterator<Item = &Path> {
        let imports = |other: &&Folder| {
            ["import", &self.folders[0].name]
                .iter()
                .all(|name| words(&other.header).any(|word| word == *name))
        };
        let files = self.folders[1..].iter().filter(imports).flat_map(|folder| self.files(folder));
        files.map(|file| file.spec.path.as_path())
    }

    /// The op files that use one of these shared definitions, perhaps through others.
    pub fn users_of(&self, names: impl IntoIterator<Item = String>) -> Vec<&Path> {
        let shared = self.files(&self.folders[0]).iter().filter(|file| file.is_shared());
        let mut others: Vec<_> = shared.flat_map(|file| definitions(&file.spec.bytes)).collect();
        let mut names = HashSet::<String>::from_iter(names);
        while let Some(at) =
            others.iter().position(|(_, text)| words(text).any(|word| names.contains(word)))
        {
            names.insert(others.swap_remove(at).0);
        }
        self.op_files_with(|text| words(text).any(|word| names.contains(word)))
    }

    fn op_files_with(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<&Path> {
        let files = self.files(&self.folders[0]).iter();
        files
            .filter(|file| !file.is_shared() && is_wanted(&file.text))
            .map(|file| file.spec.path.as_path())
            .collect()
    }

    /// The file at `path` with this text, the files in `more`, the shared definitions of the
    /// dialects that any of them names, and the ops that any of them calls.
    pub fn select(&self, path: &Path, text: &str, more: &[&Path]) -> Vec<SpecFile> {
        let is_involved =
            |folder: &&Folder| [path].iter().chain(more).any(|path| path.starts_with(&folder.dir));
        let files = self.folders.iter().filter(is_involved).flat_map(|folder| self.files(folder));
        let mut wanted: Vec<_> = files
            .filter(|file| file.is_shared() || more.contains(&file.spec.path.as_path()))
            .collect();
        // An op that the file names may be a template's argument, or be defined twice.
        wanted.extend(self.named_in(text, true));
        let has_open_calls = wanted.iter().any(|file| file.text.contains(".$"));
        let (mut seen, mut chosen) = (HashSet::from([path]), vec![SpecFile::new(path, text)]);
        while let Some(file) = wanted.pop() {
            if seen.insert(&file.spec.path) {
                chosen.push(file.spec.clone());
                wanted.extend(self.named_in(&file.text, has_open_calls && !file.is_shared()));
            }
        }
        chosen
    }

    fn named_in(&self, text: &str, counts_bare_names: bool) -> Vec<&File> {
        let (words, mut named): (HashSet<_>, _) = (words(text).collect(), Vec::new());
        for (at, folder) in self.folders.iter().enumerate() {
            if at > 0 && !words.contains(folder.name.as_str()) {
                continue;
            }
            let (files, called) = (self.files(folder), calls(&folder.name, text));
            let is_named = |op: &String| {
                called.contains(op.as_str()) || (counts_bare_names && words.contains(op.as_str()))
            };
            // To suggest a name in place of a wrong one takes all of them.
            let is_defined =
                |op: &&str| files.iter().flat_map(|file| &file.ops).any(|own| own == op);
            let needs_all = !called.iter().all(is_defined);
            named.extend(
                files.iter().filter(|f| needs_all || f.is_shared() || f.ops.iter().any(is_named)),
            );
        }
        named
    }

    fn files<'f>(&self, folder: &'f Folder) -> &'f [File] {
        folder.files.get_or_init(|| {
            let mut specs = load::read(&folder.dir).unwrap_or_default();
            specs.retain(|spec| !self.buffers.contains_key(&spec.path));
            let open = self.buffers.iter().filter(|(path, _)| path.starts_with(&folder.dir));
            specs.extend(open.map(|(path, text)| SpecFile::new(path, text.as_str())));
            let files = specs.into_iter().map(|spec| {
                let text = decoded(&spec.bytes);
                File { ops: values_of("op", &text).map(str::to_owned).collect(), text, spec }
            });
            files.collect()
        })
    }
}

impl File {
    fn is_shared(&self) -> bool {
        Role::of(&self.spec.path) != Role::Ops
    }
}

/// The name of each function, template or the like in a shared file, and all the text within it.
pub(super) fn definitions(bytes: &[u8]) -> Vec<(String, String)> {
    let documents = Sources::default().parse(Path::new(""), bytes, &mut Diagnostics::default());
    let groups = documents.iter().filter_map(Node::entries).flatten();
    let entries = groups.filter_map(|(_, group)| group.entries()).flatten();
    entries
        .map(|(name, node)| (name.to_string(), node.to_json().to_string().replace("\\n", " ")))
        .collect()
}

fn decoded(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub(super) fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_in_word(character)).filter(|word| !word.is_empty())
}

/// The first word of the value of each `key` that starts a line.
pub(super) fn values_of<'t>(key: &str, text: &'t str) -> impl Iterator<Item = &'t str> {
    text.lines().filter_map(move |line| {
        words(line.trim_start_matches('{').strip_prefix(key)?.strip_prefix(':')?).next()
    })
}

/// Each `OP` of a `dialect.OP(` or a `dialect.OP::`.
fn calls<'t>(dialect: &str, text: &'t str) -> HashSet<&'t str> {
    let called = text.match_indices(dialect).filter_map(|(at, _)| {
        let rest = text[at + dialect.len()..].strip_prefix('.')?;
        let (op, after) = rest.split_at(rest.find(|character| !is_in_word(character))?);
        let is_call = after.starts_with('(') || after.starts_with("::");
        (is_call && !text[..at].ends_with(is_in_word)).then_some(op)
    });
    called.collect()
}
