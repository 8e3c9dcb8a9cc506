"""Reading pages, and getting around them."""

import re

import pytest
from playwright.sync_api import expect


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


def test_markup_in_a_spec_is_shown_as_text(page, write_site):
    page.goto(f"{write_site('cli/tests/fixtures/awkward').as_uri()}/index.html")
    page.locator("#search").fill("index")
    expect(page.locator("#results a")).to_contain_text("<script>alert(1)</script>")
    page.keyboard.press("Enter")
    expect(page.locator(".lead")).to_contain_text("<script>alert(1)</script>")


# The signatures in which a character is drawn before the one that it follows.
SCRAMBLED = """(signatures) => {
  const holder = document.querySelector(".lead");
  holder.innerHTML = signatures.join("");
  const isScrambled = (signature) => {
    const texts = document.createTreeWalker(signature, NodeFilter.SHOW_TEXT);
    const range = new Range();
    let last;
    while (texts.nextNode()) {
      range.selectNodeContents(texts.currentNode);
      for (const box of texts.currentNode.data.trim() ? range.getClientRects() : []) {
        const drop = last ? box.top - last.top : Infinity;
        if (drop < -5 || (drop < 5 && box.left < last.right - 1)) return true;
        last = box;
      }
    }
    return signature.scrollWidth > signature.clientWidth;
  };
  return [...holder.children].filter(isScrambled).map((each) => each.textContent);
}"""


def test_every_signature_reads_in_order_at_every_width(page, site, folder):
    pattern = re.compile(r'<div class="signature">.*?</div>', re.DOTALL)
    pages = [path for path in folder.glob("*/*.html") if path.name != "index.html"]
    signatures = sorted({pattern.search(path.read_text())[0] for path in pages})
    page.goto(f"{site}/onnx/abs.html")
    for width in [320, 390, 700, 900, 1200, 1600]:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(SCRAMBLED, signatures) == [], width


def test_a_page_describes_its_own_version(page, site):
    page.goto(f"{site}/onnx/pad-v2.html")
    expect(page.locator("#attr-mode")).not_to_contain_text("wrap")
    expect(page.locator("#version-2")).to_contain_text("The earliest covered here.")
    page.goto(f"{site}/onnx/pad.html")
    expect(page.locator("#attr-mode")).to_contain_text("wrap takes it from the other end")


@pytest.mark.parametrize("anchor", ["attr-pads", "constraint-channels", "inputs"])
def test_a_part_of_a_page_links_to_itself(page, site, anchor):
    page.goto(f"{site}/onnx/conv.html")
    page.locator(f"#{anchor} a").first.click()
    expect(page).to_have_url(f"{site}/onnx/conv.html#{anchor}")
    expect(page.locator(f"#{anchor}")).to_be_in_viewport()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


@pytest.mark.parametrize("width", [900, 1280])
def test_the_keyboard_reaches_the_menu_at_once(page, site, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{site}/onnx/conv.html")
    press(page, "Tab", "Tab", "Enter", "Tab", "ArrowDown", "Enter")
    expect(page.locator("h1")).to_have_text("onnx.Col2Im")


def test_the_menu_of_a_phone_opens_and_closes(page, site):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site}/onnx/conv.html")
    press(page, "/", "Escape", "Tab", "Tab", "Enter")
    expect(page.locator(".contents a").first).to_be_focused()
    press(page, "ArrowDown", "Enter")
    expect(page.locator("#menus")).to_be_hidden()
    expect(page.locator("#attributes h2")).to_be_in_viewport()


def test_the_button_copies_a_whole_program(page, site):
    page.goto(f"{site}/onnx/conv.html")
    page.get_by_role("button", name="Copy").click()
    expect(page.locator(".copy")).to_have_text("Copied")
    page.evaluate("document.body.prepend(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+v")
    program = page.locator("textarea").input_value()
    assert program.startswith("use opspec::dialects::onnx::{Conv, ConvInputs};\n\nfn main()")
    assert program.endswith("    Ok(())\n}\n")


def test_a_shape_rule_is_mathematics_with_its_source_a_click_away(page, site):
    page.goto(f"{site}/onnx/conv.html")
    sizes = page.locator("#let-sizes")
    above, below = (sizes.locator("mfrac").last.locator("> *").nth(at) for at in (0, 1))
    expect(above).to_contain_text("spatial")
    assert above.bounding_box()["y"] + above.bounding_box()["height"] <= below.bounding_box()["y"]
    expect(sizes.locator("dd code")).to_be_hidden()
    page.locator("#shape-rule").get_by_label("Show source").check()
    expect(sizes.locator(".math")).to_be_hidden()
    sizes.get_by_role("link", name="window_count").click()
    expect(page.locator("#fn-window_count:target")).to_be_in_viewport()


def test_a_formula_is_a_sum_whose_tensors_lead_to_the_inputs(page, site):
    page.goto(f"{site}/onnx/conv.html#kernel")
    formula = page.locator("#tensor-Y .math")
    expect(formula.locator("munder > mo")).to_have_text("∑")
    formula.locator("msub > mi a", has_text="W").first.click()
    expect(page.locator("#input-W:target")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("rule", "name", "anchor"),
    [("sizes", "steps", "let-steps"), ("steps", "strides", "attr-strides"), ("r", "kernel", "input-W")],
)
def test_a_name_leads_to_its_definition(page, site, rule, name, anchor):
    page.goto(f"{site}/onnx/conv.html")
    page.locator(f"#let-{rule} math a", has_text=name).first.click()
    expect(page).to_have_url(f"{site}/onnx/conv.html#{anchor}")
