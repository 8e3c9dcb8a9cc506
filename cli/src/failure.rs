//! How a command ends when it does not succeed.

use std::{
    io::{self, Write},
    process::ExitCode,
};

pub(crate) type Outcome = Result<(), Failure>;

pub(crate) enum Failure {
    /// The input is at fault.
    Message(String),
    /// The same, and the command has said why.
    Reported,
    /// The arguments make no sense.
    Usage(String),
    /// Whoever reads the output has seen enough.
    ClosedPipe,
}

impl Failure {
    pub fn message(message: impl Into<String>) -> Self {
        Self::Message(message.into())
    }

    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::ClosedPipe => return ExitCode::SUCCESS,
            Self::Reported => return ExitCode::FAILURE,
            Self::Message(message) => (1, message),
            Self::Usage(message) => (2, message),
        };
        // If stderr is closed too, the status is all that can be said.
        _ = writeln!(io::stderr(), "error: {message}");
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Message(error.to_string()),
        }
    }
}

impl From<opspec::Error> for Failure {
    fn from(error: opspec::Error) -> Self {
        Self::Message(error.to_string())
    }
}
