//! Kernels of the tree ensembles, which first read their lists into a forest.

use std::collections::{HashMap, HashSet};

use super::{
    attributes::{labels, numbers, post_transform},
    *,
};
use crate::{
    AnyOp, Attr, DType, Error, Outputs, Result, Tensor,
    kernels::ml::{Aggregate, Forest, Link, Node, Test, Transform, best, for_each_sample},
};

const MODES: [&str; 6] =
    ["BRANCH_LEQ", "BRANCH_LT", "BRANCH_GTE", "BRANCH_GT", "BRANCH_EQ", "BRANCH_NEQ"];

fn check_len(name: &str, len: usize, wanted: usize) -> Result<()> {
    let mismatch = || Error::invalid(format!("{name} has {len} entries, and needs {wanted}"));
    (len == wanted).then_some(()).ok_or_else(mismatch)
}

/// The attribute of this name, which must have `len` integers.
fn ints<'a>(op: &'a AnyOp, name: &str, len: usize) -> Result<&'a [i64]> {
    let all = if let Some(Attr::Ints(all)) = op.attribute(name) { &all[..] } else { &[] };
    check_len(name, all.len(), len).map(|()| all)
}

/// The attribute of this name or its twin that is a tensor, which must have `len` numbers.
fn floats(op: &AnyOp, name: &str, len: usize) -> Result<Vec<f64>> {
    let all = numbers(op, &[&format!("{name}_as_tensor"), name])?;
    check_len(name, all.len(), len).map(|()| all)
}

fn nan_passes(op: &AnyOp, node: usize) -> bool {
    let flags = op.attribute("nodes_missing_value_tracks_true");
    matches!(flags, Some(Attr::Ints(flags)) if flags.get(node).is_some_and(|&flag| flag != 0))
}

/// The forest of an op that numbers the nodes of each tree. The names of the votes' lists start with `vote`.
fn numbered_forest(op: &AnyOp, modes: &[String], vote: &str, votes: usize) -> Result<Forest> {
    let of_nodes = |name: &str| ints(op, &format!("nodes_{name}"), modes.len());
    let (trees, ids, features) =
        (of_nodes("treeids")?, of_nodes("nodeids")?, of_nodes("featureids")?);
    let (if_passed, if_failed) = (of_nodes("truenodeids")?, of_nodes("falsenodeids")?);
    let thresholds = floats(op, "nodes_values", modes.len())?;

    let (mut forest, mut links, mut rooted) = (Forest::default(), HashMap::new(), HashSet::new());
    for (at, mode) in modes.iter().enumerate() {
        let leaves = forest.leaves.len();
        let link = if mode == "LEAF" {
            forest.leaves.push(Vec::new());
            Link::Leaf(leaves as i64)
        } else {
            Link::Node((at - leaves) as i64)
        };
        if links.insert((trees[at], ids[at]), link).is_some() {
            return Err(Error::invalid(format!("tree {} has node {} twice", trees[at], ids[at])));
        }
        forest.roots.extend(rooted.insert(trees[at]).then_some(link));
    }
    let link = |tree: i64, id: i64| {
        let unknown = || Error::invalid(format!("tree {tree} has no node {id}"));
        links.get(&(tree, id)).copied().ok_or_else(unknown)
    };
    for (at, mode) in modes.iter().enumerate().filter(|(_, mode)| *mode != "LEAF") {
        let test = MODES.iter().position(|known| known == mode);
        let test = test.ok_or_else(|| Error::invalid(format!("{mode:?} is no mode of a node")))?;
        forest.nodes.push(Node {
            feature: features[at],
            test: Test::OF_THRESHOLD[test](thresholds[at]),
            nan_passes: nan_passes(op, at),
            if_passed: link(trees[at], if_passed[at])?,
            if_failed: link(trees[at], if_failed[at])?,
        });
    }

    let of_votes = |name: &str| ints(op, &format!("{vote}_{name}"), votes);
    let (trees, ids, scores) = (of_votes("treeids")?, of_votes("nodeids")?, of_votes("ids")?);
    for (at, weight) in floats(op, &format!("{vote}_weights"), votes)?.into_iter().enumerate() {
        // Some exporters give weights to inner nodes too, which count for nothing.
        if let Link::Leaf(leaf) = link(trees[at], ids[at])? {
            forest.leaves[leaf as usize].push((scores[at], weight));
        }
    }
    Ok(forest)
}

/// What is added to each of `count` scores.
fn base_values(op: &AnyOp, count: usize) -> Result<Vec<f64>> {
    let all = numbers(op, &["base_values_as_tensor", "base_values"])?;
    if !all.is_empty() {
        check_len("base_values", all.len(), count)?;
    }
    Ok(all)
}

