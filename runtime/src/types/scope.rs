//! Giving back the memory of dims that are needed no more.

use super::{Dim, algebra::node::NODES, condition::CLAIMS, intern};

impl Dim {
    /// Runs `work`, and then frees the symbols, ranges and expressions that it was the first to make.
    /// A process that meets ever new names stays the same size if it handles each request so.
    ///
    /// Dims from before the call can be used in it. Return results as text or numbers: a dim that
    /// `work` made reads as [`Dim::any`] after the call, and on other threads during it. The same goes
    /// for the dims in a type, a value or a graph. A call within another frees nothing of its own.
    ///
    /// ```
    /// use opspec::Dim;
    ///
    /// for request in 0..1000 {
    ///     let answer = Dim::scoped(|| {
    ///         let size = Dim::symbol(&format!("n{request}"));
    ///         size.checked_add(size).map(|twice| twice.to_string())
    ///     });
    ///     assert_eq!(answer, Some(format!("2*n{request}")));
    /// }
    /// ```
    pub fn scoped<R>(work: impl FnOnce() -> R) -> R {
        intern::scoped(work, || {
            NODES.release();
            CLAIMS.release();
        })
    }
}
