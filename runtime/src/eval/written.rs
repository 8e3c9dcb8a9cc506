//! A request as JSON, and as an example that can be pasted into a spec.

use serde_json::{Map, Value as Json, json};

use super::{Request, attr, tensor};
use crate::Value;

/// What [`Request::new`] reads. Attributes that have their defaults are left out.
pub(super) fn request(Request { op, inputs }: &Request) -> Json {
    let mut given = Map::new();
    for def in op.signature().attrs().iter().filter(|def| def.is_present()) {
        let value =
            op.attribute(def.name()).filter(|&attr| def.default_value().as_ref() != Some(attr));
        given.extend(value.and_then(attr::write).map(|json| (def.name().to_owned(), json)));
    }
    for (def, group) in op.signature().inputs().iter().zip(inputs.groups()) {
        let json = match group {
            [] => continue,
            [only] if !def.is_variadic() => value(only),
            members => members.iter().map(value).collect(),
        };
        given.insert(def.name().to_owned(), json);
    }
    json!({"version": op.version(), "outputs": op.output_count(), "given": given})
}

fn value(value: &Value) -> Json {
    tensor::write(value).unwrap_or_else(|_| value.ty().to_string().into())
}

/// An item of `examples` that expects the types of `outputs`.
pub(super) fn example(arguments: &Request, outputs: &[Value]) -> String {
    let (op, json) = (&arguments.op, request(arguments));
    let signature = op.signature();
    let inputs = signature.inputs().iter().map(|def| def.name());
    let mut names: Vec<_> = inputs.collect();
    for def in signature.attrs() {
        names.extend((!names.contains(&def.name())).then_some(def.name()));
    }
    let entries = names.iter().filter_map(|&name| Some((name, json["given"].get(name)?)));
    let mut lines = vec![format!("given: {}", flow_map(entries))];
    let is_latest = op.def().versions().last().is_some_and(|last| last.since() == op.version());
    lines.extend((!is_latest).then(|| format!("version: {}", op.version())));
    let (least, most) = signature.output_range();
    lines.extend(op.output_count().filter(|_| least != most).map(|n| format!("outputs: {n}")));
    let types = outputs.iter().map(|output| output.ty().to_string());
    lines.push(format!("expect: {}", flow(&types.collect())));
    format!("  - {}", lines.join("\n    "))
}

/// YAML on one line.
pub(super) fn flow(json: &Json) -> String {
    match json {
        Json::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", ")),
        Json::Object(entries) => {
            let (first, rest): (Vec<_>, _) = entries.iter().partition(|(key, _)| *key == "type");
            flow_map(first.into_iter().chain(rest).map(|(key, value)| (key.as_str(), value)))
        }
        other => other.to_string(),
    }
}

fn flow_map<'a>(entries: impl Iterator<Item = (&'a str, &'a Json)>) -> String {
    let entries: Vec<_> = entries.map(|(key, value)| format!("{key}: {}", flow(value))).collect();
    format!("{{{}}}", entries.join(", "))
}
