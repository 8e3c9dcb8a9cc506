dialect: stubs
summary: Ops for a test.
