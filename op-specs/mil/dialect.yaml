dialect: mil
summary: Ops of Core ML's Model Intermediate Language.
type_sets:
  element: [f16, f32, i32, bool]
