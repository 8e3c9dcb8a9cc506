//! Ops and their arguments as JSON, which is how `opspec eval` and a spec's examples give them.

mod attr;
mod compare;
mod example;
mod listing;
mod request;
mod tensor;
mod trial;
mod variations;
mod written;

pub use listing::check_listing;
pub use request::{Request, answer};
pub use trial::{Trial, Verdict, check_example};
pub(crate) use variations::{Case, for_each_case};

use crate::{Error, ErrorKind};

/// A request that is not understood, as opposed to arguments that an op rejects.
fn malformed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Parse, message)
}
