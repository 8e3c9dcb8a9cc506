"""Time opspec beside its peers. Prints the ratios last, and exits 1 on a missed target."""

import argparse
import importlib
import sys

# Each mode is a module of `modes` whose `run()` prints its ratios and returns its misses.
# It is imported only when chosen, so that one mode does not need the peers of another.
MODES = {
    "layout": "the permute kernel against a copy, numpy, onnxruntime and OpenVINO",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="mode", required=True)
    for name, summary in MODES.items():
        commands.add_parser(name, help=summary)
    misses: list[str] = importlib.import_module(f"modes.{parser.parse_args().mode}").run()
    for miss in misses:
        print(f"missed: {miss}", file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
