use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::rustdoc;

#[test]
fn markdown_keeps_its_meaning() {
    let cases = [
        ("Adds `a_b` to `x[0]`.", "Adds `a_b` to `x[0]`."),
        ("One\ntwo.\n\n**Three** _four_", "One two.\n\n**Three** *four*"),
        ("- a\nlazy\n- b\n\n3. c", "* a lazy\n* b\n\n3. c"),
        ("# Title", "## Title"),
        ("a | b\n-|-\n`x \\| y` | 2", "| a | b |\n|---|---|\n| `x \\| y` | 2 |"),
        ("[ONNX](https://onnx.ai/a_(b))", "[ONNX](https://onnx.ai/a_%28b%29)"),
        ("``a ` b``", "`` a ` b ``"),
    ];
    for (written, expected) in cases {
        assert_eq!(rustdoc(written), expected);
    }
}

#[test]
fn what_rustdoc_would_act_on_becomes_text() {
    let cases = [
        ("A Vec<T> of [0, n).", "A Vec\\<T\\> of \\[0, n)."),
        ("[`Nothing`] and [x](crate::y)", "\\[`Nothing`\\] and x"),
        ("[x](javascript:alert(1))", "x"),
        ("![plot](https://a.org/p.png)", "[plot](https://a.org/p.png)"),
        ("See https://a.org/b.", "See [https://a.org/b](https://a.org/b)."),
        ("```\npanic!()\n```", "```text\npanic!()\n```"),
        ("Code:\n\n    panic!()", "Code:\n\n```text\npanic!()\n```"),
        ("<script>\nx\n</script>", "```text\n<script>\nx\n</script>\n```"),
        ("a\rb `\u{202e}` &#27;", "a b `\\u{202e}` \\\\u{1b}"),
    ];
    for (written, expected) in cases {
        assert_eq!(rustdoc(written), expected);
    }
}

#[test]
fn deep_nesting_keeps_its_text() {
    for opening in ["> ", "- ", "*a **b "] {
        let nested = format!("{}core{}", opening.repeat(3000), " c** d*".repeat(3000));
        assert!(rustdoc(&nested).contains("core"));
    }
}

#[test]
fn no_mixture_of_markup_gets_through() {
    #[rustfmt::skip]
    const PIECES: [&str; 44] = [
        "a", "b c", " ", "    ", "\t", "\n", "\n", "\n\n", "\r", "`", "`", "``", "```", "~~~", "*", "**", "_",
        "[", "]", "](x)", "](https://a.org)", "]: ", "![", "[^n]", "<b>", "<!--", "<div>\n", "&lt;", "&#96;",
        "&#10;", "&#32;", "\\", "- ", "1. ", "> ", "# ", "|", "\n|-|-|\n", "\n---\n", "https://a.org", "{x=y}",
        "\u{202e}", "\u{a0}", "<javascript:x>",
    ];
    let mut seed = 1_u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % bound
    };
    for _ in 0..20_000 {
        let written: String = (0..=below(14)).map(|_| PIECES[below(PIECES.len())]).collect();
        let doc = rustdoc(&written);
        assert_eq!(hazard(&doc), None, "{written:?} became {doc:?}");
    }
}

/// What in this Markdown would be HTML, a doctest, a link of rustdoc's or a warning.
fn hazard(doc: &str) -> Option<String> {
    if doc.contains(['\r', '\t', '\u{202e}']) {
        return Some("a control character".to_owned());
    }
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_HEADING_ATTRIBUTES;
    let resolve = |_| Some(("intra-doc".into(), "".into()));
    let mut is_prose = true;
    let events = Parser::new_with_broken_link_callback(doc, options, Some(resolve));
    let mut hazards = events.filter(|event| {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Link { .. }) => is_prose = false,
            Event::End(TagEnd::CodeBlock | TagEnd::Link) => is_prose = true,
            _ => {}
        }
        match event {
            Event::Start(Tag::CodeBlock(kind)) => *kind != CodeBlockKind::Fenced("text".into()),
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                *link_type != LinkType::Inline || !dest_url.starts_with("https://")
            }
            Event::Start(Tag::Heading { attrs, .. }) => !attrs.is_empty(),
            Event::Start(Tag::Image { .. } | Tag::FootnoteDefinition(_)) => true,
            Event::Html(_) | Event::InlineHtml(_) | Event::FootnoteReference(_) => true,
            Event::Text(text) => is_prose && text.contains("https://"),
            _ => false,
        }
    });
    hazards.next().map(|event| format!("{event:?}"))
}
