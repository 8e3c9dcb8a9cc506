dialect: com_example
summary: Ops of another domain.
