//! Expressions without names or positions, stored once each, so that equal ones have one number.

use std::collections::{HashMap, HashSet};

use opspec_compiler::{
    model::Literal,
    typed::{Binary, Kind},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term(usize);

#[derive(Default)]
pub(super) struct Terms {
    known: HashMap<(String, Vec<Term>), Term>,
    parts: Vec<(String, Vec<Term>)>,
    /// Those that are never `None`.
    present: HashSet<Term>,
    /// The literals that equal only themselves.
    literals: HashSet<Term>,
    numbers: HashMap<Term, f64>,
}

impl Terms {
    pub fn node(&mut self, label: impl Into<String>, args: Vec<Term>) -> Term {
        let parts = &mut self.parts;
        *self.known.entry((label.into(), args)).or_insert_with_key(|key| {
            parts.push(key.clone());
            Term(parts.len() - 1)
        })
    }

    pub fn leaf(&mut self, label: impl Into<String>) -> Term {
        self.node(label, Vec::new())
    }

    /// One that equals no other.
    pub fn unique(&mut self) -> Term {
        self.leaf(format!("unique {}", self.parts.len()))
    }

    pub fn of_kind(&mut self, kind: &Kind, args: Vec<Term>) -> Term {
        let term = self.node(format!("{kind:?}"), args);
        match *kind {
            Kind::Int(int) => self.numbers.extend(i32::try_from(int).map(|int| (term, int.into()))),
            Kind::Float(float) => _ = self.numbers.insert(term, float),
            _ => {}
        }
        if matches!(kind, Kind::Int(_) | Kind::Bool(_) | Kind::Text(_) | Kind::DType(_)) {
            self.literals.insert(term);
        }
        if self.literals.contains(&term) || matches!(kind, Kind::Float(_) | Kind::List) {
            self.mark_present(term);
        }
        term
    }

    pub fn constant(&mut self, kind: Kind) -> Term {
        self.of_kind(&kind, Vec::new())
    }

    pub fn literal(&mut self, literal: &Literal) -> Term {
        let kind = match literal {
            &Literal::Int(int) => Kind::Int(int.into()),
            &Literal::Float(float) => Kind::Float(float),
            &Literal::Bool(flag) => Kind::Bool(flag),
            Literal::String(text) => Kind::Text(text.clone()),
            &Literal::DType(dtype) => Kind::DType(dtype),
            Literal::Unread => Kind::Unknown,
            Literal::List(items) => {
                let items = items.iter().map(|item| self.literal(item)).collect();
                return self.of_kind(&Kind::List, items);
            }
        };
        self.constant(kind)
    }

    pub fn mark_present(&mut self, term: Term) -> Term {
        self.present.insert(term);
        term
    }

    /// Whether an optional holds a value, if that is known.
    pub fn presence(&self, term: Term) -> Option<bool> {
        self.present
            .contains(&term)
            .then_some(true)
            .or(self.is(term, &Kind::Absent).then_some(false))
    }

    /// Whether two terms are equal, if both are literals.
    fn equality(&self, a: Term, b: Term) -> Option<bool> {
        (self.literals.contains(&a) && self.literals.contains(&b)).then_some(a == b)
    }

    fn truth(&self, term: Term) -> Option<bool> {
        [true, false].into_iter().find(|&flag| self.is(term, &Kind::Bool(flag)))
    }

    pub fn is(&self, term: Term, kind: &Kind) -> bool {
        self.parts[term.0].0 == format!("{kind:?}")
    }

    pub fn args(&self, term: Term) -> &[Term] {
        &self.parts[term.0].1
    }

    /// The terms, and all within them.
    pub fn within(&self, mut pending: Vec<Term>) -> HashSet<Term> {
        let mut all = HashSet::new();
        while let Some(next) = pending.pop() {
            pending.extend(if all.insert(next) { self.args(next) } else { &[] });
        }
        all
    }

    /// The result of an operation that constant arguments decide.
    pub fn decided(&mut self, kind: &Kind, args: &[Term]) -> Option<Term> {
        let is_number = |term, number| self.numbers.get(&term) == Some(&number);
        let flag = match (kind, args) {
            (Kind::If, &[test, then, otherwise]) => {
                return self.truth(test).map(|holds| if holds { then } else { otherwise });
            }
            (Kind::Match, &[subject, ref arms @ ..]) => {
                self.equality(subject, subject)?;
                let mut arms = arms.iter().filter_map(|&arm| self.args(arm).split_last());
                let taken = arms.find(|(_, values)| values.is_empty() || values.contains(&subject));
                return taken.map(|(&result, _)| result);
            }
            (Kind::Binary(operator @ (Binary::And | Binary::Or)), &[a, b]) => {
                let neutral = *operator == Binary::And;
                return match (self.truth(a), self.truth(b)) {
                    (Some(flag), _) => Some(if flag == neutral { b } else { a }),
                    (_, flag) => (flag == Some(neutral)).then_some(a),
                };
            }
            (Kind::Binary(Binary::Add | Binary::Sub), &[a, b]) if is_number(b, 0.0) => {
                return Some(a);
            }
            (Kind::Binary(Binary::Mul | Binary::Div), &[a, b]) if is_number(b, 1.0) => {
                return Some(a);
            }
            (Kind::Binary(Binary::Mul), &[a, b]) if is_number(a, 1.0) => return Some(b),
            (Kind::Binary(operator), &[a, b]) if operator.compares() => {
                let numbers = self.numbers.get(&a).zip(self.numbers.get(&b));
                let order = numbers.and_then(|(a, b)| a.partial_cmp(b));
                match operator {
                    Binary::Eq => self.equality(a, b)?,
                    Binary::Ne => !self.equality(a, b)?,
                    Binary::Lt => order?.is_lt(),
                    Binary::Le => order?.is_le(),
                    Binary::Gt => order?.is_gt(),
                    _ => order?.is_ge(),
                }
            }
            (Kind::Not, &[a]) => !self.truth(a)?,
            _ => return None,
        };
        Some(self.constant(Kind::Bool(flag)))
    }
}
