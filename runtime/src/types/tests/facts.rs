//! What is learned from assumptions.

use super::{check_rows, condition, dim};
use crate::{
    Dim,
    types::{Condition, Facts},
};

/// Splits `a; b => question` into the facts and the question.
fn given(text: &str) -> (Facts, &str) {
    let (assumed, question) = text.split_once("=>").unwrap();
    let mut facts = Facts::default();
    assert!(assumed.split(';').all(|text| facts.assume(condition(text))), "{assumed}");
    (facts, question)
}

#[test]
fn facts_simplify_dims() {
    let rows = [
        ("n == 5 => 2*n+m", "m+10"),
        ("a == b => a+b", "2*a"),
        ("total == past+seq => total-seq", "past"),
        ("s <= 512 => min(s,512)", "s"),
        ("past+s <= 512 => min(s,512)+min(past+s,512)", "past+2*s"),
        ("s >= 1 => max(s-1,0)", "s-1"),
        ("h%2 == 0 => 2*(h/2)", "h"),
        ("h%4 == 0 => (h+1)/2", "h/2"),
        ("n >= 3; n <= 3 => n", "3"),
        ("broadcast(total,past+s) == past+s => broadcast(total,past+s)", "past+s"),
        ("n >= 2 => broadcast(m,n)", "n"),
    ];
    check_rows(&rows, |text| {
        let (facts, question) = given(text);
        facts.resolve(dim(question)).to_string()
    });
}

#[test]
fn facts_decide_conditions() {
    let rows = [
        ("b != 0 => b*s >= s", "true"),
        ("h%4 == 0 => h%2 == 0", "true"),
        ("h%2 == 0 => h%4 == 0", "h % 4 == 0"),
        ("a ~ b => a ~ b", "true"),
        ("a <= b => b < a", "false"),
        ("a == b || a == 1 => a ~ b", "true"),
        ("a ~ 3; a >= 2 => a == 3", "true"),
        ("h >= 2; w >= 2 => (h-1)*(w-1) >= 1", "true"),
        ("n >= 2 => n ~ 3", "n == 3"),
    ];
    check_rows(&rows, |text| {
        let (facts, question) = given(text);
        facts.decide(condition(question)).to_string()
    });
}

#[test]
fn a_rollback_forgets() {
    let (mut facts, _) = given("n >= 2 =>");
    let mark = facts.mark();
    assert!(facts.assume(condition("n == 4")));
    assert!(!facts.assume(condition("n == 5")));
    assert_eq!(facts.resolve(dim("n")), 4.into());
    facts.rollback(mark);
    assert_eq!(facts.bounds(dim("n")), (2, i64::MAX));
}

#[test]
fn a_hidden_symbol_gives_way_to_a_named_one() {
    let (hidden, mut facts) = (Dim::hidden(0, "x.shape[0]", 0, 8), Facts::default());
    assert_eq!(hidden.erase_hidden(0), Dim::range(0, 8));
    assert_eq!(hidden.erase_hidden(1), hidden);
    assert!(facts.assume(Condition::eq(dim("n"), hidden)));
    assert_eq!(facts.resolve(hidden), dim("n"));
    assert_eq!(facts.bounds(dim("n")), (0, 8));
}

#[test]
fn a_long_chain_of_equalities_stays_shallow() {
    let symbols: Vec<_> =
        (0..5000).rev().map(|index| Dim::symbol(&format!("s{index:04}"))).collect();
    let mut facts = Facts::default();
    assert!(symbols.windows(2).all(|pair| facts.assume(Condition::eq(pair[0], pair[1]))));
    assert_eq!(facts.resolve(symbols[0]), facts.resolve(symbols[4999]));
}

#[test]
fn an_indicator_has_a_value_where_one_part_guards_a_division_in_another() {
    let either = condition("m == 0 || 0 < n/m");
    for (guarded, expected) in [(either, [1, 0, 1]), (either.not(), [0, 1, 0])] {
        let at = |m| guarded.indicator().dim().evaluate(&|s| Some(if s == "m" { m } else { 4 }));
        assert_eq!([0, 5, 2].map(at), expected.map(Some));
    }
}
