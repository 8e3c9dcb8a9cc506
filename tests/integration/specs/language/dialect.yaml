dialect: language
summary: Ops whose examples pin down the rule language.
functions:
  halved:
    params: {n: int, up: bool}
    body: if up { ceil_div(n, 2) } else { n / 2 }
