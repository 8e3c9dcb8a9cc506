//! The algebra against plain arithmetic, on seeded random expressions.
//!
//! `PROPTEST_CASES` asks for a longer run.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::{
    Dim, TensorType,
    types::{Condition, Facts, Ratio},
};

/// The symbols, with their bounds.
const SYMBOLS: [(&str, i64, i64); 4] =
    [("a", 0, i64::MAX), ("b", 0, i64::MAX), ("c", 1, i64::MAX), ("d", 0, 6)];

type Sizes = [i64; 4];

#[derive(Clone, Debug)]
enum Expr {
    Number(i64),
    Symbol(usize),
    /// A value, which the algebra knows only to be within a margin below and above.
    Blurred(i64, i64, i64),
    Apply(Box<Expr>, &'static str, Box<Expr>),
}

fn floor_div(a: i64, b: i64) -> Option<i64> {
    let (a, b) = (i128::from(a) * i128::from(b.signum()), i128::from(b).abs());
    a.checked_div_euclid(b)?.try_into().ok()
}

impl Expr {
    /// `None` where a run would fail.
    fn value(&self, sizes: &Sizes) -> Option<i64> {
        let (a, operator, b) = match self {
            Self::Number(value) | Self::Blurred(value, ..) => return Some(*value),
            Self::Symbol(index) => return Some(sizes[*index]),
            Self::Apply(a, operator, b) => (a.value(sizes)?, *operator, b.value(sizes)?),
        };
        match operator {
            "+" => a.checked_add(b),
            "-" => a.checked_sub(b),
            "*" => a.checked_mul(b),
            "/" => floor_div(a, b),
            "%" => a.checked_sub(floor_div(a, b)?.checked_mul(b)?),
            "min" => Some(a.min(b)),
            "max" => Some(a.max(b)),
            _ if a == 1 => Some(b),
            _ => (a == b || b == 1).then_some(a),
        }
    }

