//! Decision trees.

use crate::{Error, Result};

/// What a feature must be, in relation to a threshold or a set.
pub(crate) enum Test {
    AtMost(f64),
    Below(f64),
    AtLeast(f64),
    Above(f64),
    Equal(f64),
    Unequal(f64),
    Among(Vec<f64>),
}

impl Test {
    /// The tests of a threshold, in the order in which ONNX numbers them.
    pub(crate) const OF_THRESHOLD: [fn(f64) -> Self; 6] =
        [Self::AtMost, Self::Below, Self::AtLeast, Self::Above, Self::Equal, Self::Unequal];

    fn passes(&self, x: f64) -> bool {
        match *self {
            Self::AtMost(threshold) => x <= threshold,
            Self::Below(threshold) => x < threshold,
            Self::AtLeast(threshold) => x >= threshold,
            Self::Above(threshold) => x > threshold,
            Self::Equal(threshold) => x == threshold,
            Self::Unequal(threshold) => x != threshold,
            Self::Among(ref members) => members.contains(&x),
        }
    }
}

/// A position among the nodes or the leaves of a forest.
#[derive(Clone, Copy)]
pub(crate) enum Link {
    Node(i64),
    Leaf(i64),
}

pub(crate) struct Node {
    pub(crate) feature: i64,
    pub(crate) test: Test,
    pub(crate) nan_passes: bool,
    pub(crate) if_passed: Link,
    pub(crate) if_failed: Link,
}

/// How the votes for one score combine.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aggregate {
    /// The sum over the number of trees.
    Average,
    Sum,
    Min,
    Max,
}

impl Aggregate {
    /// In the order in which ONNX numbers them.
    pub(crate) const ALL: [Self; 4] = [Self::Average, Self::Sum, Self::Min, Self::Max];
}

/// Its positions are checked as they are followed.
#[derive(Default)]
pub(crate) struct Forest {
    pub(crate) roots: Vec<Link>,
    pub(crate) nodes: Vec<Node>,
    /// The votes of each leaf: the position of a score, and a weight.
    pub(crate) leaves: Vec<Vec<(i64, f64)>>,
}

fn checked(what: &str, position: i64, count: usize) -> Result<usize> {
    usize::try_from(position).ok().filter(|&position| position < count).ok_or_else(|| {
        Error::invalid(format!("{what} {position} is out of range, as there are {count}"))
    })
}

impl Forest {
    fn votes(&self, mut link: Link, sample: &[f64]) -> Result<&[(i64, f64)]> {
        for _ in 0..=self.nodes.len() {
            let node = match link {
                Link::Leaf(at) => return Ok(&self.leaves[checked("leaf", at, self.leaves.len())?]),
                Link::Node(at) => &self.nodes[checked("node", at, self.nodes.len())?],
            };
            let x = sample[checked("feature", node.feature, sample.len())?];
            let passes = node.test.passes(x) || (node.nan_passes && x.is_nan());
            link = if passes { node.if_passed } else { node.if_failed };
        }
        Err(Error::invalid("a tree leads in a circle"))
    }

    /// Combines the votes for a sample into `scores`. One without a vote stays 0.
    pub(crate) fn score(&self, sample: &[f64], how: Aggregate, scores: &mut [f64]) -> Result<()> {
        let mut has_vote = vec![false; scores.len()];
        for &root in &self.roots {
            for &(at, weight) in self.votes(root, sample)? {
                let at = checked("score", at, scores.len())?;
                scores[at] = match how {
                    Aggregate::Min if has_vote[at] => scores[at].min(weight),
                    Aggregate::Max if has_vote[at] => scores[at].max(weight),
                    Aggregate::Average => scores[at] + weight / self.roots.len() as f64,
                    _ => scores[at] + weight,
                };
                has_vote[at] = true;
            }
        }
        Ok(())
    }
}
