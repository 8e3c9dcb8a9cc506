dialect: bad
summary: Ops for a test.
