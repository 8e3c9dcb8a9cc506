"""Fixtures that open the generated site in headless Chromium, from disk.

    pip install -r tests/browser/requirements.txt
    cargo build && pytest tests/browser

OPSPEC names the binary, and CHROMIUM the browser if it is not `chromium` on the PATH.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
OPSPEC = os.environ.get("OPSPEC", ROOT / "target/debug/opspec")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def opspec():
    def run(*args):
        return subprocess.run([OPSPEC, *args], cwd=ROOT, capture_output=True, text=True, check=False)

    return run


@pytest.fixture(scope="session")
def write_site(opspec, tmp_path_factory):
    def write(specs):
        out = tmp_path_factory.mktemp("site")
        ran = opspec("doc", specs, "--out", out)
        assert ran.returncode == 0, ran.stderr
        return out

    return write


@pytest.fixture(scope="session")
def folder(write_site):
    return write_site("op-specs")


@pytest.fixture(scope="session")
def site(folder):
    return folder.as_uri()


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert chromium, "install Chromium, or set CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """A tab that fails its test on a console error, a dialog or a request to the network."""
    page = browser.new_page(offline=True)
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda sent: sent.url.startswith("file:") or problems.append(sent.url))
    yield page
    page.close()
    assert problems == []
