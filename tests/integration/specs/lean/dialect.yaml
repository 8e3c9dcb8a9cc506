dialect: lean
summary: Ops for a crate that only infers.
