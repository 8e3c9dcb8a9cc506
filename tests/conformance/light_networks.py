"""Usage: light_networks.py OPSPEC

The networks that come with the onnx package must infer completely: each tensor gets a static type,
which is onnx's own wherever that is static.
"""

import re
import sys
import tempfile
from pathlib import Path

import onnx
from peers import PEERS
from tool import Opspec

FOLDER = Path(onnx.__file__).parent / "backend/test/data/light"


def is_static(text: str) -> bool:
    return re.fullmatch(r"\w+\[[\d,]*\]", text) is not None


def check(opspec: Opspec, path: Path) -> bool:
    ours, theirs = opspec.infer(path), PEERS["onnx"](path)
    names = [name for node in onnx.load(path).graph.node for name in node.output if name]
    faults = [
        f"{name} is {ours.get(name)}, and for onnx {theirs.get(name)}"
        for name in names
        if not is_static(ours.get(name, "")) or (is_static(theirs.get(name, "")) and ours[name] != theirs[name])
    ]
    with tempfile.TemporaryDirectory() as folder:
        for command in ("infer", "fold"):
            opspec(command, path, "-o", Path(folder, "out.onnx"))
            onnx.checker.check_model(Path(folder, "out.onnx"), full_check=True)
    print(f"{path.stem:24} {len(names) - len(faults)} of {len(names)} tensors", *faults[:3], sep="\n    ")
    return not faults


def main(binary: str) -> bool:
    results = [check(Opspec(binary), path) for path in sorted(FOLDER.glob("*.onnx"))]
    print(f"{sum(results)} of {len(results)} networks infer completely")
    return bool(results) and all(results)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
