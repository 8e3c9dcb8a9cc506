dialect: circular
summary: Rewrites that undo each other.
