//! The Language Server Protocol, on a pair of streams.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{thread, time::Duration};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};

use super::cursor::Cursor;
use super::position::{self, normalized, offset_of, path_of, touch};
use super::problems::{self, Problem};
use super::project::{Buffers, Project};
use super::queries::Query;
use crate::rules::body::BuiltIn;

/// How long no message must come before files are checked. The completion that follows a
/// keystroke then does not wait for the check.
const PAUSE: Duration = Duration::from_millis(15);

/// Answers a client until it leaves, and gives whether it asked for a shutdown first.
pub fn serve(
    mut input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
    built_in: &[BuiltIn],
) -> io::Result<bool> {
    let (sender, messages) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        while let Some(message) = Message::read(&mut input).transpose() {
            if sender.send(message).is_err() {
                break;
            }
        }
    })?;
    let (buffers, documents, stale, problems) = Default::default();
    let mut server =
        Server { output, built_in, phase: Phase::New, buffers, documents, stale, problems };
    loop {
        let wait = if server.stale.is_empty() { Duration::MAX } else { PAUSE };
        match messages.recv_timeout(wait) {
            Ok(message) => match message? {
                Message::Request(request) => server.respond(request)?,
                Message::Notification(notice) if notice.method == "exit" => break,
                Message::Notification(notice) => server.note(&notice)?,
                Message::Response(_) => {}
            },
            Err(RecvTimeoutError::Timeout) => server.check(server.stale[0].clone())?,
            Err(RecvTimeoutError::Disconnected) => break,
        }
        // The parser of rules would otherwise keep the text of every one.
        proc_macro2::extra::invalidate_current_thread_spans();
    }
    Ok(server.phase == Phase::ShutDown)
}

#[derive(PartialEq)]
enum Phase {
    New,
    Running,
    ShutDown,
}

struct Server<'a> {
    output: &'a mut dyn Write,
    built_in: &'a [BuiltIn],
    phase: Phase,
    buffers: Buffers,
    /// The `uri`, as the client spells it, and the `version` of each open file.
    documents: BTreeMap<PathBuf, Json>,
    /// The open files that are to be checked, the most urgent first.
    stale: Vec<PathBuf>,
    /// What the check of each open file found, there or elsewhere.
    problems: BTreeMap<PathBuf, Vec<Problem>>,
}

