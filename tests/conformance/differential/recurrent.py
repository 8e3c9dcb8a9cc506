"""Recurrent layers."""

import numpy as np
from draw import Case, Draw

# How many parameters each takes.
ACTIVATIONS = {"Sigmoid": 0, "Tanh": 0, "Softsign": 0, "HardSigmoid": 2, "ScaledTanh": 2}


def layer(draw: Draw, op: str) -> Case:
    gates, functions = {"RNN": (1, 1), "GRU": (3, 2), "LSTM": (4, 3)}[op]
    steps, batch, features, hidden = draw.sizes(4, 1, 4)
    direction = draw.choice(["forward", "reverse", "bidirectional"])
    directions, rows = 1 + (direction == "bidirectional"), gates * hidden
    attrs = {"direction": direction, "hidden_size": hidden} | draw.some(clip=1.5)
    if draw.flag():
        attrs["activations"] = draw.choices(list(ACTIVATIONS), k=directions * functions)
        for place, name in enumerate(["activation_alpha", "activation_beta"]):
            if values := [draw.uniform(0.2, 0.8) for used in attrs["activations"] if ACTIVATIONS[used] > place]:
                attrs[name] = values
    inputs = [
        draw.floats([steps, batch, features]),
        draw.floats([directions, rows, features]),
        draw.floats([directions, rows, hidden]),
        draw.maybe(draw.floats([directions, 2 * rows])),
        draw.maybe(draw.integers([batch], 0, steps + 1, np.int32)),
        draw.maybe(draw.floats([directions, batch, hidden])),
    ]
    if op == "GRU":
        attrs |= draw.some(linear_before_reset=draw.flag())
    if op == "LSTM":
        attrs |= draw.some(input_forget=draw.flag())
        inputs += [draw.maybe(draw.floats(shape)) for shape in ([directions, batch, hidden], [directions, 3 * hidden])]
    return Case(inputs, attrs, 3 if op == "LSTM" else 2)


GENERATORS = dict.fromkeys(["RNN", "GRU", "LSTM"], layer)
