"""Cases, and the random choices that they are made from.

A family is a module whose `GENERATORS` maps each op to a function from a `Draw` and the op's name
to a `Case`.
"""

import random
from dataclasses import dataclass, field

import numpy as np


@dataclass
class Case:
    opset: int
    inputs: list[np.ndarray | None]
    attrs: dict = field(default_factory=dict)
    outputs: int = 1
    departure: str | None = None
    """Why onnxruntime may differ on this case, as the op's doc explains."""

    def __str__(self) -> str:
        def brief(value: np.ndarray | None) -> str:
            if value is None:
                return "_"
            return str(value.tolist()) if value.ndim < 2 else f"{value.dtype}{list(value.shape)}"

        return f"opset {self.opset}: {', '.join(map(brief, self.inputs))} {self.attrs}"


def ints(values) -> np.ndarray:
    return np.array(values, np.int64)


def singles(values) -> np.ndarray:
    return np.array(values, np.float32)


class Draw(random.Random):
    def sizes(self, count: int, low: int, high: int) -> list[int]:
        return [self.randint(low, high) for _ in range(count)]

    def floats(self, shape) -> np.ndarray:
        return singles(np.random.default_rng(self.getrandbits(32)).standard_normal(shape))

    def integers(self, shape, low: int, end: int, dtype=np.int64) -> np.ndarray:
        return np.asarray(np.random.default_rng(self.getrandbits(32)).integers(low, end, shape), dtype)

    def data(self, least_size: int = 1) -> np.ndarray:
        return self.floats(self.sizes(self.randint(1, 4), least_size, 5))

    def axis(self, rank: int) -> int:
        return self.randrange(-rank, rank)

    def axes(self, rank: int) -> list[int]:
        return [axis - self.choice([0, rank]) for axis in self.sample(range(rank), self.randint(1, rank))]

    def flag(self) -> int:
        return self.randint(0, 1)

    def maybe(self, value):
        return value if self.flag() else None

    def some(self, **attrs) -> dict:
        """Leave each attribute to its default now and then."""
        return {name: value for name, value in attrs.items() if self.random() < 0.7}
