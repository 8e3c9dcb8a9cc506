"""The comparisons that peers.py offers, one to a module."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
