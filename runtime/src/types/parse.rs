//! Reading dims and types from the notation.

use std::str::FromStr;

use super::{
    DType, Dim, MAX_HOLDERS, MAX_RANK, Shape, TensorType, ValueKind, intern::Map,
    print::is_identifier,
};
use crate::{Error, ErrorKind, Result};

/// The longest text, in bytes.
const MAX_LEN: usize = 1 << 16;
/// The deepest nesting of parentheses, calls and signs.
const MAX_DEPTH: usize = 100;
/// The most characters of the text that a message repeats.
const MAX_SHOWN: usize = 80;

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
    /// The symbols that were given bounds, which hold for their every use in the text.
    bounded: Map<Dim, Dim>,
}

impl FromStr for Dim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Parser::read(text, Parser::dim)
    }
}

impl FromStr for TensorType {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Parser::read(text, Parser::tensor_type)
    }
}

impl<'a> Parser<'a> {
    fn read<T>(text: &'a str, item: fn(&mut Self) -> Result<T>) -> Result<T> {
        if text.len() > MAX_LEN {
            let message =
                format!("a type of {} bytes is too long; the limit is {MAX_LEN}", text.len());
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let mut parser = Self { text, rest: text.trim_start(), depth: 0, bounded: Map::default() };
        let mut value = item(&mut parser)?;
        if !parser.bounded.is_empty() {
            // A symbol may be used before its bounds are given.
            parser.rest = text.trim_start();
            value = item(&mut parser)?;
        }
        if parser.rest.is_empty() { Ok(value) } else { Err(parser.expected("the end")) }
    }

    /// An error at the place where `rest` starts.
    fn error_at(&self, rest: &str, kind: ErrorKind, cause: &str) -> Error {
        let column = self.text[..self.text.len() - rest.len()].chars().count() + 1;
        let printable = self.text.chars().map(|c| if c.is_control() { ' ' } else { c });
        let shown: String = printable.take(MAX_SHOWN).collect();
        let more = if self.text.chars().nth(MAX_SHOWN).is_some() { "..." } else { "" };
        Error::new(kind, format!("in `{shown}{more}` at column {column}: {cause}"))
    }

    fn expected(&self, what: &str) -> Error {
        let found = self
            .rest
            .chars()
            .next()
            .map_or("the end".into(), |c| format!("`{}`", c.escape_debug()));
        self.error_at(self.rest, ErrorKind::Parse, &format!("expected {what}, found {found}"))
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn take_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        taken
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    /// The next word as a `T`.
    fn named<T: FromStr<Err = Error>>(&mut self, what: &str) -> Result<T> {
        let start = self.rest;
        match self.word() {
            "" => Err(self.expected(what)),
            word => word
                .parse()
                .map_err(|error: Error| self.error_at(start, error.kind(), error.message())),
        }
    }

    /// The start of `seq<..>`, `optional<..>` or `map<..>` up to the members' type, if one is next.
    fn holder(&mut self) -> Result<Option<ValueKind>> {
        let start = self.rest;
        Ok(match self.word() {
            "seq" if self.eat("<") => Some(ValueKind::Sequence),
            "optional" if self.eat("<") => Some(ValueKind::Optional),
            "map" if self.eat("<") => {
                let key = self.named("the element type of the keys")?;
                self.expect(",")?;
                Some(ValueKind::Map(key))
            }
            _ => {
                self.rest = start;
                None
            }
        })
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// The rest of a type that holds others: their type, then their number or their own types.
    fn held(&mut self, kind: ValueKind) -> Result<TensorType> {
        let item = self.tensor_type()?;
        self.expect(">")?;
        let start = self.rest;
        let ty = if self.eat("(") {
            let mut members = vec![self.tensor_type()?];
            while self.eat(",") {
                members.push(self.tensor_type()?);
            }
            self.expect(")")?;
            let ty = TensorType::listing(kind, &item, members.iter());
            members.iter().all(|member| item.admits(member)).then_some(ty)
        } else if self.rest.starts_with('[') {
            let count = self.shape()?.dims().and_then(|dims| <[Dim; 1]>::try_from(dims).ok());
            count.map(|[count]| TensorType::holding(kind, item, count))
        } else {
            Some(TensorType::holding(kind, item, kind.any_count()))
        };
        let most = kind.any_count().bounds().1;
        ty.filter(|ty| ty.member_count().is_some_and(|count| count.bounds().1 <= most)).ok_or_else(
            || {
                let cause =
                    "expected the number of members, or a type for each that fits the one before";
                self.error_at(start, ErrorKind::Parse, cause)
            },
        )
    }

    fn tensor_type(&mut self) -> Result<TensorType> {
        if let Some(kind) = self.holder()? {
            if self.depth == MAX_HOLDERS {
                let cause = format!("the type is nested over {MAX_HOLDERS} deep");
                return Err(self.error_at(self.rest, ErrorKind::Limit, &cause));
            }
            self.depth += 1;
            let ty = self.held(kind);
            self.depth -= 1;
            return ty;
        }
        let dtype = if self.eat("?") {
            None
        } else {
            Some(self.named::<DType>("a type such as f32[2,3]")?)
        };
        let shape = self.shape()?;
        let layout = if self.eat("@") { Some(self.named("a layout such as NCHW")?) } else { None };
        Ok(TensorType::new(dtype, shape).with_layout(layout))
    }

    fn shape(&mut self) -> Result<Shape> {
        if !self.eat("[") {
            return Err(self.expected("a shape such as [2,3], [] or [*]"));
        }
        if self.eat("*") {
            return if self.eat("]") {
                Ok(Shape::unranked())
            } else {
                Err(self.expected("`]` after `*`"))
            };
        }
        let mut dims = Vec::new();
        while !self.eat("]") {
            let start = self.rest;
            let dim = self.dim()?;
            if dim.bounds().1 < 0 || (start.starts_with('-') && dim.as_size() != dim) {
                return Err(self.error_at(
                    start,
                    ErrorKind::Parse,
                    "a dim cannot be negative; an unknown one is written `?`",
                ));
            }
            if dims.len() == MAX_RANK {
                return Err(self.error_at(
                    start,
                    ErrorKind::Limit,
                    &format!("the rank is over the limit of {MAX_RANK}"),
                ));
            }
            dims.push(dim.as_size());
            if !self.eat(",") && !self.rest.starts_with(']') {
                return Err(self.expected("`,` or `]`"));
            }
        }
        Ok(Shape::new(dims))
    }

    fn dim(&mut self) -> Result<Dim> {
        let start = self.rest;
        if let Some((low, high)) = self.range()? {
            return Ok(Dim::range(low, high));
        }
        if let Some(name) = self.name()?
            && self.eat(":")
        {
            let (low, high) = self.range()?.ok_or_else(|| self.expected("bounds such as 1..=8"))?;
            let symbol = Dim::bounded_symbol(&name, low, high);
            if low < 0 {
                return Err(self.error_at(
                    start,
                    ErrorKind::Parse,
                    "a symbol is a size, and cannot be negative",
                ));
            }
            if self
                .bounded
                .insert(Dim::symbol(&name), symbol)
                .is_some_and(|earlier| earlier != symbol)
            {
                return Err(self.error_at(
                    start,
                    ErrorKind::Parse,
                    "this symbol has other bounds already",
                ));
            }
            return Ok(symbol);
        }
        self.rest = start;
        self.sum()
    }

    /// `1..=8`, `4..` or `..=8`, if one is next.
    fn range(&mut self) -> Result<Option<(i64, i64)>> {
        let start = self.rest;
        let low = self.integer()?;
        if !self.eat("..") {
            self.rest = start;
            return Ok(None);
        }
        let high = match self.eat("=") {
            true => self.integer()?.ok_or_else(|| self.expected("an upper bound"))?,
            false if self.rest.starts_with(|c: char| c.is_ascii_digit()) => {
                return Err(self.expected("`=`, since a range includes its end, as in 1..=8"));
            }
            false => i64::MAX,
        };
        match low.unwrap_or(0) {
            low if low > high => Err(self.error_at(start, ErrorKind::Parse, "the range is empty")),
            low => Ok(Some((low, high))),
        }
    }

    fn integer(&mut self) -> Result<Option<i64>> {
        let start = self.rest;
        let sign = if self.eat("-") { "-" } else { "" };
        let digits = self.take_while(|c| c.is_ascii_digit());
        if digits.is_empty() {
            self.rest = start;
            return Ok(None);
        }
        let too_large =
            |_| self.error_at(start, ErrorKind::Overflow, "the number does not fit in 64 bits");
        format!("{sign}{digits}").parse().map(Some).map_err(too_large)
    }

    /// An identifier or a quoted name, if one is next.
    fn name(&mut self) -> Result<Option<String>> {
        let start = self.rest;
        let Some(mut rest) = start.strip_prefix('\'') else {
            let word = self.word();
            let is_name = is_identifier(word)
                || (word.starts_with(char::is_alphabetic) && !self.rest.starts_with('('));
            self.rest = if is_name { self.rest } else { start };
            return Ok(is_name.then(|| word.into()));
        };
        let mut name = String::new();
        while let Some(at) = rest.find(['\'', '\\']) {
            name += &rest[..at];
            self.rest = &rest[at..];
            if self.eat("'") {
                return Ok(Some(name));
            }
            let (escaped, after) = unescape(&rest[at + 1..]).ok_or_else(|| {
                self.error_at(self.rest, ErrorKind::Parse, r"the escapes are \', \\ and \u{..}")
            })?;
            name.push(escaped);
            rest = after;
        }
        Err(self.error_at(start, ErrorKind::Parse, "the quote is not closed"))
    }

    fn sum(&mut self) -> Result<Dim> {
        self.chain(&[("+", Dim::checked_add), ("-", Dim::checked_sub)], Self::product)
    }

    fn product(&mut self) -> Result<Dim> {
        self.chain(
            &[("*", Dim::checked_mul), ("/", Dim::checked_div), ("%", Dim::checked_rem)],
            Self::nested,
        )
    }

    fn chain(
        &mut self,
        operators: &[Operator],
        operand: fn(&mut Self) -> Result<Dim>,
    ) -> Result<Dim> {
        let mut value = operand(self)?;
        loop {
            let place = self.rest;
            let Some((_, apply)) = operators.iter().find(|(token, _)| self.eat(token)) else {
                return Ok(value);
            };
            let other = operand(self)?;
            value = apply(value, other).ok_or_else(|| match other.as_static() {
                Some(0) => self.error_at(place, ErrorKind::Invalid, "division by zero"),
                _ => {
                    self.error_at(place, ErrorKind::Overflow, "the result does not fit in 64 bits")
                }
            })?;
        }
    }

    fn nested(&mut self) -> Result<Dim> {
        if self.depth == MAX_DEPTH {
            return Err(self.error_at(
                self.rest,
                ErrorKind::Limit,
                &format!("the dim is nested over {MAX_DEPTH} deep"),
            ));
        }
        self.depth += 1;
        let value = self.operand();
        self.depth -= 1;
        value
    }

    fn operand(&mut self) -> Result<Dim> {
        let start = self.rest;
        if let Some(number) = self.integer()? {
            return Ok(number.into());
        }
        if self.eat("?") {
            return Ok(Dim::unknown());
        }
        if self.eat("-") {
            let negated = Dim::ZERO.checked_sub(self.nested()?);
            return negated.ok_or_else(|| {
                self.error_at(start, ErrorKind::Overflow, "the result does not fit in 64 bits")
            });
        }
        if self.eat("(") {
            let inner = self.sum()?;
            return if self.eat(")") { Ok(inner) } else { Err(self.expected("`)`")) };
        }
        if let Some(name) = self.name()? {
            if self.rest.starts_with('(') {
                return Err(self.error_at(
                    start,
                    ErrorKind::Parse,
                    "the functions are min, max and broadcast",
                ));
            }
            let symbol = Dim::symbol(&name);
            return Ok(self.bounded.get(&symbol).copied().unwrap_or(symbol));
        }
        let function = match self.word() {
            "min" => Dim::min,
            "max" => Dim::max,
            "broadcast" => Dim::broadcast,
            _ => {
                self.rest = start;
                return Err(self.expected("a dim"));
            }
        };
        self.eat("(");
        let mut value = self.sum()?;
        while self.eat(",") {
            value = function(value, self.sum()?);
        }
        if self.eat(")") { Ok(value) } else { Err(self.expected("`,` or `)`")) }
    }
}

type Operator = (&'static str, fn(Dim, Dim) -> Option<Dim>);

/// The character that follows a backslash, and the text after it.
fn unescape(text: &str) -> Option<(char, &str)> {
    if let Some(rest) = text.strip_prefix(['\'', '\\']) {
        return Some((text.chars().next()?, rest));
    }
    let (digits, rest) = text.strip_prefix("u{")?.split_once('}')?;
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
}
