//! Comparing the inputs, attributes and outputs of two versions.

use opspec_compiler::{
    model::{Attr, Input, Literal, Output},
    typed::Element,
};

use super::{
    changes::Changes,
    patterns,
    side::{Side, succeeds},
};

pub(super) fn compare(old: &Side<'_>, new: &Side<'_>, changes: &mut Changes) {
    for (index, was) in old.inputs() {
        match new.input(&was.name) {
            Some(is) => input((old, index), (new, is.0), changes),
            None => changes.breaking(format!("the input `{}` is removed or renamed", was.name)),
        }
    }
    for (_, is) in new.inputs().filter(|(_, is)| old.input(&is.name).is_none()) {
        let is_required = !is.optional && new.stand_in(is).is_none();
        added("input", &is.name, is_required, changes);
    }
    ties(old, new, changes);
    for was in old.attrs() {
        match new.attrs().find(|is| succeeds(is, was)) {
            Some(is) => attr((old, was), (new, is), changes),
            None => changes.breaking(format!("the attribute `{}` is removed or renamed", was.name)),
        }
    }
    for is in new.attrs().filter(|is| !old.attrs().any(|was| succeeds(is, was))) {
        added("attribute", &is.name, is_required(new, is), changes);
    }
    outputs(old, new, changes);
    let traits = new.model.all_traits();
    for lost in old.model.traits.iter().filter(|name| !traits.contains(name.as_str())) {
        changes.breaking(format!("the trait `{lost}` is removed"));
    }
}

fn added(what: &str, name: &str, is_required: bool, changes: &mut Changes) {
    match is_required {
        true => changes.breaking(format!("the {what} `{name}` is new, and required")),
        false => changes.harmless(format!("the optional {what} `{name}` is new")),
    }
}

fn input((old, from): (&Side<'_>, usize), (new, to): (&Side<'_>, usize), changes: &mut Changes) {
    let (was, is) = (&old.model.inputs[from], &new.model.inputs[to]);
    let subject = &format!("the input `{}`", was.name);
    if from != to {
        changes.breaking(format!("{subject} moves from place {} to {}", from + 1, to + 1));
    }
    changes.flag(subject, "optional", (was.optional, is.optional), false);
    changes.flag(subject, "variadic", (was.variadic, is.variadic), is.variadic);
    changes.flag(subject, "mixed", (was.mixed, is.mixed), false);
    changes.flag(subject, "const", (was.constant, is.constant), true);
    changes.flag(subject, "shape_only", (was.shape_only, is.shape_only), false);
    if let Some(attr) = old.stand_in(was)
        && !new.stand_in(is).is_some_and(|other| succeeds(other, attr))
    {
        changes.breaking(format!("`{}` no longer stands in for {subject}", attr.name));
    }
    let [before, after] = [was, is]
        .map(|input| input.default.as_ref().map_or("none".into(), |(value, _)| show(value)));
    if was.optional && is.optional && before != after {
        changes.breaking(format!("{subject} changes its default from {before} to {after}"));
    }
    match (&was.values[..], &is.values[..]) {
        ([], []) => {}
        ([], _) => changes.breaking(format!("{subject} no longer takes any text")),
        (_, []) => changes.harmless(format!("{subject} takes any text")),
        (before, after) => changes.set(subject, before, after),
    }
    changes.set(subject, &old.domain(from), &new.domain(to));
    let (before, after) = (patterns::of(old, from), patterns::of(new, to));
    let change = format!("from `{}` to `{}`", was.type_text(), is.type_text());
    let (had, has) = (was.kinds().bits(), is.kinds().bits());
    if had & !has != 0 {
        changes.breaking(format!("{subject} takes fewer kinds of value: {change}"));
    } else if !patterns::covers(&after, &before) {
        changes.breaking(format!("{subject} may take fewer shapes: {change}"));
    } else if !patterns::covers(&before, &after) {
        changes.harmless(format!("{subject} takes more shapes: {change}"));
    } else if had != has {
        changes.harmless(format!("{subject} takes more kinds of value: {change}"));
    }
}

/// Reports inputs that could differ in element type, and no longer can.
fn ties(old: &Side<'_>, new: &Side<'_>, changes: &mut Changes) {
    let shared = |side: &Side<'_>, [a, b]: [&Input; 2]| {
        let [(a, _), (b, _)] = [side.input(&a.name)?, side.input(&b.name)?];
        let [first, second] = [a, b].map(|index| side.checked.patterns[index].element);
        let is_fixed = side.domain(a).len() == 1 && side.domain(a) == side.domain(b);
        Some(is_fixed || matches!(first, Element::Variable(_)) && first == second)
    };
    for (index, second) in old.inputs() {
        let is_new = |&(_, first): &(_, &Input)| {
            (shared(old, [first, second]), shared(new, [first, second]))
                == (Some(false), Some(true))
        };
        if let Some((_, first)) = old.inputs().take_while(|other| other.0 < index).find(is_new) {
            let (first, second) = (&first.name, &second.name);
            changes.breaking(format!("`{first}` and `{second}` must now have one element type"));
        }
    }
}

