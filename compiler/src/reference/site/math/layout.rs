//! Mathematics as a row of MathML pieces.
//!
//! Browsers do not break MathML into lines. So the outermost row becomes several `<math>` elements,
//! which wrap as words do, and its cases become a grid.

use crate::reference::site::escape::escaped;

/// About how many characters stay on one line, even on a phone.
const UNBROKEN: usize = 26;

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Level {
    Words,
    Or,
    And,
    Comparison,
    Bits,
    Sum,
    Product,
    Prefix,
    Atom,
}

#[derive(Clone, PartialEq)]
pub(super) struct Math {
    parts: Vec<Part>,
    pub level: Level,
}

#[derive(Clone, PartialEq)]
enum Part {
    /// Markup, and about how many characters wide it is.
    Mark(String, usize),
    /// A place where a line may end.
    Gap,
    /// Values and their conditions, and whether a brace closes them as well.
    Cases(Vec<(Math, Math)>, bool),
}

impl Math {
    fn mark(markup: String, width: usize) -> Self {
        Self { parts: vec![Part::Mark(markup, width)], level: Level::Atom }
    }

    /// A token of this MathML element, with the attributes of a link if it is one.
    fn token(open: &str, close: &str, text: &str, link: Option<&str>) -> Self {
        let inner = match link {
            Some(link) => format!("<a {link}>{}</a>", escaped(text)),
            None => escaped(text),
        };
        Self::mark(format!("<{open}>{inner}</{close}>"), text.chars().count())
    }

    pub fn name(text: &str, link: Option<&str>) -> Self {
        Self::token("mi", "mi", text, link)
    }

    /// The name of a function or of a constant.
    pub fn upright(text: &str, link: Option<&str>) -> Self {
        Self::token("mi class=\"upright\"", "mi", text, link)
    }

    pub fn number(text: &str) -> Self {
        let level = if text.starts_with('-') { Level::Prefix } else { Level::Atom };
        Self::token("mn", "mn", &text.replace('-', "−"), None).at(level)
    }

    /// A sign with no room around it.
    pub fn sign(text: &str) -> Self {
        Self::token("mo lspace=\"0\" rspace=\"0\" stretchy=\"false\"", "mo", text, None)
    }

    /// Plain words. A line may end at a space before them.
    pub fn words(text: &str) -> Self {
        let token = Self::token("mtext", "mtext", &text.replace(' ', "\u{a0}"), None);
        if text.starts_with(' ') { Self::row(Level::Atom, [Self::gap(), token]) } else { token }
    }

    /// A condition that follows an equation at some distance, and stays on one line.
    pub fn remark(words: &str, condition: Self) -> Self {
        let whole = Self::row(Level::Words, [Self::words(words), condition]);
        let markup = format!("<mrow class=\"remark\">{}</mrow>", whole.mathml());
        Self::row(Level::Words, [Self::gap(), Self::mark(markup, whole.width())])
    }

    fn gap() -> Self {
        Self { parts: vec![Part::Gap], level: Level::Atom }
    }

    pub fn row(level: Level, items: impl IntoIterator<Item = Self>) -> Self {
        Self { parts: items.into_iter().flat_map(|item| item.parts).collect(), level }
    }

