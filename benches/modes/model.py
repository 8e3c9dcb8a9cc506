"""Runs of all-MiniLM-L6-v2 and ResNet-50 against onnxruntime with all its optimizations, on the same threads."""

import os
import subprocess
import tempfile
import time
import timeit
from pathlib import Path
from statistics import median

import numpy as np
import onnxruntime  # type: ignore

from .common import build, minilm, show_head, show_row
from .resnet import resnet50

# For each model, on one thread and on more.
MAX_OVER_ONNXRUNTIME = {"MiniLM": (1.25, 1.5), "ResNet-50": (1.5, 1.5)}
MAX_DIFFERENCE = 1e-4
SHAPE = (1, 128)
VOCABULARY = 30522
ROUNDS = 20
RUNS = 5
# onnxruntime's threads spin for a while after a run, and would take cores from the next turn.
PAUSE_SECONDS = 0.3

Inputs = dict[str, np.ndarray]
TOKENS: Inputs = {
    "input_ids": np.random.default_rng(0).integers(0, VOCABULARY, SHAPE, np.int64),
    "attention_mask": np.ones(SHAPE, np.int64),
    "token_type_ids": np.zeros(SHAPE, np.int64),
}
IMAGE: Inputs = {"image": np.random.default_rng(0).standard_normal((1, 3, 224, 224), np.float32)}


def measure(executable: str, model: Path, inputs: Inputs, folder: Path, threads: int) -> tuple[float, float, float]:
    """The median seconds of opspec and onnxruntime, which take turns, and how far their outputs differ."""
    for name, array in inputs.items():
        np.save(folder / name, array)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    command = [executable, "--serve", os.fspath(model), os.fspath(folder)]
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    ours: list[float] = []
    theirs: list[float] = []
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdin and server.stdout
        for _ in range(ROUNDS):
            print(RUNS, file=server.stdin, flush=True)
            answer = server.stdout.readline()
            if not answer:
                raise SystemExit("the model benchmark stopped before it answered")
            ours += map(float, answer.split())
            theirs += timeit.repeat(lambda: session.run(None, inputs), number=1, repeat=RUNS)
            time.sleep(PAUSE_SECONDS)
    difference = np.abs(np.load(folder / "output.npy") - session.run(None, inputs)[0]).max()
    return median(ours), median(theirs), float(difference)


def run() -> list[str]:
    executable = build("-p", "opspec-benches", "--bench", "model")
    print(f"onnxruntime {onnxruntime.__version__}\n")
    show_head("model", ["threads", "opspec, ms", "onnxruntime, ms", "difference", "ratio"])
    misses, cores = [], sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, model, inputs in [("MiniLM", minilm(), TOKENS), ("ResNet-50", resnet50(folder), IMAGE)]:
            for threads in sorted({1, len(cores)}):
                # Cores differ in their neighbours, so both sides get the same ones.
                os.sched_setaffinity(0, cores[:threads])
                ours, theirs, difference = measure(executable, model, inputs, folder, threads)
                ratio, times = ours / theirs, [f"{seconds * 1e3:.1f}" for seconds in (ours, theirs)]
                show_row(name, [str(threads), *times, f"{difference:.1e}", f"{ratio:.2f}"])
                if not difference <= MAX_DIFFERENCE:
                    misses.append(f"{name} on {threads} threads differs by {difference:.1e}")
                if ratio > MAX_OVER_ONNXRUNTIME[name][threads > 1]:
                    misses.append(f"{name} on {threads} threads takes {ratio:.2f} times as long as in onnxruntime")
    return misses
