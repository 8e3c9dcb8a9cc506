"""Cases, and the random choices that they are made from.

A family is a module whose `GENERATORS` maps each op to a function from a `Draw` and the op's name
to a `Case`. A generator writes for the op's latest version, and `Draw.fitted` adapts the case.
"""

import random
from dataclasses import dataclass, field, replace

import ml_dtypes
import numpy as np
from notation import NUMPY_DTYPES
from onnx import helper
from schemas import FIRST_OPSETS, dtypes, histories

HISTORIES = histories()
DTYPES = {short: np.dtype(getattr(ml_dtypes, name, name)) for name, short in NUMPY_DTYPES.items()}
WORDS = ["", "a", "A", "ab", "Über", "über", "12", "nan"]
# In most ops that only move strings, the peers fill gaps with a number or lose elements.
DRAWN_WITH_STRINGS = {"Cast", "Concat", "Equal", "Expand", "Slice", "TfIdfVectorizer", "Transpose", "Where"}
ODD_FLOATS = [np.nan, np.inf, -np.inf, 0.0, -0.0, 0.5, -1.5, 2.5, 1, -1, 1e-6, 80, -80, 6e4]


@dataclass
class Case:
    inputs: list[np.ndarray | None]
    attrs: dict = field(default_factory=dict)
    outputs: int = 1
    departure: str | None = None
    """Why the peer may differ on this case, as the op's doc explains."""

    def __str__(self) -> str:
        def brief(value: np.ndarray | None) -> str:
            if value is None:
                return "_"
            return f"{value.dtype}{list(value.shape)}" + (f"={value.ravel().tolist()}" if value.size <= 8 else "")

        return f"{', '.join(map(brief, self.inputs))} {self.attrs}"


def ints(values) -> np.ndarray:
    return np.array(values, np.int64)


def singles(values) -> np.ndarray:
    return np.array(values, np.float32)


def is_float(dtype: np.dtype) -> bool:
    return "float" in dtype.name


class Draw(random.Random):
    """Random choices, which start with a version of the op and an element type for each of its variables."""

    def __init__(self, op: str, seed: str):
        super().__init__(seed)
        self.latest = HISTORIES[op][-1]
        self.schema = self.choice([schema for schema in HISTORIES[op] if not schema.deprecated])
        self.opset = max(self.schema.since_version, FIRST_OPSETS[self.schema.domain])
        self.types = {formal.type_str: self.type_of(formal) for formal in [*self.schema.inputs, *self.schema.outputs]}
        self.numpy = np.random.default_rng(self.getrandbits(32))

    def type_of(self, formal) -> np.dtype:
        allowed = sorted(dtypes(formal) & DTYPES.keys())
        if len(allowed) > 1 and not self.schema.domain and self.schema.name not in DRAWN_WITH_STRINGS:
            allowed = [name for name in allowed if name != "string"]
        return DTYPES["f32" if "f32" in allowed and self.random() < 0.3 else self.choice(allowed)]

    def dtype(self, index: int = 0) -> np.dtype:
        """The element type of an input; `i64` if this version lacks it."""
        formals = self.schema.inputs
        return self.types[formals[index].type_str] if index < len(formals) else DTYPES["i64"]

    def output_type(self) -> int:
        """An element type for the first output, as an attribute names it."""
        return helper.np_dtype_to_tensor_dtype(self.types[self.schema.outputs[0].type_str])

    def has(self, name: str) -> bool:
        return name in self.schema.attributes or any(formal.name == name for formal in self.schema.inputs)

    def fitted(self, case: Case) -> Case:
        """Give floats the types that were drawn, and make attributes of the inputs that were those."""
        inputs, attrs = [], {name: value for name, value in case.attrs.items() if name in self.schema.attributes}
        is_variadic = self.schema.max_input > len(self.schema.inputs)
        for index, value in enumerate(case.inputs):
            if index < len(self.schema.inputs) or is_variadic:
                dtype = self.dtype(0 if is_variadic else index)
                retyped = value is not None and is_float(value.dtype) and is_float(dtype)
                inputs.append(np.asarray(value, dtype if retyped else None) if value is not None else None)
            elif value is not None and (name := self.latest.inputs[index].name.lower()) in self.schema.attributes:
                is_list = self.schema.attributes[name].type.name.endswith("S")
                attrs[name] = value.tolist() if is_list else value.item()
        attrs = {name: value for name, value in attrs.items() if value != []}
        return replace(case, inputs=inputs, attrs=attrs, outputs=min(case.outputs, self.schema.max_output))

    def sizes(self, count: int, low: int, high: int) -> list[int]:
        return [self.randint(low, high) for _ in range(count)]

    def shape(self, least_rank: int = 1, least_size: int = 0) -> list[int]:
        """A shape of up to four axes. Now and then it is empty, if it may be, or long enough for vector loops."""
        low = least_size if least_size or self.random() < 0.25 else 1
        shape = self.sizes(self.randint(least_rank, 4), low, 5)
        if 0 < len(shape) < 4 and self.random() < 0.15:
            shape[self.randrange(len(shape))] = self.randint(8, 70)
        return shape

    def stretchable(self, shape) -> list[int]:
        """A shape that broadcasts to the given one."""
        return [self.choice([1, size, size]) for size in shape[self.choice([0, self.randint(0, len(shape))]) :]]

    def floats(self, shape) -> np.ndarray:
        return singles(self.numpy.standard_normal(shape))

    def integers(self, shape, low: int, end: int, dtype=np.int64) -> np.ndarray:
        return np.asarray(self.numpy.integers(low, end, shape), dtype)

    def tensor(self, shape, index: int = 0, odd: float = 0.0) -> np.ndarray:
        """Small elements of an input's type. With the chance `odd`, some are NaN, infinite or extreme."""
        dtype = self.dtype(index)
        if dtype.kind == "O":
            return np.array(WORDS, object)[self.integers(shape, 0, len(WORDS)), ...]
        if dtype.kind == "b":
            return self.integers(shape, 0, 2, dtype)
        if is_float(dtype):
            values, oddities = np.asarray(self.floats(shape), dtype), ODD_FLOATS
        else:
            least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
            values, oddities = self.integers(shape, max(least, -6), 7, dtype), [least, least + 1, most - 1, most]
        if self.random() < odd:
            chosen = self.numpy.choice(np.array(oddities, dtype), shape)
            values = np.where(self.numpy.random(shape) < 0.3, chosen, values).astype(dtype)
        return values

    def data(self, least_rank: int = 1, least_size: int = 0, odd: float = 0.3) -> np.ndarray:
        """A first input."""
        return self.tensor(self.shape(least_rank, least_size), odd=odd)

    def axis(self, rank: int) -> int:
        return self.randrange(-rank if self.opset >= 11 else 0, rank)

    def axes(self, rank: int) -> list[int]:
        chosen = self.sample(range(rank), self.randint(min(rank, 1), rank))
        return [axis - rank * (self.opset >= 11 and self.flag()) for axis in chosen]

    def flag(self) -> int:
        return self.randint(0, 1)

    def maybe(self, value):
        return value if self.flag() else None

    def some(self, **attrs) -> dict:
        """Leave each attribute to its default now and then, and always if this version lacks it."""
        return {name: value for name, value in attrs.items() if self.random() < 0.7 and self.has(name)}
