dialect: tiny
summary: The ops of a small runtime.
