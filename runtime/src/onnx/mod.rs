//! ONNX files: reading models as [graphs](crate::Graph), writing them back, and tensor files.
//!
//! ```no_run
//! use opspec::{dialects, onnx::Model};
//!
//! let model = Model::open("model.onnx")?;
//! let imported = model.import(&dialects::registry())?;
//! for (name, ty) in imported.tensors() {
//!     println!("{name}: {ty}");
//! }
//! imported.annotated()?.save("with_shapes.onnx")?;
//! # Ok::<(), opspec::Error>(())
//! ```

mod annotate;
mod convert;
mod disk;
mod external;
mod fold;
mod format;
mod import;
mod model;
mod npy;
mod packed;
mod proto;
mod save;
mod tensor;
mod tensor_file;
mod types;
mod value_file;
mod visit;
mod whole;

pub use disk::abandon_writes;
pub use fold::Folded;
pub use import::{ImportOptions, Imported};
pub use model::{Model, Transformed};
pub use tensor_file::{read_tensor, write_tensor, write_tensors};
pub use value_file::{read_value, write_values};

/// An error for a file that breaks its format's rules.
#[cold]
fn malformed(message: impl Into<String>) -> crate::Error {
    crate::Error::new(crate::ErrorKind::Parse, message)
}
