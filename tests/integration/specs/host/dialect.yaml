dialect: kit
summary: Ops for the tests of hosts.
traits:
  fusable: A kernel generator may merge it with its neighbours.
