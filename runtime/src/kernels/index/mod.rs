//! Kernels that select, scatter and generate elements.
