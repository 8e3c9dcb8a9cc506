dialect: plain
summary: Ops for a test.
