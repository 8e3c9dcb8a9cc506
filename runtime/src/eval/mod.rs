//! Ops and their arguments as JSON, which is how `opspec eval` and a spec's examples give them.

mod attr;
mod example;
mod listing;
mod request;
mod tensor;
mod variations;

pub use example::check_example;
pub use listing::check_listing;
pub use request::{Request, answer};

use crate::{Error, ErrorKind};

/// A request that is not understood, as opposed to arguments that an op rejects.
fn malformed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Parse, message)
}
