# Ops with the names of things in Rust's prelude and in generated code.
{op: Result, template: full}
---
{op: Option, template: full}
---
{op: Vec, template: full}
---
{op: Box, template: full}
---
{op: String, template: full}
---
{op: Some, template: full}
---
{op: None, template: full}
---
{op: Ok, template: full}
---
{op: Err, template: full}
---
{op: Into, template: full}
---
{op: From, template: full}
---
{op: Default, template: full}
---
{op: Clone, template: full}
---
{op: Debug, template: full}
---
{op: Copy, template: full}
---
{op: Sized, template: full}
---
{op: Send, template: full}
---
{op: Iterator, template: full}
---
{op: V, template: full}
---
{op: T, template: full}
---
{op: Attr0, template: full}
---
{op: Op, template: full}
---
{op: Value, template: full}
---
{op: Tensor, template: full}
---
{op: DType, template: full}
---
{op: Context, template: full}
---
{op: Val, template: full}
---
{op: Kernel, template: full}
---
{op: DIALECT, template: full}
---
{op: registry, template: full}
---
{op: a_b_c, template: full}
---
{op: type, template: full}
---
{op: crate, template: full}
---
{op: _x, template: full}
---
{op: i64, template: full}
