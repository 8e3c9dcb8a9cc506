//! Rules as the site sets them.

use crate::scratch::Scratch;

const DIALECT: &str = "
dialect: toy
summary: Ops for a test.
functions:
  less: {params: {a: int, b: int}, body: a - b}
  pick: {params: {a: int}, body: 'if a > 0 { a } else { 1 }'}
";

/// The mathematics after `anchor` as text, with `{}` around the parts of scripts and fractions.
fn spelled(html: &str, anchor: &str) -> String {
    let after = html.split_once(&format!("id=\"{anchor}\"")).unwrap().1;
    let math = after.split_once("class=\"math\">").unwrap().1.split("<code>").next().unwrap();
    let mut text = String::new();
    for (tag, inner) in math.split('<').filter_map(|piece| piece.split_once('>')) {
        match tag {
            "mfrac" | "msub" | "msup" | "msqrt" | "munder" | "munderover" => {
                text += &format!("{}{{", &tag[1..])
            }
            "/mfrac" | "/msub" | "/msup" | "/msqrt" | "/munder" | "/munderover" => text.push('}'),
            "span" | "div class=\"aside\"" => text.push('|'),
            _ => {}
        }
        text += &inner.replace("&lt;", "<").replace("&gt;", ">").replace('\u{a0}', " ");
    }
    text.trim().to_owned()
}

fn site(op: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("op-specs/dialect.yaml", DIALECT);
    scratch.write("op-specs/op.yaml", &format!("op: f\nsummary: An op.\n{op}"));
    scratch.opspec(&["doc", "--out", "out"]).gives(0, "Wrote");
    scratch
}

#[test]
fn rules_keep_their_meaning() {
    let cases = [
        ("n - (m - 1)", "=n−(m−1)"),
        ("(n + 1) * -m", "=(n+1)⋅(−m)"),
        ("n * (m % 2) + 1", "=n⋅(mmod2)+1"),
        ("(n + 1) / m", "=⌊frac{n+1m}⌋"),
        ("n / 2.0", "=frac{n2}"),
        ("ceil_div(n, m)", "=⌈frac{nm}⌉"),
        ("2 * less(n, m + 1)", "=2⋅(n−(m+1))"),
        ("pick(n)", "=pick(n)"),
        ("!(n > 1 || m > 1) && n != m", "=not (n>1 or m>1) and n≠m"),
        ("(0..n).map(|i| rest[i] * i).sum() * 2", "=(underover{∑i=0n−1}sub{resti}⋅i)⋅2"),
        ("rest.map(|d| d + 1)", "=[d+1 for d∈rest]"),
        ("if n > 1 { 1 } else if m > 1 { 2 } else { 3 }", "=|1|if n>1|2|if m>1|3|otherwise"),
        ("{ let n = n + 1; n * n }", "=n′⋅n′|where n′=n+1"),
        ("{ let (a, b) = (n, 2); a * b }", "=a⋅b|where a=n|and b=2"),
        ("[n, ..rest[1..]]", "=[n,sub{rest1:}…]"),
    ];
    let lets = cases.iter().enumerate().map(|(at, (rule, _))| format!("  r{at}: {rule:?}\n"));
    let signature = "inputs: {x: 'f32[n, m, ..rest]'}\noutputs: {y: 'f32[*]'}";
    let page =
        site(&format!("{signature}\nlet:\n{}", lets.collect::<String>())).read("out/toy/f.html");
    let shown = (0..cases.len())
        .map(|at| spelled(&page, &format!("let-r{at}")).replacen(&format!("r{at}"), "", 1));
    assert_eq!(shown.collect::<Vec<_>>(), cases.map(|(_, expected)| expected));
}

#[test]
fn a_formula_has_sums_and_subscripts_on_the_site_and_its_source_in_the_terminal() {
    let scratch = site(
        "
inputs: {x: 'f32[..batch, n]'}
outputs: {y: 'f32[..batch, n]'}
kernel:
  formula:
    total[..b < batch]: |
      let squares = (0..n).map(|j| pow(x[..b, j], 2));
      squares.sum()
    y[..b, i]: x.get(..b, i - 1).unwrap_or(0) / sqrt(total[..b])
tuned: rust
",
    );
    let page = scratch.read("out/toy/f.html");
    let total = "sub{totalb…}=underover{∑j=0n−1}sup{sub{xb…,j}2}for b<batch";
    assert_eq!(spelled(&page, "tensor-total"), total);
    let y = "sub{yb…,i}=frac{sub{xb…,i−1} or else 0sqrt{sub{totalb…}}}";
    assert_eq!(spelled(&page, "tensor-y"), y);
    assert!(page.contains("<a href=\"#tensor-total\" tabindex=\"-1\">total</a>"));
    let shown = scratch.opspec(&["show", "f", "op-specs"]);
    shown.gives(0, "y[..b, i]  x.get(..b, i - 1)").gives(0, "may run in its place");
}

#[test]
fn an_old_page_does_not_ask_about_later_arguments() {
    let scratch = site(
        "
inputs: {x: 'f32[n]'}
attrs: {step: {type: int, optional: true, since: 2}}
let: {size: n / step.unwrap_or(1)}
constraints: [{id: step, check: step.is_none_or(|step| step > 0)}]
outputs: {y: 'f32[size]', z: {type: 'f32[]', optional: true, since: 2}}
kernel: {formula: {'z[]': 1, 'y[i]': 'x[i]'}}
",
    );
    let (old, new) = (scratch.read("out/toy/f-v1.html"), scratch.read("out/toy/f.html"));
    assert_eq!(spelled(&old, "let-size"), "size=⌊frac{n1}⌋");
    assert_eq!(spelled(&new, "let-size"), "size=⌊frac{nstep or else 1}⌋");
    assert_eq!(spelled(&old, "tensor-y"), "sub{yi}=sub{xi}");
    assert!(new.contains("tensor-z") && !old.contains("tensor-z"));
    assert!(new.contains("constraint-step") && !old.contains("constraint-step"));
}
