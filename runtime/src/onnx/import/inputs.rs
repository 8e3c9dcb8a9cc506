//! The types of the main graph's inputs.

use std::collections::{HashMap, HashSet};

use super::options::ImportOptions;
use crate::{
    Dim, Error, ErrorKind, Result, Shape, TensorType, Value,
    onnx::{Model, types},
};

#[derive(Default)]
pub(in crate::onnx) struct Inputs<'m> {
    /// The inputs of the graph.
    pub types: Vec<(&'m str, TensorType)>,
    /// Those whose types differ from the declared ones.
    pub retyped: HashMap<String, TensorType>,
    /// Whether the sizes that the model declares elsewhere may be false for these inputs.
    pub outdate_declared: bool,
    /// The inputs of the model that are left to their defaults, with the types that they declare.
    pub defaulted: Vec<(&'m str, TensorType)>,
}

pub(super) fn plan<'m>(
    model: &'m Model,
    options: &ImportOptions,
    initializers: &[(String, Value)],
) -> Result<Inputs<'m>> {
    let listed = &model.graph().input;
    let has_default: HashSet<_> = initializers.iter().map(|(name, _)| &**name).collect();
    let (mut given, mut replaced) = (HashMap::new(), HashMap::new());
    for (name, ty) in &options.inputs {
        let Some(input) = listed.iter().find(|input| input.name == *name) else {
            let names =
                listed.iter().map(|input| &*input.name).filter(|name| !has_default.contains(name));
            return Err(Error::invalid(format!(
                "the model has no input {name:?}; it has {:?}",
                names.collect::<Vec<_>>()
            )));
        };
        let declared = types::declared(input)?;
        let Some(ty) = overlay(ty, &declared, &mut replaced) else {
            return Err(Error::new(
                ErrorKind::Type,
                format!("input {name:?} is {declared}, so it cannot be {ty}"),
            ));
        };
        if given.insert(&**name, ty).is_some() {
            return Err(Error::invalid(format!("input {name:?} is given twice")));
        }
    }

    let mut inputs = Inputs::default();
    for input in listed {
        let (name, declared) = (&*input.name, types::declared(input)?);
        if has_default.contains(name) && !given.contains_key(name) {
            if model.lists_initializers() {
                continue;
            } else if !options.for_folding {
                inputs.defaulted.push((name, declared));
                continue;
            }
        }
        let ty = given.get(name).unwrap_or(&declared);
        let ty = ty.clone().with_layout(None).map_sizes(&mut |dim| {
            *replaced.get(&dim).filter(|_| is_kept(dim, name, options)).unwrap_or(&dim)
        });
        if ty != declared {
            let [old, new] = [&declared, &ty].map(|ty| ty.shape().dims().unwrap_or_default());
            inputs.outdate_declared |= old.iter().zip(new).any(|(old, new)| {
                old != new && (old.as_static().is_some() || replaced.contains_key(new))
            });
            inputs.retyped.insert(name.to_owned(), ty.clone());
        }
        inputs.types.push((name, ty));
    }
    Ok(inputs)
}

/// Whether a dim of this input comes from the model, and is not one that the options wrote.
fn is_kept(dim: Dim, input: &str, options: &ImportOptions) -> bool {
    let given = options.inputs.iter().find(|(name, _)| name == input);
    given.is_none_or(|(_, ty)| !ty.sizes().contains(&dim))
}

/// The given type, with the declared one in its gaps; nothing if their element types or ranks
/// differ. Records what takes the place of each declared symbol.
fn overlay(
    given: &TensorType,
    declared: &TensorType,
    replaced: &mut HashMap<Dim, Dim>,
) -> Option<TensorType> {
    if given.item().or(declared.item()).is_some() {
        let chosen = if given.kind().is_some() { given } else { declared };
        return declared.admits(given).then(|| chosen.clone().or_dtype(declared.leaf_dtype()));
    }
    if given.dtype().zip(declared.dtype()).is_some_and(|(given, declared)| given != declared) {
        return None;
    }
    let mut lay = |(&new, &old): (&Dim, &Dim)| {
        if new == Dim::unknown() {
            return old;
        }
        let Some(symbol) = old.symbol_name() else { return new };
        let (low, high) = new.bounds();
        let new = if new.is_anonymous() { Dim::bounded_symbol(&symbol, low, high) } else { new };
        replaced.entry(old).or_insert(new);
        new
    };
    let shape = match (given.shape().dims(), declared.shape().dims()) {
        (None, _) => declared.shape().clone(),
        (_, None) => given.shape().clone(),
        (Some(new), Some(old)) if new.len() == old.len() => {
            Shape::new(new.iter().zip(old).map(&mut lay))
        }
        _ => return None,
    };
    Some(TensorType::new(given.dtype().or(declared.dtype()), shape))
}
