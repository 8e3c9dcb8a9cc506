//! The one error type of the runtime.

use std::fmt;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for callers that handle some failures differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Inputs or attributes are missing, surplus or of the wrong kind.
    Signature,
    /// An input's element type, rank or dims do not fit the op's signature.
    Type,
    /// A constraint of the op's spec does not hold.
    Constraint,
    /// A value is unusable: an index out of range, a division by zero.
    Invalid,
    /// A dim or an element count does not fit in 64 bits.
    Overflow,
    /// Memory for a tensor could not be had.
    Allocation,
    /// The request may be valid, but no op, version or kernel here serves it.
    Unsupported,
    /// A stated limit on size or depth was passed.
    Limit,
    /// Text or a file is not in the expected format.
    Parse,
    /// A file could not be read or written.
    Io,
}

/// A failure, with the op, node and arguments that it concerns where they are known.
///
/// ```text
/// mil.pixel_unshuffle "stem/down": height 7 and width 8 must be multiples of 2
///   x: f32[1,3,7,8], downscale_factor: 2
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    op: Option<String>,
    node: Option<String>,
    arguments: String,
    constraint: Option<&'static str>,
    blame: Blame,
}

/// What an op's failure says of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    /// They are wrong.
    Arguments,
    /// Too little is known of them.
    Ignorance,
    /// Nothing: the op's kernel or values disagree with its types.
    Definition,
}

impl Error {
    /// An error of any kind. Messages are lower case and name the offending values.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            op: None,
            node: None,
            arguments: String::new(),
            constraint: None,
            blame: Blame::Arguments,
        }))
    }

    /// An error of kind [`ErrorKind::Invalid`].
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// An error of kind [`ErrorKind::Unsupported`].
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause alone, without the op, node and arguments.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The op that failed, as `dialect.op`.
    pub fn op(&self) -> Option<&str> {
        self.0.op.as_deref()
    }

    /// The name of the graph node that failed.
    pub fn node(&self) -> Option<&str> {
        self.0.node.as_deref()
    }

    /// The `id` of the broken constraint, if its spec gives it one.
    pub fn constraint(&self) -> Option<&str> {
        self.0.constraint
    }

    /// Names the op. An error from an op inside this one becomes part of the message.
    pub(crate) fn in_op(mut self, op: &str, arguments: String) -> Self {
        if self.0.op.is_some() || self.0.node.is_some() {
            self.0.message = self.to_string();
            self.0.node = None;
        }
        self.0.op = Some(op.to_owned());
        self.0.arguments = arguments;
        self
    }

    pub(crate) fn in_node(mut self, node: impl Into<String>) -> Self {
        self.0.node = Some(node.into());
        self
    }

    /// Whether a graph fails for the shapes that it gets, and not for a fault of the model or of ours.
    pub(crate) fn rules_out_a_run(&self) -> bool {
        matches!(self.kind(), ErrorKind::Type | ErrorKind::Constraint | ErrorKind::Invalid)
    }

    pub(crate) fn blame(&self) -> Blame {
        self.0.blame
    }

    pub(crate) fn blaming(mut self, blame: Blame) -> Self {
        self.0.blame = blame;
        self
    }

    /// Puts a place, such as a file, ahead of the cause.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        if self.0.op.is_some() || self.0.node.is_some() {
            self = Self::new(self.kind(), self.to_string()).of_constraint(self.0.constraint);
        }
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }

    pub(crate) fn of_constraint(mut self, id: Option<&'static str>) -> Self {
        self.0.constraint = id;
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, op, node, arguments, .. } = &*self.0;
        match (op, node) {
            (Some(op), Some(node)) => write!(f, "{op} {node:?}: ")?,
            (Some(op), None) => write!(f, "{op}: ")?,
            (None, Some(node)) => write!(f, "node {node:?}: ")?,
            (None, None) => {}
        }
        f.write_str(message)?;
        if !arguments.is_empty() {
            write!(f, "\n  {arguments}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
