//! Holding a host's kernels against the specs.

use std::{
    collections::BTreeMap,
    fmt,
    ops::{ControlFlow, Deref},
    panic::{self, AssertUnwindSafe},
};

use super::{
    Device, NewTensor,
    device::{Dispatch, is_no_kernel, run_own},
};
use crate::{
    AnyOp, DType, DialectDef, ErrorKind, OpDef, Operands, Result, Tensor,
    eval::{Case, for_each_case},
};

/// How a backend's kernel did on one op and element type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It gave the spec's result in this many cases, and no other result in any.
    Passed(usize),
    /// The first case in which it did not.
    Failed(String),
    /// The backend has no such tensors, or the kernel turned down every case.
    Unsupported,
}

/// What a generated `host::conformance` found. It prints as a table.
#[derive(Clone, Debug)]
#[must_use = "call `assert_passed`, or look at the verdicts"]
pub struct Conformance {
    /// By op, and then by the element type of its first input or, if it has none, output.
    verdicts: BTreeMap<&'static str, BTreeMap<DType, Verdict>>,
    /// The ops for which the backend has no kernel, or none for a type that it can hold.
    unsupported: Vec<&'static str>,
    /// The ops whose specs have no example that is small enough to run.
    untested: Vec<&'static str>,
}

impl Conformance {
    /// Prints the table, and panics if a kernel failed or if none passed.
    #[track_caller]
    pub fn assert_passed(&self) {
        println!("{self}");
        let failures = self.failures().collect::<Vec<_>>().join("\n");
        assert!(failures.is_empty(), "the backend disagrees with the specs:\n{failures}");
        assert!(!self.verdicts.is_empty(), "no kernel of the backend ran on any case");
    }

    /// The full name, the element type and the verdict, for each op that has a kernel.
    pub fn verdicts(&self) -> impl Iterator<Item = (&'static str, DType, &Verdict)> {
        let ops = self.verdicts.iter();
        ops.flat_map(|(&op, types)| types.iter().map(move |(&dtype, found)| (op, dtype, found)))
    }

    fn failures(&self) -> impl Iterator<Item = String> {
        self.verdicts().filter_map(|(op, dtype, verdict)| match verdict {
            Verdict::Failed(problem) => Some(format!("{op} on {dtype} {problem}")),
            _ => None,
        })
    }

    fn of(dialect: &DialectDef, examples: &[&[&str]], kernels: &mut Kernels<'_>) -> Self {
        let (verdicts, unsupported, untested) = Default::default();
        let mut report = Self { verdicts, unsupported, untested };
        for (&def, examples) in dialect.ops.iter().zip(examples) {
            let types = verdicts_of(def, examples, kernels);
            if types.is_empty() {
                report.untested.push(def.name());
            } else if types.values().all(|verdict| *verdict == Verdict::Unsupported) {
                report.unsupported.push(def.name());
            } else {
                report.verdicts.insert(def.full_name(), types);
            }
        }
        report
    }
}

/// Runs an op with the host's kernel. It gives nothing if the host cannot hold the inputs.
type Kernels<'a> = dyn FnMut(&AnyOp, &Operands<&Tensor>) -> Option<Result<Vec<Tensor>>> + 'a;

/// Tests the kernels that `dispatch` calls. There is a list of examples for each op.
pub fn conformance<D: Device, O: Deref<Target = AnyOp> + TryFrom<AnyOp>>(
    device: &mut D,
    dialect: &DialectDef,
    examples: &[&[&str]],
    dispatch: Dispatch<D, O>,
) -> Conformance {
    Conformance::of(dialect, examples, &mut |op, inputs| {
        let inputs = inputs.try_map(|&input| device.create(NewTensor::of(input))).ok()?;
        let outputs = run_own(device, &O::try_from(op.clone()).ok()?, &inputs.each_ref(), dispatch);
        Some(outputs.and_then(|all| all.iter().map(|y| device.read(y)?.to_tensor()).collect()))
    })
}

fn verdicts_of(
    def: &'static OpDef,
    examples: &[&str],
    kernels: &mut Kernels<'_>,
) -> BTreeMap<DType, Verdict> {
    let mut verdicts = BTreeMap::new();
    _ = for_each_case(def, examples, &mut |case: &Case| {
        let verdict = verdicts.entry(case.dtype).or_insert(Verdict::Unsupported);
        let passed = match verdict {
            Verdict::Failed(_) => return ControlFlow::Continue(()),
            Verdict::Passed(count) => *count,
            Verdict::Unsupported => 0,
        };
        let run = AssertUnwindSafe(|| kernels(case.op(), &case.inputs.each_ref()));
        let problem = match panic::catch_unwind(run) {
            Ok(Some(Ok(outputs))) => case.difference(&outputs),
            Ok(Some(Err(error))) if is_no_kernel(&error) => return ControlFlow::Break(()),
            Ok(Some(Err(error))) if error.kind() != ErrorKind::Unsupported => {
                Some(format!("fails: {}", error.message()))
            }
            Ok(_) => return ControlFlow::Continue(()),
            Err(_) => Some("panics".to_owned()),
        };
        *verdict = match problem {
            Some(problem) => Verdict::Failed(format!("{problem}\n  case: {case}")),
            None => Verdict::Passed(passed + 1),
        };
        ControlFlow::Continue(())
    });
    verdicts
}

impl fmt::Display for Conformance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![["op", "pass (cases)", "fail", "unsupported"].map(String::from)];
        for (op, types) in &self.verdicts {
            let mut cells: [Vec<String>; 4] = [vec![op.to_string()], vec![], vec![], vec![]];
            for (dtype, verdict) in types {
                match verdict {
                    Verdict::Passed(count) => cells[1].push(format!("{dtype} ({count})")),
                    Verdict::Failed(_) => cells[2].push(dtype.to_string()),
                    Verdict::Unsupported => cells[3].push(dtype.to_string()),
                }
            }
            rows.push(cells.map(|cell| if cell.is_empty() { "-".into() } else { cell.join(" ") }));
        }
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let (first, second, third) = (width(0), width(1), width(2));
        for [op, passed, failed, unsupported] in &rows {
            writeln!(f, "{op:first$}  {passed:second$}  {failed:third$}  {unsupported}")?;
        }
        for (title, ops) in [("No kernel", &self.unsupported), ("No case", &self.untested)] {
            if !ops.is_empty() {
                writeln!(f, "{title}: {}", ops.join(", "))?;
            }
        }
        self.failures().try_for_each(|failure| writeln!(f, "{failure}"))
    }
}
