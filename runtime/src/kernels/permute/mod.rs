//! Reordering the axes of a tensor.
