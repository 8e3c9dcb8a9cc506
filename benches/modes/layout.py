"""The permute kernel against a copy and three peers: one thread, preallocated output."""

import math
import os
import random
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
import onnxruntime  # type: ignore
import openvino  # type: ignore
from numpy.typing import NDArray
from onnx import helper

from . import ROOT
from .common import show_head, show_row

MAX_MEAN_OVER_COPY = 1.7
MAX_OVER_FASTEST_PEER = 1.05
ROUNDS = 7
TURN_SECONDS = 0.02
RANDOM_CASES = 24
SEED = 0
DTYPES = {"u8": "uint8", "f16": "float16", "f32": "float32", "i64": "int64"}

Array = NDArray[Any]
Work = Callable[[], object]


@dataclass(frozen=True)
class Case:
    dtype: str
    shape: tuple[int, ...]
    axes: tuple[int, ...]

    @classmethod
    def parse(cls, line: str) -> "Case":
        dtype, *lists = line.split()
        shape, axes = (tuple(map(int, text.split(","))) for text in lists)
        return cls(dtype, shape, axes)

    def __str__(self) -> str:
        lists = (",".join(map(str, numbers)) for numbers in (self.shape, self.axes))
        return " ".join([self.dtype, *lists])


def random_case(rng: random.Random) -> Case:
    """A tensor of rank 2 to 6 and 1 to 64 MiB, with log-uniform dims, in another order."""
    dtype, rank = rng.choice(list(DTYPES)), rng.randint(2, 6)
    while True:
        shape = tuple(round(2 ** rng.uniform(1, 12)) for _ in range(rank))
        axes = tuple(rng.sample(range(rank), rank))
        size = math.prod(shape) * np.dtype(DTYPES[dtype]).itemsize
        if 1 << 20 <= size <= 64 << 20 and list(axes) != sorted(axes):
            return Case(dtype, shape, axes)


def transpose_model(case: Case, source: Array, target: Array) -> bytes:
    element = helper.np_dtype_to_tensor_dtype(source.dtype)
    graph = helper.make_graph(
        [helper.make_node("Transpose", ["x"], ["y"], perm=case.axes)],
        "transpose",
        [helper.make_tensor_value_info("x", element, source.shape)],
        [helper.make_tensor_value_info("y", element, target.shape)],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    return bytes(model.SerializeToString())


def with_numpy(case: Case, source: Array, target: Array) -> Work:
    return partial(np.copyto, target, source.transpose(case.axes))


def with_onnxruntime(case: Case, source: Array, target: Array) -> Work:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = transpose_model(case, source, target)
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    binding = session.io_binding()
    binding.bind_cpu_input("x", source)
    binding.bind_output("y", "cpu", 0, target.dtype, target.shape, target.ctypes.data)
    return partial(session.run_with_iobinding, binding)


def with_openvino(case: Case, source: Array, target: Array) -> Work:
    core = openvino.Core()
    model = core.read_model(transpose_model(case, source, target))
    config = {"INFERENCE_NUM_THREADS": 1, "EXECUTION_MODE_HINT": "ACCURACY"}
    request = core.compile_model(model, "CPU", config).create_infer_request()
    request.set_input_tensor(openvino.Tensor(source, shared_memory=True))
    request.set_output_tensor(openvino.Tensor(target, shared_memory=True))
    return partial(request.infer, share_outputs=True)


PEERS = {"numpy": with_numpy, "onnxruntime": with_onnxruntime, "OpenVINO": with_openvino}
COLUMNS = ["opspec", *PEERS]


def time_warm(work: Work) -> float:
    """The best run of a turn, as layout.rs takes it. Buffers need several to settle in cache."""
    times: list[float] = []
    while len(times) < 2 or sum(times) < TURN_SECONDS:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def time_opspec(server: "subprocess.Popen[str]", case: Case) -> float:
    assert server.stdin and server.stdout
    print(case, file=server.stdin, flush=True)
    answer = server.stdout.readline()
    if not answer:
        raise SystemExit(f"the layout benchmark stopped before it answered {case}")
    return float(answer)


def measure(server: "subprocess.Popen[str]", case: Case) -> dict[str, float]:
    """Each contender's best time as a multiple of a copy's. They take turns, to share any noise."""
    source = np.random.default_rng(SEED).integers(0, 251, case.shape, np.uint8)
    source = source.astype(DTYPES[case.dtype])
    expected = source.transpose(case.axes)
    target = np.empty(expected.shape, source.dtype)
    timers = {
        "opspec": partial(time_opspec, server, case),
        "copy": partial(time_warm, partial(np.copyto, target.reshape(-1), source.reshape(-1))),
    }
    for name, prepare in PEERS.items():
        work = prepare(case, source, target)
        target.fill(0)
        work()
        if not np.array_equal(target, expected):
            raise SystemExit(f"{name} did not write the result of {case} to its buffer")
        timers[name] = partial(time_warm, work)
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in timers}
    return {name: best[name] / best["copy"] for name in COLUMNS}


def report(server: "subprocess.Popen[str]", title: str, cases: list[Case]) -> list[str]:
    """Prints the ratios as a table for docs/performance.md, and returns the targets missed."""

    def show(label: str, ratios: list[float]) -> None:
        show_row(label, [f"{ratio:.2f}" for ratio in ratios])

    print(f"\n{title}, as multiples of a copy's time\n")
    show_head("type, shape, order", [*COLUMNS, "fastest peer"])
    rows, misses = [], []
    for case in cases:
        ratios = measure(server, case)
        fastest = min(ratios[name] for name in PEERS)
        rows.append([*ratios.values(), fastest])
        show(str(case), rows[-1])
        if ratios["opspec"] > MAX_OVER_FASTEST_PEER * fastest:
            misses.append(f"{case} takes {ratios['opspec'] / fastest:.2f} times its fastest peer")
    means = [geometric_mean(column) for column in zip(*rows, strict=True)]
    show("geometric mean", means)
    if means[0] > MAX_MEAN_OVER_COPY:
        misses.append(f"{title} take {means[0]:.2f} times a copy, over {MAX_MEAN_OVER_COPY}")
    return misses


def run() -> list[str]:
    lines = (ROOT / "benches/layout_cases.txt").read_text().splitlines()
    rng = random.Random(SEED)
    sets = {
        "random cases": [random_case(rng) for _ in range(RANDOM_CASES)],
        "listed cases": [Case.parse(line) for line in lines],
    }
    for peer in (np, onnxruntime, openvino):
        print(peer.__name__, peer.__version__)
    command = ["cargo", "bench", "-q", "-p", "opspec-benches", "--no-default-features"]
    command += ["--bench", "layout"]
    subprocess.run([*command, "--no-run"], cwd=ROOT, check=True)
    subprocess.run([*command, "--", "--threads"], cwd=ROOT, check=True)
    # Cores differ in their neighbours and caches, so every contender gets the same one.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    one_thread = {**os.environ, "RAYON_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*command, "--", "--serve"], cwd=ROOT, env=one_thread, stdin=pipe, stdout=pipe, text=True
    ) as server:
        return [miss for title, cases in sets.items() for miss in report(server, title, cases)]
