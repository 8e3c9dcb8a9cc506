//! Reads the values of defaults and examples.

use super::shape;
use crate::diagnostic::Diagnostics;
use crate::model::{Attr, AttrType, DType, EnumValue, Input, Literal};
use crate::source::{Node, Text, Yaml};

/// Reads a value for `attr`, or reports why it is none.
pub(super) fn attr_value(
    node: &Node,
    attr: &Attr,
    diagnostics: &mut Diagnostics,
) -> Option<Literal> {
    let allowed = |value: &&EnumValue| value.present;
    let values = attr.values.iter().filter(allowed).map(|value| &value.name).collect();
    typed(node, attr.ty, &Subject { name: &attr.name, ty: attr.ty, values }, diagnostics)
}

/// Reads the default of an input, in the type that it is written in.
pub(super) fn input_default(
    node: &Node,
    input: &Input,
    diagnostics: &mut Diagnostics,
) -> Option<(Literal, AttrType)> {
    if input.variadic || input.or_attr.is_some() {
        diagnostics.error(node.span, "an input with `variadic` or `or_attr` cannot have a default");
        return None;
    }
    let items = node.items().unwrap_or(std::slice::from_ref(node));
    let all = |is: fn(&Node) -> bool| items.iter().all(is);
    let [one, list] = match () {
        _ if !input.values.is_empty() => {
            return Some((text_value(node, input, diagnostics)?, AttrType::String));
        }
        _ if all(|item| matches!(item.value, Yaml::Int(_))) => [AttrType::Int, AttrType::Ints],
        _ if all(|item| matches!(item.value, Yaml::Bool(_))) => [AttrType::Bool, AttrType::Bools],
        _ if all(|item| float(item).is_some()) => [AttrType::Float, AttrType::Floats],
        _ if all(|item| matches!(item.value, Yaml::Str(_))) => {
            [AttrType::String, AttrType::Strings]
        }
        _ if node.is_broken() => return None,
        _ => {
            let message = "a default is a number, a bool, text, or a flat list of one of those";
            diagnostics.error(node.span, message);
            return None;
        }
    };
    let ty = if node.items().is_some() { list } else { one };
    let subject = Subject { name: &input.name, ty, values: Vec::new() };
    Some((typed(node, ty, &subject, diagnostics)?, ty))
}

/// Reads one of the `values` of an input.
pub(super) fn text_value(
    node: &Node,
    input: &Input,
    diagnostics: &mut Diagnostics,
) -> Option<Literal> {
    let (ty, values) = (AttrType::Enum, input.values.iter().collect());
    typed(node, ty, &Subject { name: &input.name, ty, values }, diagnostics)
}

/// What a value is for.
struct Subject<'a> {
    name: &'a Text,
    ty: AttrType,
    values: Vec<&'a Text>,
}

