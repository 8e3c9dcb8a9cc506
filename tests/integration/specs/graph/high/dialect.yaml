dialect: high
summary: Ops that are composed of others, and that lower.
