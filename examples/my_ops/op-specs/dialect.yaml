dialect: my
summary: Three ops, with as much Rust as each needs.
