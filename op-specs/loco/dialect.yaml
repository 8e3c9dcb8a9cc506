dialect: loco
summary: Ops of loco, the graph IR of Samsung ONE.