impl TreeEnsembleRegressorKernel for TreeEnsembleRegressor {
    fn compute(
        &self,
        inputs: TreeEnsembleRegressorInputs<&Tensor>,
        lets: TreeEnsembleRegressorLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (op, votes) = (&**self, self.target_ids().unwrap_or_default().len());
        let forest = numbered_forest(op, self.nodes_modes().unwrap_or_default(), "target", votes)?;
        let (bases, transform) = (base_values(op, lets.targets as usize)?, post_transform(op));
        let how = Aggregate::ALL[self.aggregate_function() as usize];
        Ok(vec![for_each_sample(inputs.x, DType::F32, outputs.shape(0)?, |sample, scores| {
            forest.score(sample, how, scores)?;
            scores.iter_mut().zip(&bases).for_each(|(score, base)| *score += base);
            transform.apply(scores);
            Ok(())
        })?])
    }
}

impl TreeEnsembleClassifierKernel for TreeEnsembleClassifier {
    fn compute(
        &self,
        inputs: TreeEnsembleClassifierInputs<&Tensor>,
        lets: TreeEnsembleClassifierLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (op, ids) = (&**self, self.class_ids().unwrap_or_default());
        let modes = self.nodes_modes().unwrap_or_default();
        let (forest, transform) =
            (numbered_forest(op, modes, "class", ids.len())?, post_transform(op));
        let shared =
            ids.first().filter(|&id| lets.classes == 2 && ids.iter().all(|other| other == id));
        let bases = match shared {
            Some(_) => base_values(op, 1).or_else(|_| base_values(op, 2))?,
            None => base_values(op, lets.classes as usize)?,
        };
        let is_probability = matches!(transform, Transform::None | Transform::Probit)
            && forest.leaves.iter().flatten().all(|&(_, weight)| weight >= 0.0);
        let mut chosen = Vec::new();
        let scores = for_each_sample(inputs.x, DType::F32, outputs.shape(1)?, |sample, scores| {
            forest.score(sample, Aggregate::Sum, scores)?;
            if shared.is_some() {
                let score = scores[0] + scores[1] + bases.first().unwrap_or(&0.0);
                scores.copy_from_slice(&[f64::from(is_probability) - score, score]);
            } else {
                scores.iter_mut().zip(&bases).for_each(|(score, base)| *score += base);
            }
            chosen.push(best(scores) as i64);
            transform.apply(scores);
            Ok(())
        })?;
        Ok(vec![labels(op, &chosen)?, scores])
    }
}

impl TreeEnsemble {
    fn forest(&self) -> Result<Forest> {
        let (op, features) = (&**self, self.nodes_featureids());
        let links = |ids, flags| -> Result<Vec<_>> {
            let pairs = ints(op, ids, features.len())?.iter().zip(ints(op, flags, features.len())?);
            Ok(pairs
                .map(|(&at, &flag)| if flag == 0 { Link::Node(at) } else { Link::Leaf(at) })
                .collect())
        };
        let if_passed = links("nodes_truenodeids", "nodes_trueleafs")?;
        let if_failed = links("nodes_falsenodeids", "nodes_falseleafs")?;
        let thresholds = floats(op, "nodes_splits", features.len())?;
        let members = numbers(op, &["membership_values"])?;
        let mut sets = members.split(|member| member.is_nan());

        let mut forest = Forest::default();
        for (at, mode) in floats(op, "nodes_modes", features.len())?.into_iter().enumerate() {
            let test = match Test::OF_THRESHOLD.get(mode as usize) {
                Some(test) => Some(test(thresholds[at])),
                None => sets.next().filter(|_| mode == 6.0).map(|set| Test::Among(set.to_vec())),
            };
            let unknown =
                || Error::invalid(format!("node {at} has mode {mode}, and no test or set for it"));
            forest.nodes.push(Node {
                feature: features[at],
                test: test.ok_or_else(unknown)?,
                nan_passes: nan_passes(op, at),
                if_passed: if_passed[at],
                if_failed: if_failed[at],
            });
        }
        let targets = self.leaf_targetids();
        let votes = targets.iter().copied().zip(floats(op, "leaf_weights", targets.len())?);
        forest.leaves = votes.map(|vote| vec![vote]).collect();
        forest.roots = self.tree_roots().iter().copied().map(Link::Node).collect();
        Ok(forest)
    }
}

impl TreeEnsembleKernel for TreeEnsemble {
    fn compute(
        &self,
        inputs: TreeEnsembleInputs<&Tensor>,
        _: TreeEnsembleLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (forest, transform) = (self.forest()?, post_transform(self));
        let how = Aggregate::ALL[self.aggregate_function() as usize];
        Ok(vec![for_each_sample(
            inputs.x,
            inputs.x.dtype(),
            outputs.shape(0)?,
            |sample, scores| {
                forest.score(sample, how, scores)?;
                transform.apply(scores);
                Ok(())
            },
        )?])
    }
}
