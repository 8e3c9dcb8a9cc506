"""What several modes need."""

import json
import subprocess
from pathlib import Path

from huggingface_hub import hf_hub_download

from . import ROOT


def build(*target: str) -> str:
    """Builds a cargo target in release mode, and returns its executable."""
    command = ["cargo", "build", "--release", "--message-format=json-render-diagnostics", *target]
    messages = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    executables: list[str | None] = [json.loads(line).get("executable") for line in messages.splitlines()]
    return [path for path in executables if path][-1]


def minilm() -> Path:
    """all-MiniLM-L6-v2 with its weights, which is downloaded once."""
    return Path(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))


def show_row(label: str, cells: list[str]) -> None:
    """Prints a row of a table for docs/performance.md."""
    print(f"| {label:36} |" + "".join(f" {cell:>12} |" for cell in cells), flush=True)


def show_head(label: str, columns: list[str]) -> None:
    show_row(label, columns)
    show_row("---", ["---:"] * len(columns))
