dialect: manual
summary: The example of a body in the manual.
