dialect: top
summary: An op whose body is in another dialect.
