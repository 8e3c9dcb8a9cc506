//! Why the work on an element stops short.

use crate::{Error, ErrorKind};

pub type Step<T> = Result<T, Stop>;

/// Boxed, so that a result stays in registers.
pub struct Stop(pub(super) Box<Cause>);

pub(super) enum Cause {
    Failed(Error),
    /// It reads a table that has not been started.
    NeedsTable(usize),
    /// It reads the element at this offset of a table that is defined by recurrence.
    NeedsElement(usize, usize),
}

impl From<Error> for Stop {
    #[cold]
    fn from(error: Error) -> Self {
        Self(Box::new(Cause::Failed(error)))
    }
}

impl Stop {
    #[cold]
    pub(super) fn new(kind: ErrorKind, message: String) -> Self {
        Error::new(kind, message).into()
    }

    #[cold]
    pub(super) fn invalid(message: String) -> Self {
        Error::invalid(message).into()
    }

    /// Says which element was being worked out.
    #[cold]
    pub(super) fn in_formula_for(self, table: &str, position: &[i64]) -> Self {
        let Cause::Failed(error) = &*self.0 else { return self };
        Self::new(
            error.kind(),
            format!("{}, in the formula for {table}{position:?}", error.message()),
        )
    }

    pub(super) fn into_error(self) -> Error {
        match *self.0 {
            Cause::Failed(error) => error,
            _ => Error::invalid("the formula reads a table before it is defined"),
        }
    }
}

/// Stands for a value that cannot exist, such as an item of `[]`.
#[cold]
pub fn never<T>() -> Step<T> {
    Err(Stop::invalid("the formula uses a value that does not exist".into()))
}