fn is_required(side: &Side<'_>, attr: &Attr) -> bool {
    let stands_in = side.inputs().any(|(_, input)| side.stand_in(input) == Some(attr));
    attr.default.is_none() && !attr.optional && !stands_in
}

fn attr((old, was): (&Side<'_>, &Attr), (new, is): (&Side<'_>, &Attr), changes: &mut Changes) {
    let subject = &format!("the attribute `{}`", was.name);
    if was.name != is.name {
        changes.harmless(format!("{subject} is now `{}`, with its old name as an alias", is.name));
    }
    let aliases = was.naming.aliases.iter();
    for alias in aliases.filter(|&alias| is.name != *alias && !is.naming.aliases.contains(alias)) {
        changes.breaking(format!("{subject} loses its alias `{alias}`"));
    }
    if was.ty != is.ty {
        let (before, after) = (was.ty.name(), is.ty.name());
        return changes.breaking(format!("{subject} changes its type from {before} to {after}"));
    }
    let [before, after] = [was, is].map(|attr| attr.default.as_ref().map_or("none".into(), show));
    match (is_required(old, was), is_required(new, is)) {
        (false, true) => changes.breaking(format!("{subject} is now required")),
        (true, false) => changes.harmless(format!("{subject} is no longer required")),
        _ if before == after => {}
        _ => changes.breaking(format!("{subject} changes its default from {before} to {after}")),
    }
    changes.set(
        subject,
        &Vec::from_iter(was.allowed_values()),
        &Vec::from_iter(is.allowed_values()),
    );
    // The inputs whose element type it sets.
    let bound = |side: &Side<'_>, variable| -> Vec<_> {
        let has_it = |&(at, _): &(usize, _)| {
            side.checked.patterns[at].element == Element::Variable(variable)
        };
        let inputs = side.inputs().filter(has_it).map(|(_, input)| input.name.to_string());
        inputs.filter(|name| old.input(name).is_some()).collect()
    };
    match (old.bound_by(was), new.bound_by(is)) {
        (None, None) => {}
        (Some(from), Some(to)) if bound(old, from) == bound(new, to) => {
            changes.set(subject, &old.model.types[from].domain, &new.model.types[to].domain);
        }
        _ => changes.breaking(format!("{subject} sets other element types than it did")),
    }
}

fn show(literal: &Literal) -> String {
    match literal {
        Literal::Int(int) => int.to_string(),
        Literal::Float(float) => format!("{float:?}"),
        Literal::Bool(flag) => flag.to_string(),
        Literal::String(text) => format!("{text:?}"),
        Literal::DType(dtype) => dtype.to_string(),
        Literal::Unread => "a tensor".into(),
        Literal::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(show)).join(", ")),
    }
}

fn outputs<'a>(old: &Side<'a>, new: &Side<'a>, changes: &mut Changes) {
    let [before, after] = [old, new].map(|side| -> Vec<&Output> {
        side.model.outputs.iter().filter(|output| output.present).collect()
    });
    for (from, was) in before.iter().enumerate() {
        let subject = &format!("the output `{}`", was.name);
        let Some(to) = after.iter().position(|is| is.name == was.name) else {
            changes.breaking(format!("{subject} is removed or renamed"));
            continue;
        };
        let is = after[to];
        if from != to {
            changes.breaking(format!("{subject} moves from place {} to {}", from + 1, to + 1));
        }
        // Either way, a caller who names no number of outputs gets another.
        changes.flag(subject, "optional", (was.optional, is.optional), is.optional);
        changes.flag(subject, "variadic", (was.variadic, is.variadic), is.variadic);
        let layout =
            |side: &Side<'a>, output: &Output| Some(&side.model.inputs[output.layout_of?].name);
        if layout(old, was) != layout(new, is) {
            changes.breaking(format!("{subject} changes its `layout_of`"));
        }
    }
    // If none is required, a caller gets all of them.
    let gives_all = before.iter().all(|was| was.optional);
    for is in after.iter().filter(|is| before.iter().all(|was| was.name != is.name)) {
        added("output", &is.name, gives_all || !is.optional, changes);
    }
}
