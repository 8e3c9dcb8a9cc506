//! Reductions, orderings and matrix products.
