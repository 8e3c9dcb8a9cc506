"""The random choices that cases of onnxruntime's ops are made from."""

import random

import numpy as np
from draw import Draw, singles


class Choices(Draw):
    """These ops have one version, and their generators choose the element types."""

    def __init__(self, seed: str):
        random.Random.__init__(self, seed)
        self.opset, self.numpy = 16, np.random.default_rng(self.getrandbits(32))
        self.float_type = self.choice([np.float32, np.float32, np.float32, np.float16])

    def has(self, name: str) -> bool:
        return True

    def reals(self, *shape: int) -> np.ndarray:
        """Floats of the case's type, for an op that also runs in 16 bits."""
        return (self.floats(shape) / 2).astype(self.float_type)

    def byte_type(self):
        return self.choice([np.int8, np.uint8])

    def codes(self, shape, dtype) -> np.ndarray:
        return self.integers(shape, np.iinfo(dtype).min, np.iinfo(dtype).max + 1, dtype)

    def scales(self, shape=()) -> np.ndarray:
        return singles(self.numpy.uniform(0.01, 0.04, shape))

    def quantized(self, shape, dtype, is_zero_optional: bool = False) -> list[np.ndarray | None]:
        """A tensor, its scale and its zero point."""
        zero = self.codes((), dtype)
        return [self.codes(shape, dtype), self.scales(), self.maybe(zero) if is_zero_optional else zero]

    def window(self, rank: int) -> dict:
        """Attributes of a window that fits in axes of size 5 and more."""
        kernel = self.sizes(rank, 1, 3)
        padding = self.choice([{}, {"pads": [self.randrange(size) for size in kernel * 2]}, {"auto_pad": "VALID"}])
        return {"kernel_shape": kernel} | padding | self.some(strides=self.sizes(rank, 1, 2))
