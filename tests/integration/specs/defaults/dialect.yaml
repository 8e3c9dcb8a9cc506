dialect: defaults
summary: Ops whose settings are inputs.
