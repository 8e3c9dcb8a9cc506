{op: relu, summary: Once., outputs: {y: "f32[]"}}
---
{op: relu, summary: Twice., outputs: {y: "f32[]"}}
---
{op: Relu, summary: The same struct., outputs: {y: "f32[]"}}
---
{op: relu_builder, summary: The builder's name., outputs: {y: "f32[]"}}
---
{op: pad, summary: Has an enum., attrs: {mode: {type: enum, values: [a]}}, outputs: {y: "f32[]"}}
---
{op: pad_mode, summary: The enum's name., outputs: {y: "f32[]"}}
---
{op: 2d pool, summary: No identifier., outputs: {y: "f32[]"}}
