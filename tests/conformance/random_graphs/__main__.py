"""Hold opspec against onnxruntime on random graphs that compute with their own shapes and with small inputs,
and that have loops, branches and sequences.

`run` must give onnxruntime's values at every input size, and so must the files from `fold`, `infer -o` and
`rewrite --set simplify --set fuse`, with onnxruntime's optimizer on and off. At the sizes that meet what the types
assume, no inferred type or element may be wrong, and what the model is said to require must hold.
"""

import argparse
import collections
import contextlib
import functools
import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))

import numpy as np
from elements import ELEMENT_STEPS
from flow import FLOW_STEPS
from grow import Graph, Unfit
from judge import faults
from steps import STEPS
from tool import Opspec, Refused

# The steps to choose from, and how many to take.
RECIPES = [(STEPS, 8), (STEPS + ELEMENT_STEPS * 2, 4), (ELEMENT_STEPS, 3), (ELEMENT_STEPS, 3)]
FLOW_RECIPE = (STEPS + FLOW_STEPS * 4, 3)


def grown(seed: int) -> Graph:
    graph = Graph(str(seed))
    steps, left = FLOW_RECIPE if seed < 0 else RECIPES[seed % len(RECIPES)]
    while left:
        with contextlib.suppress(Unfit), np.errstate(all="ignore"):
            graph.choice(steps)(graph)
            left -= 1
    return graph


def try_graph(opspec: Opspec, keep: Path | None, seed: int) -> collections.Counter:
    graph = grown(seed)
    counts = collections.Counter(nodes=len(graph.nodes))
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model.onnx"
        try:
            fault = next(faults(opspec, graph, model, counts), None)
        except (Refused, RuntimeError) as refusal:
            fault = str(refusal)
        if fault:
            counts["faults"] += 1
            print(f"graph {seed}: {' '.join(fault.split())[:400]}", flush=True)
            if keep:
                shutil.copytree(folder, keep / str(seed), dirs_exist_ok=True)
    return counts


def main() -> bool:
    parser = argparse.ArgumentParser("random_graphs", description=__doc__)
    parser.add_argument("opspec", type=Opspec, help="the binary")
    parser.add_argument("--graphs", type=int, default=600)
    parser.add_argument(
        "--flow", type=int, default=60, help="how many more have control flow; their seeds are negative"
    )
    parser.add_argument("--first", "--seed", type=int, default=0, help="the seed of the first graph")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many graphs to try at once")
    parser.add_argument("--keep", type=Path, help="a folder for the files of graphs with faults")
    args = parser.parse_args()

    seeds = [*range(args.first, args.first + args.graphs), *range(-args.first - args.flow, -args.first)]
    with ProcessPoolExecutor(args.jobs) as pool:
        each = pool.map(functools.partial(try_graph, args.opspec, args.keep), seeds, chunksize=8)
        counts = sum(each, collections.Counter())
    print(f"{len(seeds)} graphs: " + ", ".join(f"{count} {what}" for what, count in sorted(counts.items())))
    return not counts["faults"]


if __name__ == "__main__":
    sys.exit(not main())
