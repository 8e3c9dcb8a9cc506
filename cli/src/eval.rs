//! `opspec eval`

use std::{
    io::{self, BufRead, Read, Write},
    ops::Range,
};

use opspec::{
    __private::{Request, answer},
    Dim, Error, ErrorKind, Inference, Registry,
};
use serde_json::{Map, Value as Json, json};

use crate::{Failure, Outcome};

/// The most bytes of a request. Parsed, it takes many times as much memory.
const MAX_REQUEST: usize = 32 << 20;
/// So many requests share their dims, and what was worked out from them, before those are freed.
const LINES_A_SCOPE: u64 = 128;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  opspec eval mil.pixel_unshuffle 'x=f32[b,3,8,8]' downscale_factor=2
  opspec eval loco.tensor_transpose 'input=i32[2,2]=[1,2,3,4]' 'perm=[1,0]'")]
pub(crate) struct Args {
    /// The op, such as mil.pixel_unshuffle
    #[arg(required_unless_present = "batch")]
    op: Option<String>,
    /// An input or attribute. VALUE is a type, TYPE=DATA, a word or JSON; repeat a variadic input
    #[arg(value_name = "NAME=VALUE")]
    given: Vec<String>,
    /// The version of the op's dialect [default: the latest]
    #[arg(long)]
    version: Option<u32>,
    /// The number of outputs, where the op lets it vary
    #[arg(long)]
    outputs: Option<u32>,
    /// Print the answer as --batch does
    #[arg(long)]
    json: bool,
    /// Answer the JSON requests on stdin, one a line
    #[arg(long, conflicts_with_all = ["op", "version", "outputs"])]
    batch: bool,
}

impl Args {
    pub fn run(self, registry: &Registry, out: &mut dyn Write) -> Outcome {
        let Some(op) = &self.op else { return batch(registry, out) };
        let request = json!({"op": op, "version": self.version, "outputs": self.outputs, "given": given(&self.given)?});
        let request = Request::find(registry, &request);
        if self.json {
            let answer = answer(request.and_then(|request| request.evaluate()));
            writeln!(out, "{answer}")?;
            return answer.get("outputs").map(drop).ok_or(Failure::Reported);
        }
        let request = request?;
        print(&request, &request.evaluate()?, out)
    }
}

fn batch(registry: &Registry, out: &mut dyn Write) -> Outcome {
    let mut first = 1;
    while Dim::scoped(|| answer_lines(first..first + LINES_A_SCOPE, registry, out))? {
        first += LINES_A_SCOPE;
    }
    Ok(())
}

/// Answers the next lines of stdin, which have these numbers. False once there are no more.
fn answer_lines(numbers: Range<u64>, registry: &Registry, out: &mut dyn Write) -> io::Result<bool> {
    let mut stdin = io::stdin().lock();
    for number in numbers {
        let mut line = Vec::new();
        let size = stdin.by_ref().take(MAX_REQUEST as u64).read_until(b'\n', &mut line)?;
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        let request = match size {
            0 => return Ok(false),
            MAX_REQUEST if !line.ends_with(b"\n") => {
                stdin.skip_until(b'\n')?;
                Err(format!("is over the limit of {} MiB", MAX_REQUEST >> 20))
            }
            _ if text.is_empty() => continue,
            _ => serde_json::from_slice(text).map_err(|cause| format!("is not JSON: {cause}")),
        };
        let result = request
            .map_err(|fault| Error::new(ErrorKind::Parse, format!("request {number} {fault}")))
            .and_then(|request| Request::find(registry, &request)?.evaluate());
        writeln!(out, "{}", answer(result))?;
        // The caller may wait for this answer before it sends the next request.
        out.flush()?;
    }
    Ok(true)
}

fn given(arguments: &[String]) -> Result<Map<String, Json>, Failure> {
    let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
    for argument in arguments {
        let usage = || Failure::Usage(format!("expected NAME=VALUE, got `{argument}`"));
        let (name, text) = argument.split_once('=').ok_or_else(usage)?;
        groups.entry(name.trim().to_owned()).or_default().push(value(text));
    }
    let merged = |(name, mut group): (_, Vec<_>)| {
        (name, if group.len() == 1 { group.remove(0) } else { group.into() })
    };
    Ok(groups.into_iter().map(merged).collect())
}

fn value(text: &str) -> Json {
    let with_data = || {
        let (ty, data) = text.rsplit_once('=')?;
        Some(json!({"type": ty.trim(), "data": serde_json::from_str::<Json>(data).ok()?}))
    };
    serde_json::from_str(text).ok().or_else(with_data).unwrap_or_else(|| text.into())
}

fn print(request: &Request, inference: &Inference, out: &mut dyn Write) -> Outcome {
    let defs: Vec<_> =
        request.op.signature().outputs().iter().filter(|def| def.is_present()).collect();
    let answer = answer(Ok(inference.clone()));
    for (index, value) in inference.outputs().iter().enumerate() {
        let place = index.min(defs.len() - 1);
        let member =
            if defs[place].is_variadic() { format!("[{}]", index - place) } else { String::new() };
        write!(out, "{}{member}: ", defs[place].name())?;
        match answer["outputs"][index].get("data") {
            Some(data) => writeln!(out, "{} = {data}", value.ty())?,
            None => writeln!(out, "{value}")?,
        }
    }
    for assumption in inference.assumptions() {
        writeln!(out, "assuming {assumption}")?;
    }
    Ok(())
}
