dialect: kit
summary: Small ops that each exercise one side of a graph.
