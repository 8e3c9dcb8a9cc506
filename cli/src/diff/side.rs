//! One version of an op, on the old side or the new.

use opspec_compiler::{
    model::{Attr, DType, Input, Version},
    typed::{CheckedDialect, CheckedVersion, Element, Function},
};

pub(super) struct Side<'a> {
    pub model: &'a Version,
    pub checked: &'a CheckedVersion,
    pub functions: &'a [Option<Function>],
}

impl<'a> Side<'a> {
    /// Of the dialect's op at this index, the version in force at `number`.
    pub fn new((dialect, index): (&'a CheckedDialect, usize), number: u32) -> Option<Self> {
        let op = &dialect.model.ops[index];
        let model = op.version(number)?;
        let at = op.versions.iter().position(|version| version.since == model.since)?;
        let checked = &dialect.ops[index].versions[at];
        Some(Self { model, checked, functions: &dialect.functions })
    }

    /// The inputs that the version has, with their indices.
    pub fn inputs(&self) -> impl Iterator<Item = (usize, &'a Input)> + Clone + use<'a> {
        self.model.inputs.iter().enumerate().filter(|(_, input)| input.present)
    }

    pub fn input(&self, name: &str) -> Option<(usize, &'a Input)> {
        self.inputs().find(|(_, input)| *input.name == name)
    }

    pub fn attrs(&self) -> impl Iterator<Item = &'a Attr> + use<'a> {
        self.model.attrs.iter().filter(|attr| attr.present)
    }

    /// The element types of the input at this index.
    pub fn domain(&self, input: usize) -> Vec<DType> {
        match self.checked.patterns[input].element {
            Element::Fixed(dtype) => vec![dtype],
            Element::Variable(variable) => self.model.types[variable].domain.clone(),
        }
    }

    /// The index of the type variable that an attribute sets.
    pub fn bound_by(&self, attr: &Attr) -> Option<usize> {
        self.model.types.iter().position(|variable| attr.binds.as_ref() == Some(&variable.name))
    }

    /// The attribute that stands in for an input, if the version has it.
    pub fn stand_in(&self, input: &Input) -> Option<&'a Attr> {
        input.or_attr.map(|at| &self.model.attrs[at]).filter(|attr| attr.present)
    }
}

/// Whether those who set the attribute `old` reach `new`.
pub(super) fn succeeds(new: &Attr, old: &Attr) -> bool {
    new.name == old.name || new.naming.aliases.contains(&old.name)
}
