//! Whether one input's patterns take all the shapes that another's do.

use opspec_compiler::typed::DimPattern;

use super::side::Side;

/// An item of a pattern, with no name in it.
#[derive(PartialEq)]
pub(super) enum Item {
    Any,
    Size(i64),
    /// Equal to the dim at this [place](places).
    Same(String),
    Rest,
    SameRest(String),
}

/// Each place at which a name stands, in words that do not depend on the name.
pub(super) fn places<'a>(
    side: &'a Side<'_>,
    name: usize,
) -> impl Iterator<Item = (usize, String)> + 'a {
    let inputs = side.model.inputs.iter().zip(&side.checked.patterns).enumerate();
    inputs.filter(|(_, (input, _))| input.present).flat_map(move |(index, (input, pattern))| {
        let within = pattern.shapes.iter().flat_map(move |dims| {
            let named = (0..dims.len()).filter(move |&at| named(dims[at]) == Some(name));
            named.map(move |at| place(&input.name, dims, at))
        });
        within.map(move |place| (index, place))
    })
}

fn named(dim: DimPattern) -> Option<usize> {
    match dim {
        DimPattern::Name(name) | DimPattern::Rest(Some(name)) => Some(name),
        _ => None,
    }
}

fn place(input: &str, dims: &[DimPattern], at: usize) -> String {
    let after = dims.len() - at - 1;
    match dims.iter().position(|dim| matches!(dim, DimPattern::Rest(_))) {
        Some(rest) if rest == at => format!("{input}[{at}..-{after}]"),
        Some(rest) if rest < at => format!("{input}[-{}]", after + 1),
        _ => format!("{input}[{at}]"),
    }
}

/// The alternatives of the input at this index.
pub(super) fn of(side: &Side<'_>, index: usize) -> Vec<Vec<Item>> {
    let input = &side.model.inputs[index];
    let item = |dims: &[DimPattern], at: usize| {
        let own = place(&input.name, dims, at);
        // A name holds a dim to the places before this one, and to the other members of a list.
        let tie = named(dims[at]).and_then(|name| {
            let others = places(side, name).take_while(|(other, _)| *other < index);
            let before = (0..at).filter(|&other| named(dims[other]) == Some(name));
            let all =
                others.map(|(_, place)| place).chain(before.map(|at| place(&input.name, dims, at)));
            let all: Vec<_> = all.chain(input.variadic.then_some(own)).collect();
            (!all.is_empty()).then(|| all.join(" "))
        });
        match dims[at] {
            DimPattern::Size(size) => Item::Size(size),
            DimPattern::Rest(_) => tie.map_or(Item::Rest, Item::SameRest),
            _ => tie.map_or(Item::Any, Item::Same),
        }
    };
    match side.checked.patterns[index].shapes.as_slice() {
        [] => vec![vec![Item::Rest]],
        all => all.iter().map(|dims| (0..dims.len()).map(|at| item(dims, at)).collect()).collect(),
    }
}

pub(super) fn covers(wide: &[Vec<Item>], narrow: &[Vec<Item>]) -> bool {
    narrow.iter().all(|narrow| wide.iter().any(|wide| covers_one(wide, narrow)))
}

fn covers_one(wide: &[Item], narrow: &[Item]) -> bool {
    let is_list = |item: &Item| matches!(item, Item::Rest | Item::SameRest(_));
    let each = |wide: &[Item], narrow: &[Item]| {
        let covers = |(a, b): (&Item, &Item)| a == b || (*a == Item::Any && !is_list(b));
        wide.len() == narrow.len() && wide.iter().zip(narrow).all(covers)
    };
    let Some(rest) = wide.iter().position(|item| *item == Item::Rest) else {
        return each(wide, narrow);
    };
    let (head, tail) = (&wide[..rest], &wide[rest + 1..]);
    narrow.len() >= head.len() + tail.len()
        && each(head, &narrow[..rest])
        && each(tail, &narrow[narrow.len() - tail.len()..])
}
