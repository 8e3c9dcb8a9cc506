dialect: planted
summary: Ops with faults that their examples do not show.
