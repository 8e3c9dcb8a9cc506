dialect: timed
summary: Ops whose only kernels are their formulas.
