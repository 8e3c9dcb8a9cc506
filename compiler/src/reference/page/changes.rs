//! What differs between two versions of an op, in sentences.

use super::{Attr, Input, Output, Version, written};
use crate::reference::document::{Line, code, text};

pub(super) fn between(old: &Version<'_>, new: &Version<'_>) -> Vec<Line> {
    let mut changes = Changes(vec![]);
    let became_input =
        |name: &str| kinds(old, name) == (false, true) && kinds(new, name) == (true, false);
    let (moved, attrs): (Vec<_>, Vec<_>) = old.attrs.iter().partition(|a| became_input(a.name));
    moved.iter().for_each(|attr| changes.say(code(attr.name).text(" becomes an input")));
    let inputs = new.inputs.iter().filter(|input| !became_input(input.name));
    changes.members("input", (&old.inputs, inputs), |input| input.name, Changes::input);
    changes.members("attribute", (attrs, &new.attrs), |attr| attr.name, Changes::attr);
    changes.members("output", (&old.outputs, &new.outputs), |output| output.name, Changes::output);
    changes.members(
        "type variable",
        (&old.types, &new.types),
        |variable| variable.name,
        |changes, old, new| {
            changes.choices(new.name, &old.dtypes, &new.dtypes);
        },
    );
    changes.members(
        "rule",
        (&old.lets, &new.lets),
        |binding| binding.name,
        |changes, old, new| {
            changes.rule("The rule ", new.name, Some(old.rule), Some(new.rule));
        },
    );
    for (verb, from, to) in [("No longer requires ", new, old), ("Requires ", old, new)] {
        for constraint in &to.constraints {
            if from.constraints.iter().all(|other| other.check != constraint.check) {
                changes.say(text(verb).then(compact(constraint.check)));
            }
        }
    }
    if old.infer != new.infer {
        let source = if new.infers_in_rust() { "Rust code" } else { "the rules" };
        changes.say(text("The types of the outputs come from ").text(source));
    }
    if old.kernel != new.kernel {
        changes.say(text(match (&old.kernel, &new.kernel) {
            (None, _) => "Gains a kernel",
            (_, None) => "Has no kernel",
            _ => "The kernel changes",
        }));
    }
    changes.0
}

/// Whether a version has an input of this name, and whether it has an attribute.
fn kinds(version: &Version<'_>, name: &str) -> (bool, bool) {
    (version.inputs.iter().any(|i| i.name == name), version.attrs.iter().any(|a| a.name == name))
}

struct Changes(Vec<Line>);

impl Changes {
    fn say(&mut self, sentence: Line) {
        self.0.push(sentence.text("."));
    }

    fn members<'a, T: 'a>(
        &mut self,
        noun: &str,
        (old, new): (impl IntoIterator<Item = &'a T>, impl IntoIterator<Item = &'a T>),
        name: fn(&T) -> &str,
        compare: fn(&mut Self, &T, &T),
    ) {
        let (old, new) = (Vec::from_iter(old), Vec::from_iter(new));
        for (verb, from, to) in [("Adds", &old, &new), ("Removes", &new, &old)] {
            let is_missing = |member: &&&T| from.iter().all(|other| name(other) != name(member));
            let names: Vec<_> = to.iter().filter(is_missing).map(|m| code(name(m))).collect();
            if !names.is_empty() {
                let plural = if names.len() == 1 { "" } else { "s" };
                self.say(text(&format!("{verb} the {noun}{plural} ")).series(names));
            }
        }
        for member in new {
            if let Some(before) = old.iter().find(|other| name(other) == name(member)) {
                compare(self, before, member);
            }
        }
    }

    fn input(&mut self, old: &Input<'_>, new: &Input<'_>) {
        let name = new.name;
        if old.patterns != new.patterns {
            self.rule("The type of ", name, None, Some(&new.patterns.join(" or ")));
        }
        self.flag(name, "optional", old.optional, new.optional);
        self.flag(name, "of mixed element types", old.mixed, new.mixed);
        self.flag(name, "a constant", old.constant, new.constant);
        self.flag(name, "read only for its shape", old.shape_only, new.shape_only);
        self.rule("The attribute that stands in for ", name, old.or_attr, new.or_attr);
        self.choices(name, &old.values, &new.values);
        let [before, after] = [old, new].map(|input| input.default.as_ref().map(written));
        self.rule("The default of ", name, before.as_deref(), after.as_deref());
    }

    fn attr(&mut self, old: &Attr<'_>, new: &Attr<'_>) {
        let name = new.name;
        self.choices(name, &old.values, &new.values);
        let is_required = |attr: &Attr<'_>| !attr.optional && attr.default.is_none();
        self.flag(name, "required", is_required(old), is_required(new));
        let [before, after] = [old, new].map(|attr| attr.default.as_ref().map(written));
        self.rule("The default of ", name, before.as_deref(), after.as_deref());
        self.rule("The type variable set by ", name, old.binds, new.binds);
    }

    fn output(&mut self, old: &Output<'_>, new: &Output<'_>) {
        let name = new.name;
        self.rule("The type of ", name, Some(old.ty), Some(new.ty));
        self.flag(name, "optional", old.optional, new.optional);
        self.flag(name, "variadic", old.variadic, new.variadic);
        let [before, after] = [old, new].map(|output| output.each.as_ref().map(|each| each.rule));
        self.rule("The list that gives the members of ", name, before, after);
        self.rule("The rule for the elements of ", name, old.values, new.values);
        self.rule("The input that gives its layout to ", name, old.layout_of, new.layout_of);
    }

    fn choices(&mut self, name: &str, old: &[&str], new: &[&str]) {
        for (verb, from, to) in [(" may also be ", old, new), (" may no longer be ", new, old)] {
            let only: Vec<_> = to.iter().filter(|choice| !from.contains(choice)).collect();
            let Some((last, rest)) = only.split_last() else { continue };
            let listed =
                rest.iter().enumerate().fold(code(name).text(verb), |line, (at, choice)| {
                    line.code(choice).text(if at + 1 == rest.len() { " or " } else { ", " })
                });
            self.say(listed.code(last));
        }
    }

    fn flag(&mut self, name: &str, quality: &str, old: bool, new: bool) {
        if old != new {
            self.say(
                code(name).text(if new { " is now " } else { " is no longer " }).text(quality),
            );
        }
    }

    fn rule(&mut self, subject: &str, name: &str, old: Option<&str>, new: Option<&str>) {
        if old != new {
            let subject = text(subject).code(name);
            self.say(match new {
                Some(rule) => subject.text(" is now ").then(compact(rule)),
                None => subject.text(" is removed"),
            });
        }
    }
}

fn compact(rule: &str) -> Line {
    code(&rule.lines().map(str::trim).collect::<Vec<_>>().join(" "))
}
