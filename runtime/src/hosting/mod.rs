//! Ops inside a runtime that has its own tensors, graph and kernels: a host.
//!
//! [`dialect!`](crate::dialect) generates a module `host` with an enum of the ops, a `Backend`
//! trait with a method for each, and a `conformance` test. It also exports all that is here.
//!
//! | to | see |
//! |---|---|
//! | get the output shapes and the spec's `let`s for concrete shapes | [`Resolve`] |
//! | run an op on slices that you own | [`AnyOp::run_into`](crate::AnyOp::run_into) |
//! | let opspec read and make your tensors | [`Device`] |
//! | test your kernels against the specs | [`Conformance`] |

#[cfg(feature = "ndarray")]
mod arrays;
mod borrowed;
mod conformance;
mod device;
mod enums;
mod new_tensor;
mod resolve;
mod run;
#[cfg(feature = "serde")]
mod saved;

pub use borrowed::{TensorMut, TensorRef};
pub use conformance::{Conformance, Verdict};
pub use device::Device;
pub use new_tensor::NewTensor;
pub use resolve::{Resolve, Resolved};

/// What generated code calls.
pub(crate) mod support {
    #[cfg(feature = "serde")]
    pub use super::saved::{load_op, serde};
    pub use super::{
        conformance::conformance,
        device::{HostCall, no_kernel, run_on},
        enums::{foreign_op, narrow, position},
    };
    pub use crate::{__impl_op_enum as impl_op_enum, __impl_serde as impl_serde};
}

/// Without the `serde` feature, ops are not saved.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_serde {
    ($($ignored:tt)*) => {};
}
