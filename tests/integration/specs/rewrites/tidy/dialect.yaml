dialect: tidy
summary: Rewrites of my own.
