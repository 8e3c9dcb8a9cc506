dialect: builtins
summary: Runs the example of each built-in.
