"""Uses the generated site in headless Chromium, from disk.

    pip install -r tests/browser/requirements.txt
    cargo build && pytest tests/browser

OPSPEC names the binary, and CHROMIUM the browser if it is not `chromium` on the PATH.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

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


def write_site(specs, out):
    subprocess.run([OPSPEC, "doc", ROOT / specs, "--out", out], check=True)
    return out.as_uri()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return write_site("op-specs", tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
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


def test_the_keyboard_alone_finds_and_opens_an_op(page, site):
    page.goto(f"{site}/index.html")
    page.keyboard.press("/")
    page.keyboard.type("shuffle")
    expect(page.get_by_role("option").first).to_contain_text("mil.pixel_shuffle")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("mil.pixel_unshuffle")
    cells = page.locator("figure").first.locator(".result td")
    expect(cells).to_have_text(list("13245768"))


def test_tab_reaches_the_content_and_an_older_version(page, site):
    page.goto(f"{site}/onnx/conv.html")
    # The link that skips the bar, two breadcrumbs, and the first version.
    for key in ["Tab", "Enter", "Tab", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page).to_have_url(f"{site}/onnx/conv-v1.html")


def test_pointing_at_an_element_marks_where_it_goes(page, site):
    page.goto(f"{site}/loco/tensor_transpose.html")
    page.locator(".given td").nth(1).hover()
    expect(page.locator(".result .traced")).to_have_text(["2"])


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("conv", "onnx.Conv"),
        ("conv_transpose", "onnx.ConvTranspose"),
        ("mat mul", "onnx.MatMul"),
        ("tfl.trans", "tfl.transpose"),
        ("slide filters products", "onnx.Conv"),
    ],
)
def test_a_click_opens_the_best_match(page, site, query, best):
    page.goto(f"{site}/mil/reshape_like.html")
    page.get_by_role("combobox").fill(query)
    page.get_by_role("option").first.click()
    expect(page.locator("h1")).to_have_text(best)


def test_a_search_without_matches_says_so(page, site):
    page.goto(f"{site}/index.html")
    page.get_by_role("combobox").fill("(zzz")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#results")).to_have_text("No op matches.")
    page.keyboard.press("Escape")
    expect(page.locator("#results")).to_be_hidden()


def test_the_color_scheme_follows_the_system_until_it_is_switched(page, site):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    page.goto(f"{site}/index.html")
    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.locator("#theme").click()
    page.goto(f"{site}/onnx/conv.html")
    assert background() == light


@pytest.mark.parametrize("name", ["index", "guide", "onnx/index", "onnx/conv", "onnx/resize"])
def test_pages_fit_a_phone(page, site, name):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site}/{name}.html")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_in_a_spec_is_shown_as_text(page, tmp_path):
    page.goto(f"{write_site('cli/tests/fixtures/awkward', tmp_path)}/index.html")
    page.get_by_role("combobox").fill("index")
    expect(page.get_by_role("option")).to_contain_text("<script>alert(1)</script>")
    page.keyboard.press("Enter")
    expect(page.locator(".lead")).to_contain_text("<script>alert(1)</script>")
