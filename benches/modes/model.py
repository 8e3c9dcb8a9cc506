"""A run of all-MiniLM-L6-v2 against onnxruntime with all its optimizations, on the same threads."""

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

MAX_OVER_ONNXRUNTIME = 3.0
MAX_DIFFERENCE = 1e-4
SHAPE = (1, 128)
VOCABULARY = 30522
ROUNDS = 7
RUNS = 10
# onnxruntime's threads spin for a while after a run, and would take cores from the next turn.
PAUSE_SECONDS = 0.3

INPUTS = {
    "input_ids": np.random.default_rng(0).integers(0, VOCABULARY, SHAPE, np.int64),
    "attention_mask": np.ones(SHAPE, np.int64),
    "token_type_ids": np.zeros(SHAPE, np.int64),
}


def measure(executable: str, folder: Path, threads: int) -> tuple[float, float, float]:
    """The median seconds of opspec and onnxruntime, which take turns, and how far their outputs differ."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(minilm(), options, providers=["CPUExecutionProvider"])
    command = [executable, "--serve", os.fspath(minilm()), os.fspath(folder)]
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
            theirs += timeit.repeat(lambda: session.run(None, INPUTS), number=1, repeat=RUNS)
            time.sleep(PAUSE_SECONDS)
    difference = np.abs(np.load(folder / "output.npy") - session.run(None, INPUTS)[0]).max()
    return median(ours), median(theirs), float(difference)


def run() -> list[str]:
    executable = build("-p", "opspec-benches", "--bench", "model")
    print(f"onnxruntime {onnxruntime.__version__}\n")
    show_head("threads", ["opspec, ms", "onnxruntime, ms", "difference", "ratio"])
    misses = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, array in INPUTS.items():
            np.save(Path(scratch, name), array)
        for threads in sorted({1, len(os.sched_getaffinity(0))}):
            ours, theirs, difference = measure(executable, Path(scratch), threads)
            ratio = ours / theirs
            show_row(str(threads), [f"{ours * 1e3:.1f}", f"{theirs * 1e3:.1f}", f"{difference:.1e}", f"{ratio:.2f}"])
            if not difference <= MAX_DIFFERENCE:
                misses.append(f"on {threads} threads the output differs by {difference:.1e}")
            if ratio > MAX_OVER_ONNXRUNTIME:
                misses.append(f"on {threads} threads a run takes {ratio:.2f} times as long as onnxruntime's")
    return misses
