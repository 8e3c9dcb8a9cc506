//! The symbols that stand for a graph's unknown dims, so that they can cancel and be traced.
//!
//! All are hidden, in scopes that make facts express them by the inputs' symbols and not the other
//! way around. Callers see a name for a dim that depends on data, and `?` or a range for the others.

use std::collections::{HashMap, HashSet};

use super::{Node, Slot, ValueId};
use crate::{
    Dim, Error, Result, TensorType, Value, ValueKind, signature::subgraph::first_scope,
    types::Condition,
};

/// Why a dim is unknown, in the order of the scopes.
#[derive(Clone, Copy)]
enum Cause {
    /// An op has no spec, or too little is known of its inputs.
    Lost,
    /// It depends on data.
    Data,
    /// An input was given so.
    Given,
}

#[derive(Clone)]
pub(super) struct Symbols {
    first_scope: u32,
    /// The value in whose type each hidden symbol first stood.
    origins: HashMap<Dim, ValueId>,
    /// The named symbol that is shown for each dim that depends on data.
    shown: HashMap<Dim, Dim>,
    invented_names: HashSet<String>,
    input_names: HashSet<String>,
    declared_names: HashSet<String>,
}

impl Default for Symbols {
    fn default() -> Self {
        Self {
            first_scope: first_scope(),
            origins: HashMap::new(),
            shown: HashMap::new(),
            invented_names: HashSet::new(),
            input_names: HashSet::new(),
            declared_names: HashSet::new(),
        }
    }
}

impl Symbols {
    fn scope(&self, cause: Cause) -> u32 {
        self.first_scope + cause as u32
    }

    /// Notes the symbols of an input, and gives each `?` in its shape a hidden one.
    pub fn admit_input(&mut self, id: ValueId, name: &str, value: Value) -> Result<Value> {
        let names = names_in(&value);
        if let Some(taken) = names.iter().find(|name| self.invented_names.contains(*name)) {
            let message = format!("`{taken}` already names a dim that depends on data");
            return Err(Error::invalid(message));
        }
        self.input_names.extend(names);
        Ok(replace_anonymous(value, |axis, dim| self.hide(Cause::Given, id, name, axis, dim)))
    }

    /// As [`admit_input`](Self::admit_input), for a type that a declaration has added to.
    pub fn admit_declared(&mut self, id: ValueId, value: Value) -> Value {
        self.declared_names.extend(names_in(&value));
        replace_anonymous(value, |axis, dim| self.hide(Cause::Lost, id, "", axis, dim))
    }

    /// Gives a symbol to each dim of a node's output that its rules left open.
    #[inline]
    pub fn admit_output(
        &mut self,
        id: ValueId,
        value: Value,
        node: Node<'_>,
        values: &[Slot],
    ) -> Value {
        replace_anonymous(value, |axis, dim| {
            if node.uses().any(|used| values[used.index()].value.ty().is_unranked()) {
                self.hide(Cause::Lost, id, "", axis, dim)
            } else {
                self.invent(id, node, dim)
            }
        })
    }

    fn hide(&mut self, cause: Cause, id: ValueId, name: &str, axis: usize, dim: Dim) -> Dim {
        let (scope, (low, high)) = (self.scope(cause), dim.as_size().bounds());
        let labelled =
            |owner: &str| Dim::hidden(scope, &format!("{owner}.shape[{axis}]"), low, high);
        // Names need not be distinct.
        let by_name = (!name.is_empty()).then(|| labelled(name));
        let symbol = (by_name.filter(|symbol| !self.origins.contains_key(symbol)))
            .unwrap_or_else(|| labelled(&format!("{name}%{}", id.index())));
        self.origins.insert(symbol, id);
        symbol
    }

    /// A symbol named after the op: `nonzero_0`.
    fn invent(&mut self, id: ValueId, node: Node<'_>, dim: Dim) -> Dim {
        let stem = node.op().map_or("dim", |op| op.def().name()).to_lowercase();
        let lists = [&self.invented_names, &self.input_names, &self.declared_names];
        let mut names = (self.shown.len()..).map(|number| format!("{stem}_{number}"));
        let name = names.find(|name| lists.iter().all(|list| !list.contains(name.as_str())));
        let (name, (low, high)) = (name.unwrap_or(stem), dim.as_size().bounds());
        let hidden = Dim::hidden(self.scope(Cause::Data), &name, low, high);
        let shown = Dim::bounded_symbol(&name, low, high);
        self.invented_names.extend(shown.symbol_name());
        self.shown.insert(hidden, shown);
        self.origins.insert(hidden, id);
        hidden
    }

