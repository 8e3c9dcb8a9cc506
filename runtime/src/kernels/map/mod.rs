//! The loop behind `kernel: {map: ...}`.
