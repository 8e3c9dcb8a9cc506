//! The stages in order: load, check, emit.

use std::{
    env,
    path::{Path, PathBuf},
    thread,
};

use crate::{
    diagnostic::Diagnostics,
    emit,
    load::{SpecFile, load, load_files},
    model::Dialect,
    report::Format,
    rules::{
        self, Catalog,
        body::{self, BuiltIn},
    },
    selection::{drop_kernels, select},
    source::Sources,
    typed::CheckedDialect,
};

/// Enough for the deepest rule that the limits allow, in an unoptimized build.
const STACK_BYTES: usize = 64 << 20;

/// A folder of specs, loaded and checked.
pub struct Compilation {
    #[doc(hidden)]
    pub sources: Sources,
    #[doc(hidden)]
    pub diagnostics: Diagnostics,
    #[doc(hidden)]
    pub dialects: Vec<CheckedDialect>,
    /// Whether the folder is itself the only dialect, so that its items need no module.
    is_one_dialect: bool,
}

/// Loads and checks a dialect, or a folder of them, whose bodies call only the ops of that folder.
pub fn compile(dir: &Path) -> Compilation {
    compile_with(dir, &[])
}

/// As [`compile`], with more dialects for bodies to call.
#[doc(hidden)]
pub fn compile_with(dir: &Path, built_in: &[BuiltIn]) -> Compilation {
    Compilation::new(dir, built_in, Sources::default(), |sources, diagnostics| {
        load(dir, built_in, sources, diagnostics)
    })
}

/// What the macro makes of a folder: code, and a message for each error.
#[doc(hidden)]
pub fn expand(dir: &Path, built_in: &[PathBuf], options: emit::Options) -> (String, Vec<String>) {
    let work = || {
        // Cargo runs rustc in the workspace's folder, and paths in its messages start there.
        let sources = Sources::relative_to(env::current_dir().unwrap_or_default());
        let built_in: Vec<_> = built_in.iter().map(|folder| BuiltIn::in_folder(folder)).collect();
        let compilation = Compilation::new(dir, &built_in, sources, |sources, diagnostics| {
            let mut dialects = load(dir, &built_in, sources, diagnostics);
            dialects.iter_mut().filter(|_| options.without_kernels).for_each(drop_kernels);
            dialects
        });
        let Compilation { sources, diagnostics, dialects, .. } = &compilation;
        match compilation.code(options) {
            Some(code) => (code.for_macro(), Vec::new()),
            None => (emit::stand_ins(dir, sources, dialects), diagnostics.compile_errors(sources)),
        }
    };
    with_large_stack(work).unwrap_or_else(|message| (String::new(), vec![message]))
}

/// Does work on a thread whose stack holds the deepest spec or model that the limits allow.
#[doc(hidden)]
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, String> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let worker = worker.map_err(|cause| format!("cannot start a thread: {cause}"))?;
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

impl Compilation {
    /// Does what [`compile`] would if `files`, whose paths start with `dir`, were all that it held.
    #[doc(hidden)]
    pub fn of_files(dir: &Path, files: Vec<SpecFile>) -> Self {
        Self::of_files_with(dir, files, &[])
    }

    /// As [`of_files`](Self::of_files), with more dialects for bodies to call.
    #[doc(hidden)]
    pub fn of_files_with(dir: &Path, files: Vec<SpecFile>, built_in: &[BuiltIn]) -> Self {
        Self::new(dir, built_in, Sources::default(), |sources, diagnostics| {
            load_files(dir, files, built_in, sources, diagnostics)
        })
    }

    /// As [`compile_with`], for the ops whose `dialect.op` is `wanted` and those that they call. Its
    /// warnings mean nothing.
    #[doc(hidden)]
    pub fn of_some_ops(dir: &Path, built_in: &[BuiltIn], wanted: &dyn Fn(&str) -> bool) -> Self {
        Self::new(dir, built_in, Sources::default(), |sources, diagnostics| {
            select(load(dir, built_in, sources, diagnostics), wanted)
        })
    }

    fn new(
        dir: &Path,
        built_in: &[BuiltIn],
        mut sources: Sources,
        load: impl FnOnce(&mut Sources, &mut Diagnostics) -> Vec<Dialect>,
    ) -> Self {
        crate::syntax::track_positions();
        let mut diagnostics = Diagnostics::default();
        let dialects = load(&mut sources, &mut diagnostics);
        let is_one_dialect = matches!(dialects.as_slice(), [only] if only.dir == dir);
        let catalog = Catalog { own: &dialects, built_in };
        let check = |dialect: &Dialect| rules::check(dialect.clone(), catalog, &mut diagnostics);
        let dialects: Vec<_> = dialects.iter().map(check).collect();
        body::check_cycles(&dialects, &mut diagnostics);
        Self { sources, diagnostics, dialects, is_one_dialect }
    }

    /// Whether any spec is wrong.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.has_errors()
    }

    /// The errors, or if there are none the warnings, as rustc would print them.
    pub fn report(&self) -> String {
        self.diagnostics.render(&self.sources, Format::Plain)
    }

    /// The generated code, unformatted, unless a spec is wrong.
    pub fn rust(&self) -> Option<String> {
        self.code(emit::Options::default()).map(emit::Code::plain)
    }

    fn code(&self, options: emit::Options) -> Option<emit::Code> {
        match self.dialects.as_slice() {
            _ if self.has_errors() => None,
            [only] if self.is_one_dialect => Some(emit::dialect(only, options)),
            all => Some(emit::dialects(all, options)),
        }
    }
}