    /// Whether any dim depends on data.
    pub fn has_invented(&self) -> bool {
        !self.shown.is_empty()
    }

    /// For a symbol that is named after an op, one that is named after its place: `y.shape[0]`.
    pub fn by_place(&self, symbol: Dim, values: &[Slot]) -> Option<Dim> {
        let id = self.origins.get(&symbol).filter(|_| self.shown.contains_key(&symbol))?;
        let slot = values.get(id.index())?;
        let axis = slot.value.ty().shape().dims()?.iter().position(|&dim| dim == symbol)?;
        let name = slot.name.as_deref().map_or_else(|| format!("%{}", id.index()), str::to_owned);
        let (low, high) = symbol.bounds();
        Some(Dim::hidden(self.scope(Cause::Data), &format!("{name}.shape[{axis}]"), low, high))
    }

    /// A dim as callers see it.
    pub fn show(&self, dim: Dim) -> Dim {
        let dim = dim.erase_hidden(self.scope(Cause::Lost)).erase_hidden(self.scope(Cause::Given));
        if !dim.mentions_scope(self.scope(Cause::Data)) {
            return dim;
        }
        dim.substitute(&mut |symbol| self.shown.get(&symbol).copied()).unwrap_or(self.erase(dim))
    }

    /// A dim without this graph's hidden symbols.
    pub fn erase(&self, dim: Dim) -> Dim {
        let causes = [Cause::Lost, Cause::Data, Cause::Given];
        causes.into_iter().fold(dim, |dim, cause| dim.erase_hidden(self.scope(cause)))
    }

    /// Whether a condition speaks only of the graphs around this one, and not of a loop's trips.
    pub fn is_about_outside(&self, condition: Condition) -> bool {
        !(self.first_scope..self.first_scope + 4).any(|scope| condition.mentions_scope(scope))
    }

    /// The first value that had one of the dim's hidden symbols.
    pub fn origin(&self, dim: Dim) -> Option<ValueId> {
        symbols_in(dim).iter().filter_map(|symbol| self.origins.get(symbol).copied()).min()
    }

    /// Whether the dim is a `?` that this value was the first to have.
    pub fn is_lost_in(&self, id: ValueId, dim: Dim) -> bool {
        dim.mentions_scope(self.scope(Cause::Lost)) && self.origins.get(&dim) == Some(&id)
    }

    /// Whether the inputs' shapes settle the dim.
    pub fn is_exact(&self, dim: Dim) -> bool {
        let is_invented = |name: String| self.invented_names.contains(&name);
        !dim.is_anonymous()
            && !dim.mentions_scope(self.scope(Cause::Lost))
            && !dim.mentions_scope(self.scope(Cause::Data))
            && !symbols_in(dim).iter().any(|symbol| symbol.symbol_name().is_some_and(is_invented))
    }

    /// Whether a condition speaks of the inputs' dims alone.
    pub fn is_about_inputs(&self, condition: Condition) -> bool {
        let mut only_inputs = true;
        condition.visit_symbols(&mut |symbol| {
            only_inputs &= match symbol.symbol_name() {
                Some(name) => self.input_names.contains(&name),
                None => symbol.mentions_scope(self.scope(Cause::Given)),
            };
        });
        only_inputs
    }
}

pub(super) fn symbols_in(dim: Dim) -> Vec<Dim> {
    let mut symbols = Vec::new();
    dim.visit_symbols(&mut |symbol| symbols.push(symbol));
    symbols
}

fn names_in(value: &Value) -> Vec<String> {
    let elements = if value.is_constant() { None } else { value.elements() };
    let symbols =
        value.ty().sizes().into_iter().chain(elements.unwrap_or_default()).flat_map(symbols_in);
    symbols.filter_map(Dim::symbol_name).collect()
}

#[inline]
fn replace_anonymous(value: Value, mut symbol: impl FnMut(usize, Dim) -> Dim) -> Value {
    let ty = value.ty();
    if let Some(container) = ty.container() {
        // A `?` in the type of the members is no one size, so only their number gets a symbol.
        if container.kind != ValueKind::Sequence || !container.len.is_anonymous() {
            return value;
        }
        return TensorType::sequence(container.item.clone(), symbol(0, container.len)).into();
    }
    let Some(dims) = ty.shape().dims().filter(|dims| dims.iter().any(|dim| dim.is_anonymous()))
    else {
        return value;
    };
    let replace =
        |(axis, &dim): (usize, &Dim)| if dim.is_anonymous() { symbol(axis, dim) } else { dim };
    let shape = crate::Shape::new(dims.iter().enumerate().map(replace));
    let ty = TensorType::new(ty.dtype(), shape).with_layout(ty.layout());
    value.retyped(ty)
}
