//! The layers of neural networks, and the transforms of images and signals.
//!
//! These functions take tensors whose shapes the op's rules have checked against each other.

pub(crate) mod attention;
pub(crate) mod conv;
mod float;
pub(crate) mod fourier;
pub(crate) mod linear_attention;
pub(crate) mod norm;
pub(crate) mod pool;
pub(crate) mod quantized;
pub(crate) mod recurrent;
pub(crate) mod region;
pub(crate) mod resize;
pub(crate) mod sample;
pub(crate) mod window;

pub(crate) use float::elements;
