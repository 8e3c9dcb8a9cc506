"""Time builds: the library beside `rten`, the README's command beside the first release, and 2,000 ops beside 200.

Prints the ratios last, and exits 1 on a missed target. Times are CPU seconds of all processes.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PEER = 'rten = "*"'
WITH_DIALECTS = f"opspec = {{ path = {json.dumps(str(ROOT))} }}"
WITHOUT_DIALECTS = f"opspec = {{ path = {json.dumps(str(ROOT))}, default-features = false }}"
INFERENCE_ONLY = f'opspec = {{ path = {json.dumps(str(ROOT))}, default-features = false, features = ["onnx-infer"] }}'
RELEASED = "c4ea099"
FIRST_COMMAND = ["cargo", "run", "-q", "--", "eval", "mil.pixel_unshuffle", "x=f32[b,3,h,8]", "downscale_factor=2"]
FEW_OPS, MANY_OPS = 200, 2000
REPEATS = 3

# The number makes each op's rules differ, so that none are shared.
SPEC = """\
op: pool_{number}
summary: Pool windows of a signal.
types:
  T: floats
inputs:
  x: T[..batch, length]
  weights: {{type: "T[window]", optional: true}}
attrs:
  size: {{type: int, default: 2}}
  mode: {{type: enum, values: [floor, ceil], default: floor}}
let:
  span: length + {number} - size
constraints:
  - check: size >= 1 && span >= 0
    message: a window of {{size}} does not fit in {{length}}
outputs:
  y: T[..batch, if mode == "ceil" {{ ceil_div(span, 2) }} else {{ span / 2 }}]
examples:
  - given: {{x: "f32[n,2]"}}
    expect: ["f32[n,{half}]"]
"""

Ratio = tuple[str, float, float]
"""What was compared, the ratio, and the most that it may be."""


def cpu_seconds(command: Sequence[str | Path], folder: Path) -> float:
    environment = {**os.environ, "CARGO_TARGET_DIR": str(folder / "target"), "CARGO_INCREMENTAL": "0"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def new_crate(folder: Path, dependency: str) -> None:
    (folder / "src").mkdir(parents=True)
    (folder / "src/lib.rs").touch()
    manifest = f'[package]\nname = "timed"\nedition = "2024"\n\n[dependencies]\n{dependency}\n'
    (folder / "Cargo.toml").write_text(manifest)
    shutil.copy(ROOT / "Cargo.lock", folder)
    subprocess.run(["cargo", "fetch", "--quiet"], cwd=folder, check=True)


def library(scratch: Path) -> list[Ratio]:
    seconds = {}
    crates = {"rten": PEER, "no dialect": WITHOUT_DIALECTS, "onnx-infer": INFERENCE_ONLY, "default": WITH_DIALECTS}
    for name, dependency in crates.items():
        new_crate(scratch / name, dependency)
        seconds[name] = cpu_seconds(["cargo", "build", "--quiet", "--release"], scratch / name)
        print(f"{name}: {seconds[name]:.0f} s", flush=True)
    subprocess.run(["cargo", "tree", "--depth=1", "--prefix=none"], cwd=scratch / "rten", check=True)
    return [
        ("no dialect / rten", seconds["no dialect"] / seconds["rten"], 0.5),
        ("onnx-infer / rten", seconds["onnx-infer"] / seconds["rten"], 1),
    ]


def readme(scratch: Path) -> list[Ratio]:
    seconds = {}
    for commit in (RELEASED, "HEAD"):
        folder = scratch / commit
        folder.mkdir()
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "-x"], cwd=folder, check=True, input=archive)
        subprocess.run(["cargo", "fetch", "--quiet"], cwd=folder, check=True)
        seconds[commit] = cpu_seconds(FIRST_COMMAND, folder)
        print(f"{commit}: {seconds[commit]:.0f} s", flush=True)
    return [(f"the README's first command, HEAD / {RELEASED}", seconds["HEAD"] / seconds[RELEASED], 1)]


def scaling(scratch: Path) -> list[Ratio]:
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    opspec = ROOT / "target/release/opspec"
    crate = scratch / "scaling"
    new_crate(crate, WITHOUT_DIALECTS)
    cpu_seconds(["cargo", "check", "--quiet"], crate)
    (crate / "op-specs").mkdir()
    (crate / "op-specs/dialect.yaml").write_text("dialect: many\nsummary: Many ops.\n")

    seconds: dict[str, list[float]] = {}
    for count in (FEW_OPS, MANY_OPS):
        for number in range(count):
            (crate / f"op-specs/pool_{number}.yaml").write_text(SPEC.format(number=number, half=number // 2))
        for command in ("check", "expand"):
            least = min(cpu_seconds([opspec, command], crate) for _ in range(REPEATS))
            seconds.setdefault(f"opspec {command}", []).append(least)
        (crate / "src/lib.rs").write_text(f'//! {count} ops.\nopspec::dialect!("op-specs");\n')
        seconds.setdefault("cargo check", []).append(cpu_seconds(["cargo", "check", "--quiet"], crate))
    for name, (few, many) in seconds.items():
        print(f"{name}: {few:.2f} s for {FEW_OPS} ops, {many:.2f} s for {MANY_OPS}")
    return [(f"{name}, {MANY_OPS} / {FEW_OPS} ops", many / few, 12) for name, (few, many) in seconds.items()]


def main() -> int:
    modes = {"library": library, "readme": readme, "scaling": scaling}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=modes)
    measure = modes[parser.parse_args().mode]
    with tempfile.TemporaryDirectory() as scratch:
        ratios = measure(Path(scratch))
    for name, ratio, most in ratios:
        print(f"{name}: {ratio:.2f} ({'within' if ratio <= most else 'missed:'} {most:.3g})")
    return int(any(ratio > most for _, ratio, most in ratios))


if __name__ == "__main__":
    sys.exit(main())
