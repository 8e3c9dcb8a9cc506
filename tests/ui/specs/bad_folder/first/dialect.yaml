dialect: first
summary: A dialect in a folder of them.
