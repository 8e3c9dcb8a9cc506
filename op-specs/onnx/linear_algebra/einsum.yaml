op: Einsum
since: 12
summary: Multiply tensors and sum over the axes that an equation names.
doc: >
  The equation has a term for each input, such as `bij,bjk->bik`, with a letter for each axis. `...`
  stands for the axes that have no letter. Letters that are missing after `->` are summed over, and a
  letter that a term repeats takes a diagonal. Without `->`, the result has `...` and then the letters
  that occur once, in ASCII order. Across inputs, an axis of size 1 is broadcast.
types:
  T: [integers, f16, f32, f64]
inputs:
  Inputs:
    type: T[*]
    variadic: true
    doc: The factors.
attrs:
  equation:
    type: string
    doc: The terms, separated by commas, and optionally `->` and the result's term.
outputs:
  Output:
    type: T[*]
    doc: The sums of products.
infer: rust
kernel: rust
versions:
  28: {types: {T: {add: [bf16]}}}
examples:
  - given: {Inputs: ["f32[b,12,q,64]", "f32[b,12,k,64]"], equation: "...qd, ...kd -> ...qk"}
    expect: ["f32[b,12,q,k]"]
  - doc: The trace.
    given: {Inputs: [{type: "i32[2,2]", data: [1, 2, 3, 4]}], equation: ii}
    expect: [{type: "i32[]", data: [5]}]
  - given:
      Inputs: [{type: "f32[2]", data: [1, 2]}, {type: "f32[2,2]", data: [1, 2, 3, 4]}, {type: "f32[2]", data: [1, 10]}]
      equation: i,ij,j->ji
    expect: [{type: "f32[2,2]", data: [1, 6, 20, 80]}]
  - given: {Inputs: ["f32[2,3]", "f32[4,5]"], equation: "ij,jk"}
    error: "`j` has sizes 3 and 4"
  - given: {Inputs: ["f32[2,3]"], equation: ij->ik}
    error: "`k` is in no input"
  - given: {Inputs: ["f32[2,3]"], equation: ijk}
    error: input 0 has rank 2
