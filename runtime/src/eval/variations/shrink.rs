//! Making failing arguments smaller. They are changed as JSON, so what is found can be written.

use serde_json::{Value as Json, json};

use crate::{
    Shape, TensorType,
    eval::{Request, tensor, written},
};

const MAX_ATTEMPTS: usize = 1000;
/// Longer lists of elements are changed only as a whole.
const MAX_CHANGED_SINGLY: usize = 32;

/// Offers ever smaller requests, each made from the last that `still_fails`.
pub fn shrink(request: &Request, still_fails: &mut dyn FnMut(&Request) -> bool) {
    let (mut best, mut attempts) = (written::request(request), 0..MAX_ATTEMPTS);
    loop {
        let all = smaller_arguments(&best["given"]).into_iter().map(
            |given| json!({"version": best["version"], "outputs": best["outputs"], "given": given}),
        );
        let found = all.zip(&mut attempts).find(|(smaller, _)| {
            Request::new(request.op.def(), smaller).is_ok_and(|smaller| still_fails(&smaller))
        });
        let Some((smaller, _)) = found else { return };
        best = smaller;
    }
}

fn smaller_arguments(given: &Json) -> Vec<Json> {
    let (mut all, mut sizes) = (Vec::new(), Vec::new());
    let Some(entries) = given.as_object() else { return all };
    for name in entries.keys() {
        let mut fewer = entries.clone();
        fewer.remove(name);
        all.push(fewer.into());
    }
    // The same change to every tensor tends to keep them in agreement.
    reshaped(given, &mut |shape| {
        sizes.extend_from_slice(shape);
        shape.to_vec()
    });
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes.dedup();
    all.push(reshaped(given, &mut |shape| shape.iter().skip(1).copied().collect()));
    for (old, new) in sizes.iter().flat_map(|&old| smaller_sizes(old).map(move |new| (old, new))) {
        let change = |&size: &usize| if size == old { new } else { size };
        all.push(reshaped(given, &mut |shape| shape.iter().map(change).collect()));
    }
    for (name, value) in entries {
        all.extend(smaller(value).into_iter().map(|value| {
            let mut changed = given.clone();
            changed[name] = value;
            changed
        }));
    }
    all.retain(|changed| changed != given);
    all
}

/// No size becomes 0, since an empty tensor tends to fail for reasons of its own.
fn smaller_sizes(size: usize) -> impl Iterator<Item = usize> {
    let mut sizes = vec![1, size / 2, size.saturating_sub(1)];
    sizes.dedup();
    sizes.into_iter().filter(move |new| (1..size).contains(new))
}

fn static_type(json: &Json) -> Option<(TensorType, Vec<usize>)> {
    let ty: TensorType = json.get("type").unwrap_or(json).as_str()?.parse().ok()?;
    let shape = ty.shape().to_static()?;
    Some((ty, shape))
}

/// With another shape for each tensor, which keeps as many of its elements as fit.
fn reshaped(json: &Json, change: &mut dyn FnMut(&[usize]) -> Vec<usize>) -> Json {
    let Some((ty, shape)) = static_type(json) else {
        return match json {
            Json::Array(items) => items.iter().map(|item| reshaped(item, change)).collect(),
            Json::Object(entries) => {
                entries.iter().map(|(name, item)| (name, reshaped(item, change))).collect()
            }
            other => other.clone(),
        };
    };
    let shape = change(&shape);
    let new = TensorType::new(ty.dtype(), Shape::from(shape.as_slice())).with_layout(ty.layout());
    let count = shape.iter().fold(1, |count: usize, &size| count.saturating_mul(size));
    match json["data"].as_array() {
        Some(data) => json!({"type": new.to_string(), "data": data[..count.min(data.len())]}),
        None => new.to_string().into(),
    }
}

/// Simpler values for one input or attribute.
fn smaller(json: &Json) -> Vec<Json> {
    if let Some((_, shape)) = static_type(json) {
        return smaller_tensors(json, &shape);
    }
    let Some(items) = json.as_array() else { return simpler_numbers(json) };
    let shorter = (0..items.len()).map(|at| [&items[..at], &items[at + 1..]].concat().into());
    shorter.chain(with_one_changed(items, smaller)).collect()
}

fn smaller_tensors(json: &Json, shape: &[usize]) -> Vec<Json> {
    let mut all = Vec::new();
    for axis in 0..shape.len() {
        for middle in [vec![]].into_iter().chain(smaller_sizes(shape[axis]).map(|new| vec![new])) {
            all.push(reshaped(json, &mut |_| {
                [&shape[..axis], &middle, &shape[axis + 1..]].concat()
            }));
        }
    }
    let data = json["data"].as_array().map_or(&[][..], Vec::as_slice);
    let mut simpler = Vec::new();
    if data.iter().any(|element| tensor::float(element).is_some_and(|x| x != 0.0)) {
        simpler.push(json!(vec![0; data.len()]));
    }
    if data.len() <= MAX_CHANGED_SINGLY {
        simpler.extend(with_one_changed(data, simpler_numbers));
    }
    all.extend(simpler.into_iter().map(|data| json!({"type": json["type"], "data": data})));
    all
}

fn with_one_changed(items: &[Json], change: fn(&Json) -> Vec<Json>) -> impl Iterator<Item = Json> {
    (0..items.len()).flat_map(move |at| {
        let with = move |new| [&items[..at], &[new], &items[at + 1..]].concat().into();
        change(&items[at]).into_iter().map(with)
    })
}

fn simpler_numbers(json: &Json) -> Vec<Json> {
    let Some(old) = tensor::float(json) else { return Vec::new() };
    let whole = if old.abs() < 1e3 { old as i64 } else { 1000 * old.signum() as i64 };
    let mut all = vec![0, 1, -1, whole / 2, whole - whole.signum()];
    all.dedup();
    all.retain(|&new| old.is_nan() || (new as f64).abs() < old.abs());
    all.into_iter().map(Json::from).collect()
}
