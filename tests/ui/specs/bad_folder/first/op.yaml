op: zero
summary: Is no YAML.
outputs: {y: f32[]}
kernel: rust
