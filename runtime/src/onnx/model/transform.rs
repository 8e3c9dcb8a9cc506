//! Lowering and rewriting a model: importing it, changing its graph, and writing that back.

use std::collections::BTreeMap;

use crate::{
    AnyOp, DialectDef, Error, ErrorKind, Graph, Registry, Result,
    onnx::{ImportOptions, Imported, Model},
};

/// A model after a change, and what was done to it.
#[derive(Clone, Debug)]
pub struct Transformed {
    model: Model,
    counts: BTreeMap<String, usize>,
    merged: usize,
    warnings: Vec<String>,
}

impl Transformed {
    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// How many nodes of each op were lowered, or how often each rule was applied.
    pub fn counts(&self) -> &BTreeMap<String, usize> {
        &self.counts
    }

    /// How many nodes were dropped because another computes the same.
    pub fn merged(&self) -> usize {
        self.merged
    }

    /// As [`Imported::warnings`], and whether the opset was raised.
    pub fn warnings(&self) -> impl ExactSizeIterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    fn new(imported: &Imported<'_>, graph: &Graph, registry: &Registry) -> Result<Self> {
        let (mut model, mut warnings) = (imported.with_graph(graph)?, imported.warnings.clone());
        if graph.has_op("onnx.Resize") || graph.has_op("onnx.Scan") {
            model.declare_needed_types(registry)?;
        }
        if let (Some(old), Some(new)) = (imported.model.opset(), model.opset())
            && new != old
        {
            warnings.push(format!("the new nodes need opset {new}, so it is raised from {old}"));
        }
        Ok(Self { model, counts: BTreeMap::new(), merged: 0, warnings })
    }

    fn count(&mut self, name: &str, count: usize) {
        *self.counts.entry(name.to_owned()).or_default() += count;
    }
}

impl Model {
    /// The model with only ops of the named dialect, as [`Graph::lower`] gives them. It is an error,
    /// which lists the nodes that are left, if not all can be lowered.
    pub fn lower(
        &self,
        dialect: &str,
        registry: &Registry,
        options: &ImportOptions,
    ) -> Result<Transformed> {
        let imported = self.import_to_change(registry, options)?;
        let mut graph = imported.graph.clone();
        let report = graph.lower(dialect)?;
        report.check_complete()?;
        graph.remove_dead()?;
        let mut lowered = Transformed::new(&imported, &graph, registry)?;
        report.lowered().iter().for_each(|node| lowered.count(node.op_name(), 1));
        Ok(lowered)
    }

    /// The model after [`Graph::rewrite`]. If its opset cannot be raised to what a rule needs, only
    /// the rules that suit its own opset apply.
    pub fn rewrite(
        &self,
        sets: &[&'static DialectDef],
        registry: &Registry,
        options: &ImportOptions,
    ) -> Result<Transformed> {
        self.rewrite_with(sets, false, registry, options)
    }

    /// As [`rewrite`](Self::rewrite), but it also [folds](Self::fold), and computes once what several
    /// nodes compute.
    pub fn simplify(
        &self,
        sets: &[&'static DialectDef],
        registry: &Registry,
        options: &ImportOptions,
    ) -> Result<Transformed> {
        let folded = self.fold(registry, options)?;
        // The options' types are in the model by now.
        let options = ImportOptions::new();
        let rewritten = folded.model().rewrite_with(sets, true, registry, &options)?;
        let model = rewritten.model.fold(registry, &options)?.model().clone();
        Ok(Transformed { model, ..rewritten })
    }

    fn rewrite_with(
        &self,
        sets: &[&'static DialectDef],
        merges_duplicates: bool,
        registry: &Registry,
        options: &ImportOptions,
    ) -> Result<Transformed> {
        let imported = self.import_to_change(registry, options)?;
        let rewrites = Graph::rewrites_in(sets)?;
        let attempt = |allows: &dyn Fn(&AnyOp) -> bool| -> Result<Transformed> {
            let mut graph = imported.graph.clone();
            let (fired, merged) = graph.rewrite_by(&rewrites, allows, merges_duplicates)?;
            let mut rewritten =
                Transformed { merged, ..Transformed::new(&imported, &graph, registry)? };
            fired.into_iter().for_each(|(rule, count)| rewritten.count(rule, count));
            Ok(rewritten)
        };
        match attempt(&|_| true) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                let opset = self.opset();
                let mut rewritten =
                    attempt(&|op| op.def().dialect() != "onnx" || op.def().version(opset).is_ok())?;
                rewritten
                    .warnings
                    .push(format!("rules that need a later opset are left out: {error}"));
                Ok(rewritten)
            }
            rewritten => rewritten,
        }
    }

    /// An input with a default value is no constant to a change, since a caller may replace it.
    pub(super) fn import_to_change(
        &self,
        registry: &Registry,
        options: &ImportOptions,
    ) -> Result<Imported<'_>> {
        let mut options = options.clone();
        options.for_folding = true;
        self.import_with(registry, &options)
    }

    pub(in crate::onnx) fn check_is_not_trained(&self) -> Result<()> {
        match self.proto.training_info.is_empty() {
            true => Ok(()),
            false => Err(Error::unsupported(
                "the model has training steps, which may change its initializers",
            )),
        }
    }
}