    fn dim(&self, bounded: bool) -> Option<Dim> {
        let (a, operator, b) = match self {
            &Self::Number(value) => return Some(value.into()),
            &Self::Blurred(value, below, above) => {
                return Some(Dim::range(value - below, value.saturating_add(above)));
            }
            &Self::Symbol(index) => {
                let (name, low, high) = SYMBOLS[index];
                return Some(if bounded {
                    Dim::bounded_symbol(name, low, high)
                } else {
                    Dim::symbol(name)
                });
            }
            Self::Apply(a, operator, b) => (a.dim(bounded)?, *operator, b.dim(bounded)?),
        };
        match operator {
            "+" => a.checked_add(b),
            "-" => a.checked_sub(b),
            "*" => a.checked_mul(b),
            "/" => a.checked_div(b),
            "%" => a.checked_rem(b),
            "min" => Some(a.min(b)),
            "max" => Some(a.max(b)),
            _ => Some(a.broadcast(b)),
        }
    }
}

fn expr_over(
    leaf: impl Strategy<Value = Expr> + 'static,
    depth: u32,
) -> impl Strategy<Value = Expr> {
    leaf.prop_recursive(depth, 64, 2, |inner| {
        let any = select(&["+", "+", "-", "-", "*", "*", "/", "%", "min", "max", "broadcast"][..]);
        let by_number =
            (select(&["*", "/", "/", "%", "+"][..]), (-3_i64..9).prop_map(Expr::Number));
        (inner.clone(), prop_oneof![3 => (any, inner), 2 => by_number])
            .prop_map(|(a, (operator, b))| Expr::Apply(a.into(), operator, b.into()))
    })
}

fn leaf() -> impl Strategy<Value = Expr> {
    prop_oneof![4 => (0..SYMBOLS.len()).prop_map(Expr::Symbol), 1 => (-4_i64..13).prop_map(Expr::Number)]
}

fn expr(depth: u32) -> impl Strategy<Value = Expr> {
    expr_over(leaf(), depth)
}

/// With ranges, and numbers at the ends of `i64`.
fn rough_expr() -> impl Strategy<Value = Expr> {
    let extreme = select(&[i64::MAX, i64::MAX - 1, -i64::MAX, i64::MIN, 1 << 31, 1 << 62][..]);
    let blurred = (-4_i64..9, 0_i64..4, select(&[0, 1, 5, i64::MAX][..]));
    let blurred = blurred.prop_map(|(value, below, above)| Expr::Blurred(value, below, above));
    expr_over(prop_oneof![6 => leaf(), 2 => extreme.prop_map(Expr::Number), 1 => blurred], 4)
}

fn sizes() -> impl Strategy<Value = Sizes> {
    let size = || prop_oneof![0_i64..3, 0_i64..10, 0_i64..100];
    (size(), size(), size(), 0_i64..7).prop_map(|(a, b, c, d)| [a, b, c.max(1), d])
}

fn size_of(sizes: &Sizes) -> impl Fn(&str) -> Option<i64> {
    |name| SYMBOLS.iter().position(|symbol| symbol.0 == name).map(|index| sizes[index])
}

#[track_caller]
fn assert_describes(dim: Dim, value: i64, sizes: &Sizes) {
    let (low, high) = dim.bounds();
    assert!((low..=high).contains(&value), "{dim} is {value} at {sizes:?}, outside {low}..={high}");
    if !dim.is_anonymous() {
        assert_eq!(dim.evaluate(&size_of(sizes)), Some(value), "{dim} at {sizes:?}");
    }
}

#[derive(Clone, Debug)]
struct Comparison(Expr, &'static str, Expr);

impl Comparison {
    /// The condition, and whether it holds.
    fn at(&self, sizes: &Sizes) -> Option<(Condition, bool)> {
        let (x, y) = (self.0.value(sizes)?, self.2.value(sizes)?);
        let (a, b) = (self.0.dim(true)?, self.2.dim(true)?);
        Some(match self.1 {
            "==" => (Condition::eq(a, b), x == y),
            "<=" => (Condition::le(a, b), x <= y),
            "<" => (Condition::lt(a, b), x < y),
            "~" => (Condition::broadcastable(a, b), x == y || x == 1 || y == 1),
            // An equation that holds: chance alone gives few.
            _ => (Condition::eq(a, b.checked_add(x.checked_sub(y)?.into())?), true),
        })
    }
}

fn comparison(depth: u32) -> impl Strategy<Value = Comparison> {
    let relation = select(&["==", "<=", "<", "~", "== offset by"][..]);
    (expr(depth), relation, expr(1)).prop_map(|(a, relation, b)| Comparison(a, relation, b))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn simplifying_keeps_the_value_and_bounds_hold(expr in expr(5), all in [sizes(), sizes(), sizes(), sizes()]) {
        let dim = expr.dim(true);
        for sizes in all {
            if let Some(value) = expr.value(&sizes) {
                assert_describes(dim.expect("a value exists"), value, &sizes);
            }
        }
    }

    #[test]
    fn ranges_and_extreme_numbers_are_sound(expr in rough_expr(), sizes in sizes()) {
        let dim = expr.dim(true);
        if let Some(value) = expr.value(&sizes) {
            assert_describes(dim.expect("a value exists"), value, &sizes);
        }
    }

    #[test]
    fn what_is_printed_parses_back(expr in expr(4), sizes in sizes()) {
        if let (Some(dim), Some(value)) = (expr.dim(false), expr.value(&sizes)) {
            let read: Dim = dim.to_string().parse().unwrap();
            assert_describes(read, value, &sizes);
            assert_ne!(Condition::eq(read, dim), Condition::FALSE, "{dim} reads as {read}");
        }
    }

    #[test]
    fn a_condition_means_what_was_asked(x in comparison(3), y in comparison(2), sizes in sizes()) {
        if let (Some((x, p)), Some((y, q))) = (x.at(&sizes), y.at(&sizes)) {
            for (condition, holds) in [(x, p), (x.not(), !p), (x.and(y), p && q), (x.or(y).not(), !(p || q))] {
                assert_describes(condition.indicator().dim(), holds.into(), &sizes);
let result = condition.evaluate(&size_of(&sizes));
                assert!(result == Some(holds) || (result.is_none() && condition.is_opaque()), "{condition}");
            }
        }
    }

    #[test]
    fn facts_never_decide_wrongly(
        assumed in prop::collection::vec(comparison(2), 1..5),
        asked in prop::collection::vec(comparison(2), 3),
        exprs in prop::collection::vec(expr(3), 3),
        sizes in sizes(),
    ) {
        let mut facts = Facts::default();
        for (condition, holds) in assumed.iter().filter_map(|comparison| comparison.at(&sizes)) {
            let truth = if holds { condition } else { condition.not() };
            assert!(facts.assume(truth), "{truth} was refused");
            // What is assumed for a while leaves no trace.
            let mark = facts.mark();
            facts.assume(truth.not());
            facts.assume(Condition::eq(Dim::symbol("a"), 1000.into()));
            facts.rollback(mark);
        }
        for (condition, holds) in asked.iter().chain(&assumed).filter_map(|comparison| comparison.at(&sizes)) {
            let decided = facts.decide(condition);
            assert_ne!(decided.evaluate(&size_of(&sizes)), Some(!holds), "{condition} became {decided}");
        }
        for expr in exprs.iter().chain(assumed.iter().map(|comparison| &comparison.0)) {
            if let (Some(dim), Some(value)) = (expr.dim(true), expr.value(&sizes)) {
                let (low, high) = facts.bounds(dim);
                assert_describes(facts.resolve(dim), value, &sizes);
                assert_describes(Dim::range(low, high), value, &sizes);
            }
        }
    }

    #[test]
    fn fractions_round_exactly(parts in [expr(2), expr(1), expr(2), expr(1)], sizes in sizes()) {
        let known = parts.iter().map(|part| Some((Ratio::from(part.dim(true)?), part.value(&sizes)?)));
        if let Some([(a, p), (b, q), (c, r), (d, s)]) = known.collect::<Option<Vec<_>>>().as_deref()
            && let Some(denominator) = q.checked_mul(*s).filter(|&product| product != 0)
        {
            let (x, y) = (a.div(*b), c.div(*d));
            for (ratio, numerator) in [(x.add(y), p * s + r * q), (x.sub(y), p * s - r * q), (x.mul(y), p * r)] {
                assert_describes(ratio.floor(), floor_div(numerator, denominator).unwrap(), &sizes);
                assert_describes(ratio.ceil(), -floor_div(-numerator, denominator).unwrap(), &sizes);
                assert_describes(ratio.trunc(), numerator / denominator, &sizes);
            }
            let is_less = (p * s - r * q).signum() * denominator.signum() < 0;
            assert_ne!(x.lt(y).evaluate(&size_of(&sizes)), Some(!is_less));
        }
    }

    #[test]
    fn any_text_is_read_or_refused(pieces in prop::collection::vec(select(&[
        "n", "'", "\\", "é", "0", "7", "9223372036854775807", "-", "+", "*", "/", "%", "(", ")", "min(", ",",
        "..", "..=", ":", "?", " ", "]", "@",
    ][..]), 0..8)) {
        match format!("f32[{}]", pieces.concat()).parse::<TensorType>() {
            Ok(ty) => assert_eq!(ty.to_string().parse::<TensorType>().unwrap().to_string(), ty.to_string()),
            Err(error) => assert!(error.message().contains("at column")),
        }
    }
}
