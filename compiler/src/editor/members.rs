//! What may follow a dot: the ops of a dialect, the fields of a tensor, and methods.

use super::analysis::Analysis;
use super::project::{Project, is_in_word};
use super::scope::built_in;
use super::symbol::{Class, Symbol};
use crate::diagnostic::Diagnostics;
use crate::reference;
use crate::source::Text;
use crate::typed::{BUILTINS, FORMULA_BUILTINS, Field, Ty};

/// The members of what `before` ends with. If its type is not known, they are those of every type.
pub(super) fn of(before: &str, scope: &[Symbol], is_formula: bool) -> Vec<Symbol> {
    if last_word(before).1 == "outputs" {
        return vec![
            Symbol::new("len", Class::Method)
                .detail("outputs.len() -> int")
                .doc("How many outputs are asked for."),
        ];
    }
    let ty = type_of(before, scope);
    let mut members = Vec::new();
    if let None | Some(Ty::Tensor(_)) = ty {
        members.extend(Field::ALL.iter().map(|&field| {
            let ty = field_type(field, ty.as_ref());
            Symbol::new(field.text(), Class::Field).typed(ty.as_ref()).doc(describe(field))
        }));
    }
    if is_formula && matches!(ty, None | Some(Ty::Tensor(_))) {
        let get =
            Symbol::new("get", Class::Method).detail("tensor.get(int, ..) -> (optional element)");
        members.push(get.doc("The element at a position, which is absent out of range."));
    }
    // A signature starts with the type of its receiver.
    let receiver = match ty {
        None | Some(Ty::Any) => "",
        Some(Ty::List(_)) => "[",
        Some(Ty::Optional(_)) => "(optional",
        Some(Ty::Tensor(_)) => "tensor.",
        Some(Ty::Graph) => "graph.",
        Some(_) => return members,
    };
    let more = if is_formula { FORMULA_BUILTINS } else { &[] };
    let methods = more.iter().chain(BUILTINS).filter(|builtin| builtin.is_method()).map(built_in);
    members.extend(methods.filter(|method| method.detail.starts_with(receiver)));
    members
}

/// The ops of the dialect whose name `before` ends with, if it does. Only `word` is described in full.
pub(super) fn ops(
    before: &str,
    word: &str,
    project: &Project<'_>,
    analysis: &Analysis<'_>,
) -> Option<Vec<Symbol>> {
    let name = last_word(before).1;
    let catalog = analysis.catalog();
    let listed = project.op_names(name);
    let span = analysis.dialect()?.name.span;
    let is_loaded =
        catalog.is_own(name) || (listed.is_none() && catalog.names().any(|known| known == name));
    let dialect = is_loaded
        .then(|| catalog.dialect(&Text::new(name.to_owned(), span), &mut Diagnostics::default()))
        .flatten();
    let described = dialect.into_iter().flat_map(|dialect| {
        dialect.ops.iter().map(move |op| {
            let doc = if *op.name == word {
                reference::op_card(dialect, op)
            } else {
                reference::rustdoc(&op.summary)
            };
            // The specs of a built-in dialect are in no file that an editor could open.
            let symbol = if catalog.is_own(name) {
                Symbol::declared(&op.name, Class::Function)
            } else {
                Symbol::new(&op.name, Class::Function)
            };
            symbol.detail(format!("{name}.{}", op.name)).doc(doc)
        })
    });
    let others = listed
        .into_iter()
        .flatten()
        .map(|op| Symbol::new(op, Class::Function).detail(format!("{name}.{op}")));
    Some(described.chain(others).collect::<Vec<_>>()).filter(|ops| !ops.is_empty())
}

/// The word that a text ends with, after the rest.
fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(is_in_word).len())
}

/// The text before a dot that it ends with. Two dots are a range or a splice.
pub(super) fn receiver(text: &str) -> Option<&str> {
    text.strip_suffix('.').filter(|before| !before.ends_with('.'))
}

/// The type of a name, or of a field of one.
fn type_of(before: &str, scope: &[Symbol]) -> Option<Ty> {
    let (rest, word) = last_word(before);
    match receiver(rest) {
        Some(_) => field_type(*Field::ALL.iter().find(|field| field.text() == word)?, None),
        None => {
            scope.iter().find(|symbol| symbol.name == word && !symbol.is_callable())?.ty.clone()
        }
    }
}

fn field_type(field: Field, tensor: Option<&Ty>) -> Option<Ty> {
    let element =
        if let Some(Ty::Tensor(element)) = tensor { Some(Ty::clone(element)) } else { None };
    Some(match field {
        Field::Shape => Ty::Int.list(),
        Field::Rank | Field::Size => Ty::Int,
        Field::DType => Ty::DType,
        Field::Value => element?,
        Field::Values => element.unwrap_or(Ty::Any).list(),
    })
}

fn describe(field: Field) -> &'static str {
    match field {
        Field::Shape => "The size of each axis.",
        Field::Rank => "The number of axes.",
        Field::Size => "The number of elements.",
        Field::DType => "The element type.",
        Field::Value => "The one element.",
        Field::Values => "All the elements, in row-major order.",
    }
}