    pub fn at(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// `self sign right`, of operands that have their brackets already.
    pub fn infix(self, sign: &str, right: Self, level: Level) -> Self {
        let token = Self::token("mo form=\"infix\"", "mo", sign, None);
        // A line ends after a relation, and before an operator.
        let middle = if level < Level::Bits { [token, Self::gap()] } else { [Self::gap(), token] };
        Self::row(level, [self, Self::row(level, middle), right])
    }

    /// The items, with commas between them.
    pub fn series(items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let is_one = items.len() == 1;
        let comma = Self::row(Level::Atom, [Self::mark("<mo>,</mo>".to_owned(), 2), Self::gap()]);
        let items =
            items.into_iter().map(|item| if is_one { item } else { item.within(Level::Or) });
        let joined =
            items.reduce(|list, item| Self::row(Level::Words, [list, comma.clone(), item]));
        joined.unwrap_or(Self::row(Level::Words, []))
    }

    pub fn cases(rows: Vec<(Self, Self)>) -> Self {
        Self { parts: vec![Part::Cases(rows, false)], level: Level::Words }
    }

    /// In brackets, unless it holds together at this level.
    pub fn within(mut self, level: Level) -> Self {
        match self.parts.as_mut_slice() {
            _ if self.level >= level => self,
            [Part::Cases(_, is_closed)] => {
                *is_closed = true;
                self.at(Level::Atom)
            }
            _ => self.fenced("(", ")"),
        }
    }

    /// Between brackets, which grow with it unless it is long enough to be broken.
    pub fn fenced(self, open: &str, close: &str) -> Self {
        let is_tall =
            self.parts.iter().any(|p| matches!(p, Part::Mark(m, _) if m.contains("<mfrac")));
        let can_break = self.parts.iter().any(|part| !matches!(part, Part::Mark(..)));
        if !is_tall || (can_break && self.width() > UNBROKEN) {
            return Self::row(Level::Atom, [Self::sign(open), self, Self::sign(close)]);
        }
        let fence = |sign| format!("<mo lspace=\"0\" rspace=\"0\" stretchy=\"true\">{sign}</mo>");
        Self::mark(
            format!("<mrow>{}{}{}</mrow>", fence(open), self.mathml(), fence(close)),
            self.width() + 2,
        )
    }

    pub fn call(self, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::row(Level::Atom, [self, Self::series(arguments).fenced("(", ")")])
    }

    pub fn over(self, below: Self) -> Self {
        let markup = format!("<mfrac>{}{}</mfrac>", self.mathml(), below.mathml());
        Self::mark(markup, self.width().max(below.width())).at(Level::Prefix)
    }

    pub fn root(self) -> Self {
        Self::mark(format!("<msqrt>{}</msqrt>", self.mathml()), self.width() + 2)
    }

    pub fn subscript(self, index: Self) -> Self {
        self.script("msub", &index)
    }

    pub fn power(self, exponent: Self) -> Self {
        self.script("msup", &exponent).at(Level::Prefix)
    }

    fn script(self, tag: &str, script: &Self) -> Self {
        let mut base = self.within(Level::Atom);
        // Only the last piece carries the script, so that a long base can still be broken.
        let last = Self { parts: Vec::from_iter(base.parts.pop()), level: Level::Atom };
        let markup = format!("<{tag}>{}{}</{tag}>", last.mathml(), script.mathml());
        Self::row(Level::Atom, [base, Self::mark(markup, last.width() + script.width() * 2 / 3)])
    }

    /// A sign such as that of a sum, with its limits, before what it ranges over.
    pub fn ranging(sign: &str, below: &Self, above: Option<&Self>, term: Self) -> Self {
        let sign = format!(
            "<mo movablelimits=\"false\" form=\"prefix\" rspace=\"0.2em\">{sign}</mo>{}",
            below.mathml()
        );
        let markup = match above {
            Some(above) => format!("<munderover>{sign}{}</munderover>", above.mathml()),
            None => format!("<munder>{sign}</munder>"),
        };
        let sign = Self::mark(markup, below.width() * 2 / 3);
        Self::row(Level::Sum, [sign, Self::gap(), term.within(Level::Product)])
    }

    pub fn width(&self) -> usize {
        let widths = self.parts.iter().map(|part| match part {
            Part::Mark(_, width) => *width,
            Part::Gap => 1,
            Part::Cases(..) => UNBROKEN + 1,
        });
        widths.sum()
    }

    /// As one MathML element.
    fn mathml(&self) -> String {
        let pieces = self.parts.iter().filter_map(|part| match part {
            Part::Mark(markup, _) => Some(markup.clone()),
            Part::Gap => None,
            Part::Cases(rows, is_closed) => {
                let rows = rows.iter().map(|(value, when)| {
                    format!("<mtr><mtd>{}</mtd><mtd>{}</mtd></mtr>", value.mathml(), when.mathml())
                });
                let close = if *is_closed { "<mo>}</mo>" } else { "" };
                Some(format!(
                    "<mrow><mo>{{</mo><mtable>{}</mtable>{close}</mrow>",
                    rows.collect::<String>()
                ))
            }
        });
        match pieces.collect::<Vec<_>>().as_slice() {
            [only] => only.clone(),
            pieces => format!("<mrow>{}</mrow>", pieces.concat()),
        }
    }

    /// As HTML that can wrap.
    pub fn html(&self) -> String {
        let mut html = String::new();
        let mut line = Self::row(Level::Atom, []);
        let flush = |line: &mut Self, html: &mut String| {
            if !line.parts.is_empty() {
                *html += &format!("<math displaystyle=\"true\">{}</math>", line.mathml());
                line.parts.clear();
            }
        };
        for part in &self.parts {
            match part {
                Part::Gap if line.width() > UNBROKEN / 3 => flush(&mut line, &mut html),
                Part::Gap => {}
                Part::Mark(..) => line.parts.push(part.clone()),
                Part::Cases(rows, is_closed) => {
                    flush(&mut line, &mut html);
                    let class = if *is_closed { "cases closed" } else { "cases" };
                    html += &format!("<span class=\"{class}\">");
                    for (value, when) in rows {
                        html +=
                            &format!("<span>{}</span><span>{}</span>", value.html(), when.html());
                    }
                    html += "</span>";
                }
            }
        }
        flush(&mut line, &mut html);
        html
    }
}
