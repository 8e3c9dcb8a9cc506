dialect: mid
summary: Ops on the way from one dialect to another.
