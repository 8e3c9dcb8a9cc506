dialect: long_lists
summary: Ops for a test.
