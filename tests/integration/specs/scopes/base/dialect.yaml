dialect: base
summary: An op with an enum and an optional input.
