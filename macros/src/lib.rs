//! The procedural macro behind `opspec::dialect!`.
