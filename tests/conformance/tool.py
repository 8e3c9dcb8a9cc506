"""Call the `opspec` binary and onnxruntime."""

import json
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import numpy_helper


class Refused(Exception):
    """The command found fault with its input. Any other failure is a crash."""


class Opspec:
    def __init__(self, binary: str):
        self.binary = binary

    def __call__(self, *arguments, stdin: str = "") -> str:
        done = subprocess.run([self.binary, *arguments], input=stdin, capture_output=True, text=True, check=False)
        if done.returncode == 1:
            raise Refused(done.stderr.strip())
        if done.returncode:
            raise RuntimeError(f"opspec exited with {done.returncode}: {done.stderr.strip()}")
        return done.stdout

    def infer(self, model: Path) -> dict[str, str]:
        return json.loads(self("infer", model, "--json"))["tensors"]

    def run(self, model: Path, inputs: dict[str, np.ndarray], folder: Path) -> list[np.ndarray]:
        """Run a model, with its inputs and outputs in an empty folder."""
        for index, (name, value) in enumerate(inputs.items()):
            onnx.save_tensor(numpy_helper.from_array(value, name), folder / f"input_{index}.pb")
        self("run", model, "--inputs", folder, "--out", folder)
        count = len(list(folder.glob("output_*.pb")))
        return [numpy_helper.to_array(onnx.load_tensor(folder / f"output_{i}.pb")) for i in range(count)]


def session(
    model: Path | bytes, optimized: bool = False, without: tuple[str, ...] = ()
) -> onnxruntime.InferenceSession:
    """An onnxruntime session, which by default runs the model as it is written."""
    options = onnxruntime.SessionOptions()
    if not optimized:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"], disabled_optimizers=without)


def difference(got: list[np.ndarray], want: list[np.ndarray], rtol=1e-3, atol=1e-4) -> str | None:
    """Describe the first way in which two lists of tensors differ, if they do."""
    if len(got) != len(want):
        return f"{len(got)} outputs, expected {len(want)}"
    for index, (a, b) in enumerate(zip(got, want)):
        if (a.dtype, a.shape) != (b.dtype, b.shape):
            return f"output {index} is {a.dtype}{list(a.shape)}, expected {b.dtype}{list(b.shape)}"
        if b.dtype.kind in "biuO":
            close = a == b
        else:
            # Half-precision expectations are rounded at each step; a kernel may round only once.
            rounding = {"float16": 2**-8, "bfloat16": 2**-5}.get(b.dtype.name, 0)
            tolerances = max(rtol, rounding), max(atol, rounding / 4)
            close = np.isclose(a.astype(float), b.astype(float), *tolerances, equal_nan=True)
        if not np.all(close):
            at = tuple(int(i) for i in np.argwhere(~close)[0])
            return f"output {index} has {a[at]} at {list(at)}, expected {b[at]}"
    return None
