"""Time opspec beside its peers. Prints the ratios last, and exits 1 on a missed target."""

import argparse
import importlib
import sys
from pathlib import Path

# Each mode is a module of `modes` whose `run` takes its arguments, prints its ratios and returns
# its misses. It is imported only when chosen, so that one mode does not need the peers of another.
MODES = {
    "layout": "the permute kernel against a copy, numpy, onnxruntime and OpenVINO",
    "infer": "`opspec infer --json` against onnx, onnxruntime's symbolic tool and onnx-shape-inference",
    "model": "runs of all-MiniLM-L6-v2 and ResNet-50 against onnxruntime",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="mode", required=True)
    modes = {name: commands.add_parser(name, help=summary) for name, summary in MODES.items()}
    modes["infer"].add_argument("folder", type=Path, help="a folder of .onnx files")
    modes["infer"].add_argument("--opspec", help="the binary to time; by default this checkout is built")
    arguments = vars(parser.parse_args())
    misses: list[str] = importlib.import_module(f"modes.{arguments.pop('mode')}").run(**arguments)
    for miss in misses:
        print(f"missed: {miss}", file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
