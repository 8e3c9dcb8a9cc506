//! Einstein summation: what an equation says about shapes, and computing it.

#[cfg(feature = "onnx")]
mod contract;

use std::collections::BTreeMap;
use std::fmt;

use crate::{Dim, Error, ErrorKind, Result, Shape};

/// The name of an axis.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    /// One of the axes that `...` stands for, counted from the last.
    Unnamed(usize),
    Letter(char),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unnamed(_) => f.write_str("an axis of `...`"),
            Self::Letter(letter) => write!(f, "`{letter}`"),
        }
    }
}

/// The letters of one tensor, and where among them `...` stands.
struct Term {
    letters: Vec<char>,
    ellipsis: Option<usize>,
}

impl Term {
    fn parse(text: &str) -> Result<Self> {
        let letters: Vec<_> = text.replacen("...", "", 1).chars().collect();
        match letters.iter().find(|letter| !letter.is_ascii_alphabetic()) {
            Some(stray) => Err(refusal(format!("unexpected {stray:?} in the term {text:?}"))),
            None => Ok(Self { letters, ellipsis: text.find("...") }),
        }
    }

    /// The labels, if `...` stands for this many axes.
    fn labels(&self, unnamed: usize) -> Vec<Label> {
        let mut labels: Vec<_> = self.letters.iter().copied().map(Label::Letter).collect();
        if let Some(at) = self.ellipsis {
            labels.splice(at..at, (0..unnamed).rev().map(Label::Unnamed));
        }
        labels
    }
}

fn refusal(message: String) -> Error {
    Error::new(ErrorKind::Constraint, message)
}

/// An equation such as `bij,bjk->bik`.
pub(crate) struct Equation {
    inputs: Vec<Term>,
    output: Term,
}

impl Equation {
    /// Parses the equation for the given number of inputs.
    pub(crate) fn parse(text: &str, count: usize) -> Result<Self> {
        let text = text.replace(' ', "");
        let (left, right) = text.split_once("->").map_or((&*text, None), |(l, r)| (l, Some(r)));
        let inputs = left.split(',').map(Term::parse).collect::<Result<Vec<_>>>()?;
        if inputs.len() != count {
            return Err(refusal(format!(
                "the equation has {} terms for {count} inputs",
                inputs.len()
            )));
        }
        let mut uses = BTreeMap::new();
        for &letter in inputs.iter().flat_map(|term| &term.letters) {
            *uses.entry(letter).or_insert(0_usize) += 1;
        }
        let Some(output) = right.map(Term::parse).transpose()? else {
            let letters = uses.into_iter().filter_map(|(letter, n)| (n == 1).then_some(letter));
            return Ok(Self {
                inputs,
                output: Term { letters: letters.collect(), ellipsis: Some(0) },
            });
        };
        match output.letters.iter().find(|letter| uses.remove(letter).is_none()) {
            Some(letter) if left.contains(*letter) => {
                Err(refusal(format!("the result repeats `{letter}`")))
            }
            Some(letter) => Err(refusal(format!("`{letter}` is in no input"))),
            None => Ok(Self { inputs, output }),
        }
    }

    /// How many axes `...` stands for in an input of this rank.
    fn unnamed(&self, input: usize, rank: usize) -> Result<usize> {
        let Term { letters, ellipsis } = &self.inputs[input];
        let surplus = rank.checked_sub(letters.len()).filter(|&n| n == 0 || ellipsis.is_some());
        surplus.ok_or_else(|| {
            refusal(format!("input {input} has rank {rank}, but {} letters", letters.len()))
        })
    }

    /// The shape of the result.
    pub(crate) fn shape(&self, inputs: &[&Shape]) -> Result<Shape> {
        let mut sizes = BTreeMap::<Label, Dim>::new();
        let mut most_unnamed = Some(0);
        for (input, (term, shape)) in self.inputs.iter().zip(inputs).enumerate() {
            let unknown = vec![Dim::unknown(); term.letters.len()];
            let dims = shape.dims().unwrap_or(&unknown);
            let unnamed = self.unnamed(input, dims.len())?;
            let is_counted = shape.dims().is_some() || term.ellipsis.is_none();
            most_unnamed = most_unnamed.filter(|_| is_counted).map(|most| unnamed.max(most));

            let mut own = BTreeMap::<Label, Dim>::new();
            for (label, &dim) in term.labels(unnamed).into_iter().zip(dims) {
                let size = own.entry(label).or_insert(dim);
                check_sizes(label, [*size, dim], |a, b| a == b)?;
                *size = if dim.as_static().is_some() { dim } else { *size };
            }
            for (label, dim) in own {
                let size = sizes.entry(label).or_insert(1.into());
                check_sizes(label, [*size, dim], |a, b| a == b || a == 1 || b == 1)?;
                *size = size.broadcast(dim);
            }
        }
        Ok(match most_unnamed.or(self.output.ellipsis.is_none().then_some(0)) {
            Some(unnamed) => {
                Shape::new(self.output.labels(unnamed).iter().map(|label| sizes[label]))
            }
            None => Shape::unranked(),
        })
    }
}

fn check_sizes(label: Label, sizes: [Dim; 2], agree: fn(i64, i64) -> bool) -> Result<()> {
    match sizes.map(Dim::as_static) {
        [Some(a), Some(b)] if !agree(a, b) => {
            Err(refusal(format!("{label} has sizes {a} and {b}")))
        }
        _ => Ok(()),
    }
}