impl Server<'_> {
    fn respond(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let answer = match (&self.phase, method.as_str()) {
            (Phase::New, "initialize") => {
                self.phase = Phase::Running;
                Ok(introduction())
            }
            (Phase::New, _) => {
                Err((ErrorCode::ServerNotInitialized, "send `initialize` first".to_owned()))
            }
            (Phase::ShutDown, _) => {
                Err((ErrorCode::InvalidRequest, "the server is shut down".to_owned()))
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.stale.clear();
                Ok(Json::Null)
            }
            (_, "textDocument/completion") => {
                Ok(self.ask(&params, |query| Some(query.completion())))
            }
            (_, "textDocument/hover") => Ok(self.ask(&params, |query| query.hover())),
            (_, "textDocument/definition") => {
                Ok(self.ask(&params, |query| query.definition(|path| self.uri_of(path))))
            }
            (_, "textDocument/codeAction") => Ok(self.fixes(&params)?),
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        };
        self.send(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        })
    }

    fn note(&mut self, Notification { method, params }: &Notification) -> io::Result<()> {
        let path = file_of(params).filter(|_| self.phase == Phase::Running);
        let document = &params["textDocument"];
        let text = match method.as_str() {
            "textDocument/didOpen" => document["text"].as_str(),
            "textDocument/didChange" => {
                params["contentChanges"].as_array().and_then(|all| all.last()?["text"].as_str())
            }
            "textDocument/didClose"
            | "textDocument/didSave"
            | "workspace/didChangeWatchedFiles" => None,
            _ => return Ok(()),
        };
        match (&path, text) {
            (Some(path), Some(text)) => {
                self.buffers.insert(path.clone(), normalized(text));
                self.documents.insert(
                    path.clone(),
                    json!({"uri": document["uri"], "version": document["version"]}),
                );
            }
            (Some(path), None) if method == "textDocument/didClose" => {
                self.buffers.remove(path);
                self.record(path.clone(), vec![])?;
                self.documents.remove(path);
            }
            _ => {}
        }
        // Any file may depend on any other.
        self.stale = self.buffers.keys().cloned().collect();
        self.stale.sort_by_key(|other| Some(other) != path.as_ref());
        Ok(())
    }

    fn ask(&self, params: &Json, question: impl Fn(&Query<'_>) -> Option<Json>) -> Json {
        let answer = || {
            let path = file_of(params)?;
            let text = self.buffers.get(&path)?;
            let cursor = Cursor::new(text, offset_of(text, &params["position"])?);
            question(&Query::new(
                &Project::around(&path, &self.buffers)?,
                &path,
                cursor,
                self.built_in,
            ))
        };
        answer().unwrap_or_default()
    }

    fn fixes(&mut self, params: &Json) -> io::Result<Json> {
        let Some(path) = file_of(params) else { return Ok(Json::Null) };
        // An edit that is based on an older text would land in the wrong place.
        if self.stale.contains(&path) {
            self.check(path.clone())?;
        }
        let (mut actions, uri) = (Vec::new(), self.uri_of(&path));
        let own =
            self.problems.get(&path).into_iter().flatten().filter(|problem| problem.path == path);
        for Problem { diagnostic, fixes, .. } in own {
            let range = &diagnostic["range"];
            actions.extend(fixes.iter().filter(|_| touch(range, &params["range"])).map(|new| {
                json!({
                    "title": format!("Change to `{new}`"),
                    "kind": "quickfix",
                    "diagnostics": [diagnostic],
                    "isPreferred": fixes.len() == 1,
                    "edit": {"changes": {&uri: [{"range": range, "newText": new}]}},
                })
            }));
        }
        Ok(actions.into())
    }

    fn check(&mut self, path: PathBuf) -> io::Result<()> {
        self.stale.retain(|other| *other != path);
        let found = problems::find(&path, &self.buffers, self.built_in, |path| self.uri_of(path));
        self.record(path, found)
    }

    /// Replaces what the check of a file found, and publishes each file that this may concern.
    fn record(&mut self, path: PathBuf, found: Vec<Problem>) -> io::Result<()> {
        let before = self.problems.remove(&path).unwrap_or_default();
        let mut concerned: BTreeSet<_> =
            before.iter().chain(&found).map(|problem| problem.path.clone()).collect();
        // An open file has its own check.
        concerned.retain(|other| *other != path && !self.stale.contains(other));
        self.problems.insert(path.clone(), found);
        for path in [path].into_iter().chain(concerned) {
            let mut diagnostics = Vec::new();
            let checks = self.problems.iter().filter(|(checked, _)| !self.stale.contains(checked));
            for problem in
                checks.flat_map(|(_, found)| found).filter(|problem| problem.path == path)
            {
                if !diagnostics.contains(&&problem.diagnostic) {
                    diagnostics.push(&problem.diagnostic);
                }
            }
            let unopened = || json!({"uri": position::uri_of(&path)});
            let mut params = self.documents.get(&path).cloned().unwrap_or_else(unopened);
            params["diagnostics"] = json!(diagnostics);
            self.send(Notification::new("textDocument/publishDiagnostics".to_owned(), params))?;
        }
        Ok(())
    }

    fn uri_of(&self, path: &Path) -> String {
        let known = self.documents.get(path).and_then(|document| document["uri"].as_str());
        known.map_or_else(|| position::uri_of(path), str::to_owned)
    }

    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }
}

fn file_of(params: &Json) -> Option<PathBuf> {
    let path = path_of(params["textDocument"]["uri"].as_str()?)?;
    let extension = path.extension()?.to_ascii_lowercase();
    (extension == "yaml" || extension == "yml").then_some(path)
}

fn introduction() -> Json {
    json!({
        "serverInfo": {"name": "opspec", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            // Each change brings the whole text.
            "textDocumentSync": {"openClose": true, "change": 1, "save": true},
            "hoverProvider": true,
            "definitionProvider": true,
            "completionProvider": {"triggerCharacters": ["."]},
            "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        },
    })
}
