"""Finding ops: the search and the filters."""

import pytest
from playwright.sync_api import expect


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
    page.locator("#search").fill(query)
    page.get_by_role("option").first.click()
    expect(page.locator("h1")).to_have_text(best)


def test_a_search_without_matches_says_so(page, site):
    page.goto(f"{site}/index.html")
    page.locator("#search").fill("(zzz")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#results")).to_have_text("No op matches.")
    page.keyboard.press("Escape")
    expect(page.locator("#results")).to_be_hidden()


def test_names_and_purposes_find_their_op(page, site):
    page.goto(f"{site}/guide.html")
    best = {
        "layer norm": "LayerNormalization",
        "layernrom": "LayerNormalization",
        "convtranpose": "ConvTranspose",
        "sofmax": "Softmax",
        "onnx.reshpae": "Reshape",
        "batch_norm": "BatchNormalization",
        "avg pool": "AveragePool",
        "pool max": "MaxPool",
        "matrix multiplication": "MatMul",
        "long short-term memory": "LSTM",
        "convolution": "Conv",
        "square root": "Sqrt",
        "keep_aspect_ratio_policy": "Resize",
    }
    found = {}
    for query in best:
        page.locator("#search").fill(query)
        # MIL may have an op whose name is nearer still.
        names = [text.split()[0] for text in page.locator("#results > *").all_inner_texts()[:4]]
        found[query] = next(name for name in names if not name.startswith("mil."))
    assert found == {query: f"onnx.{name}" for query, name in best.items()}


def test_a_long_list_of_results_leads_to_the_rest(page, site):
    page.goto(f"{site}/onnx/conv.html")
    page.locator("#search").fill("onnx")
    total = int(page.locator("#status").text_content().split()[-1])
    expect(page.get_by_role("option").last).to_have_text(f"These are the best 40. Show all {total}.")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("#matches a")).to_have_count(total)


def test_a_pasted_error_leads_to_its_constraint(page, site, opspec):
    error = opspec("eval", "onnx.Conv", "X=f32[1,4,8,8]", "W=f32[8,3,3,3]").stderr
    page.goto(f"{site}/guide.html")
    page.locator("#search").fill(error)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site}/onnx/conv.html#constraint-channels")
    expect(page.locator(":target")).to_contain_text("channels, but the filters take")


def listed(page, name):
    return page.locator("#matches a").filter(has=page.get_by_text(f"onnx.{name}", exact=True))


def test_filters_are_kept_in_the_address(page, site):
    page.goto(f"{site}/onnx/index.html")
    page.get_by_label("Takes").select_option("bf16")
    expect(listed(page, "Conv")).to_have_count(1)
    expect(listed(page, "And")).to_have_count(0)
    page.get_by_label("In version").fill("13")
    expect(page).to_have_url(f"{site}/onnx/index.html?type=bf16&version=13")
    page.reload()
    expect(listed(page, "Add")).to_have_attribute("href", "../onnx/add-v13.html")
    expect(listed(page, "Conv")).to_have_count(0)
    page.get_by_role("button", name="Clear").click()
    expect(page).to_have_url(f"{site}/onnx/index.html")
    expect(page.locator("#ops-convolution")).to_be_visible()


@pytest.mark.parametrize(
    ("filters", "present", "absent"),
    [
        ("version=9", "Upsample", "Resize"),
        ("version=20", "Gelu", "Upsample"),
        ("changed=yes&version=19", "Pad", "Conv"),
        ("changed=yes&version=10", "Upsample", "Add"),
        ("q=pool&type=u8", "MaxPool", "AveragePool"),
    ],
)
def test_filters_list_what_exists_or_changed(page, site, filters, present, absent):
    page.goto(f"{site}/index.html?dialect=onnx&{filters}")
    expect(listed(page, present)).to_be_visible()
    expect(listed(page, absent)).to_have_count(0)
