dialect: bodies
summary: Ops whose bodies choose, repeat and measure.