fn typed(
    node: &Node,
    ty: AttrType,
    subject: &Subject<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Literal> {
    Some(match (ty, &node.value) {
        (_, Yaml::Invalid) => return None,
        (AttrType::Int, &Yaml::Int(value)) => {
            let Ok(value) = value.try_into() else {
                diagnostics.error(node.span, format!("{value} does not fit in a 64-bit `int`"));
                return None;
            };
            Literal::Int(value)
        }
        (AttrType::Float, _) if let Some(value) = float(node) => Literal::Float(value),
        (AttrType::Bool, &Yaml::Bool(value)) => Literal::Bool(value),
        (AttrType::Bool, &Yaml::Int(value @ (0 | 1))) => Literal::Bool(value == 1),
        (AttrType::String, Yaml::Str(text)) => Literal::String(text.clone()),
        (AttrType::DType, Yaml::Str(_)) => Literal::DType(dtype(&node.text()?, diagnostics)?),
        (AttrType::Enum, _) if let Some(text) = node.text() => {
            if !subject.values.contains(&&text) {
                diagnostics
                    .error(node.span, format!("`{text}` is not a value of `{}`", subject.name))
                    .suggest(&text, subject.values.iter().copied());
                return None;
            }
            Literal::String(text.value)
        }
        (AttrType::Tensor, _) => {
            tensor(node, diagnostics)?;
            Literal::Unread
        }
        (_, Yaml::List(items)) if let Some(ty) = ty.item() => {
            let items: Vec<_> = items.iter().map(|i| typed(i, ty, subject, diagnostics)).collect();
            Literal::List(items.into_iter().collect::<Option<_>>()?)
        }
        _ => {
            let (name, ty, found) = (subject.name, subject.ty.name(), node.describe());
            diagnostics.error(node.span, format!("`{name}` has type `{ty}`, but this is {found}"));
            return None;
        }
    })
}

fn float(node: &Node) -> Option<f64> {
    match &node.value {
        Yaml::Int(value) => Some(*value as f64),
        Yaml::Float(value) => Some(*value),
        Yaml::Str(text) if matches!(text.as_str(), "inf" | "-inf" | "nan") => text.parse().ok(),
        _ => None,
    }
}

fn dtype(name: &Text, diagnostics: &mut Diagnostics) -> Option<DType> {
    let found = DType::parse(name);
    if found.is_none() {
        let error = diagnostics.error(name.span, format!("unknown element type `{name}`"));
        match DType::guess(name) {
            Some(dtype) => error.label(format!("did you mean `{dtype}`?")),
            None => error.suggest(name, DType::ALL.iter().map(|dtype| dtype.name())),
        };
    }
    found
}

/// What the compiler can tell of a tensor in an example.
#[derive(Default)]
pub(super) struct TensorType {
    pub dtype: Option<DType>,
    pub rank: Option<usize>,
    /// The number of elements, if each dim is a number.
    size: Option<usize>,
}

/// Checks a type, a `{type, data}` or a plain value.
pub(super) fn tensor(node: &Node, diagnostics: &mut Diagnostics) -> Option<TensorType> {
    let entries = match &node.value {
        _ if node.is_broken() => return None,
        Yaml::Str(_) if float(node).is_none() => return notation(&node.text()?, diagnostics),
        Yaml::Map(entries) => entries,
        Yaml::Null => return Some(TensorType::default()),
        _ => return plain(node, diagnostics),
    };
    const KEYS: [&str; 2] = ["type", "data"];
    if let Some((key, _)) = entries.iter().find(|(key, _)| !KEYS.contains(&key.as_str())) {
        diagnostics.error(key.span, format!("unknown key `{key}` in a tensor")).suggest(key, KEYS);
        return None;
    }
    let Some(text) = node.text_of("type") else {
        diagnostics.error(node.span, "a tensor needs `type`, such as `\"f32[2,3]\"`");
        return None;
    };
    let ty = notation(&text, diagnostics)?;
    if let (Some(data), Some(size)) = (node.get("data"), ty.size)
        && count(data) != size
    {
        let message = format!("`{text}` has {size} elements, but `data` has {}", count(data));
        diagnostics.error(data.span, message);
        return None;
    }
    Some(ty)
}

/// Whether this is a number, a bool or lists of those.
pub(super) fn is_plain(node: &Node) -> bool {
    match &node.value {
        Yaml::List(items) => items.iter().all(is_plain),
        value => matches!(value, Yaml::Bool(_)) || float(node).is_some(),
    }
}

fn plain(node: &Node, diagnostics: &mut Diagnostics) -> Option<TensorType> {
    if !is_plain(node) {
        diagnostics
            .error(node.span, "expected one tensor, found a list that is not all numbers")
            .help("a tensor is a type, `{type, data}` or a plain value such as `[1, 2]`");
        return None;
    }
    let levels = std::iter::successors(node.items(), |items| items.first()?.items());
    Some(TensorType { rank: Some(levels.count()), ..TensorType::default() })
}

fn count(data: &Node) -> usize {
    data.items().map_or(1, |items| items.iter().map(count).sum())
}

fn notation(text: &Text, diagnostics: &mut Diagnostics) -> Option<TensorType> {
    // The example's test reads the type of a value that holds others.
    if ["seq<", "optional<", "map<"].iter().any(|start| text.trim_start().starts_with(start)) {
        return Some(TensorType::default());
    }
    let brackets = text.find('[').zip(text.rfind(']')).filter(|(open, close)| open < close);
    let Some((open, close)) = brackets else {
        diagnostics
            .error(text.span, format!("expected a type such as `f32[2,3]`, found `{text}`"))
            .help("a scalar is `f32[]`, and a tensor of any rank `f32[*]`");
        return None;
    };
    let [name, inside, after] =
        [0..open, open + 1..close, close + 1..text.len()].map(|bytes| text.slice(bytes).trimmed());
    let dtype = if name.value == "?" { None } else { Some(dtype(&name, diagnostics)?) };
    let layout = after.strip_prefix('@').map(str::trim_start).filter(|tag| !tag.is_empty());
    if !after.is_empty() && !layout.is_some_and(|tag| tag.chars().all(shape::is_in_word)) {
        diagnostics.error(after.span, "only a layout, such as `@NCHW`, may follow the dims");
        return None;
    }
    if inside.value == "*" {
        return Some(TensorType { dtype, rank: None, size: None });
    }
    let dims = shape::dims(&inside, diagnostics)?;
    let size = dims.iter().try_fold(1usize, |size, &dim| size.checked_mul(dim?));
    Some(TensorType { dtype, rank: Some(dims.len()), size })
}
