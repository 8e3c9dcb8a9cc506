//! The type patterns of inputs, and the names that they bind.

use super::notation::{self, Notation, is_name};
use crate::{
    diagnostic::Diagnostics,
    model::{DType, Input, Kinds, Version},
    source::Text,
    typed::{DimPattern, Element, Pattern},
};

/// A name that a pattern binds.
pub(super) struct Bound {
    pub name: Text,
    pub is_list: bool,
    /// Whether every input that binds it may be absent, or has an alternative that does not.
    pub optional: bool,
}

pub(super) struct Patterns<'a> {
    pub version: &'a Version,
    pub diagnostics: &'a mut Diagnostics,
    pub names: Vec<Bound>,
    /// Whether a pattern could not be read, so that names may be missing.
    pub incomplete: bool,
}

impl Patterns<'_> {
    pub fn input(&mut self, input: &Input, may_be_absent: bool) -> Option<Pattern> {
        let is_optional = may_be_absent || input.patterns.len() > 1;
        let alternatives =
            input.patterns.iter().map(|text| self.alternative(input, text, is_optional));
        let alternatives =
            alternatives.collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>()?;
        let element = alternatives.first()?.0;
        if let Some(place) = alternatives.iter().position(|(other, _)| *other != element) {
            (self
                .diagnostics
                .error(input.patterns[place].span, "alternatives differ only in their dims"))
            .help("give the input a type variable whose domain has both element types");
            return None;
        }
        for (index, bound) in self.names.iter_mut().enumerate() {
            let items = [DimPattern::Name(index), DimPattern::Rest(Some(index))];
            let binds = |dims: &Vec<_>| items.iter().any(|item| dims.contains(item));
            let is_sure = alternatives.iter().all(|(_, dims)| dims.as_ref().is_some_and(binds));
            bound.optional &= may_be_absent || !is_sure;
        }
        let tensors = alternatives.into_iter().zip(&input.patterns);
        let tensors = tensors.filter(|(_, text)| Kinds::read(text).0.has_tensor());
        let shapes = tensors.map(|((_, dims), _)| dims).collect::<Option<_>>();
        Some(Pattern { element, shapes: shapes.unwrap_or_default() })
    }

    fn alternative(
        &mut self,
        input: &Input,
        text: &Text,
        optional: bool,
    ) -> Option<(Element, Option<Vec<DimPattern>>)> {
        let notation = notation::split(text, self.diagnostics);
        self.incomplete |= notation.is_none();
        let Notation { element, dims } = notation?;
        let element = match find_element(&element, self.version) {
            // A type variable may come with the version that brings its input.
            None if !input.present => Some(Element::Fixed(DType::F32)),
            None => report_element(&element, self.version, self.diagnostics),
            found => found,
        };
        let Some(dims) = dims else { return Some((element?, None)) };
        let items: Vec<_> = dims.iter().map(|dim| self.dim(dim, optional)).collect();
        self.incomplete |= items.contains(&None);
        let items = items.into_iter().collect::<Option<Vec<_>>>()?;
        let written = || dims.iter().zip(&items);
        let mut rests = written().filter(|(_, item)| matches!(item, DimPattern::Rest(_)));
        if let (Some((first, _)), Some((second, _))) = (rests.next(), rests.next()) {
            (self.diagnostics.error(second.span, "a pattern can have only one `..`"))
                .label("it is not clear where this starts")
                .related(first.span, "the first is here");
            return None;
        }
        let named = written()
            .find(|(_, item)| matches!(item, DimPattern::Name(_) | DimPattern::Rest(Some(_))));
        let is_plain = |text: &Text| Kinds::read(text).0 == Kinds::TENSOR && !text.contains('*');
        if let Some((name, _)) =
            named.filter(|_| input.patterns.len() > 1 && !input.patterns.iter().all(is_plain))
        {
            (self.diagnostics.error(
                name.span,
                "only alternatives that are all tensors with dims can bind a name",
            ))
            .label(format!("write `?`, and read `{}.shape` in rules", input.name));
            return None;
        }
        Some((element?, Some(items)))
    }

    fn dim(&mut self, dim: &Text, optional: bool) -> Option<DimPattern> {
        let rest = dim.starts_with("..").then(|| dim.slice(2..dim.len()).trimmed());
        match (dim.as_str(), rest, dim.parse::<i64>()) {
            ("?" | "_", ..) => Some(DimPattern::Any),
            ("..", ..) => Some(DimPattern::Rest(None)),
            (_, Some(name), _) if is_name(&name) => {
                self.bind(name, true, optional).map(Some).map(DimPattern::Rest)
            }
            (name, ..) if is_name(name) => {
                self.bind(dim.clone(), false, optional).map(DimPattern::Name)
            }
            (_, _, Ok(size @ 0..)) => Some(DimPattern::Size(size)),
            (text, ..) => {
                let error = self
                    .diagnostics
                    .error(dim.span, "an input's dim is a number, a name, `?` or `..name`");
                match text {
                    "-1" => error.label("write `?` for any size"),
                    _ if text.starts_with("...") => error.label("write two dots"),
                    _ => error.help("name the dim, and say what it must be in a constraint"),
                };
                None
            }
        }
    }

    fn bind(&mut self, name: Text, is_list: bool, optional: bool) -> Option<usize> {
        let Some(index) = self.names.iter().position(|bound| bound.name == name) else {
            self.check_is_free(&name)?;
            self.names.push(Bound { name, is_list, optional });
            return Some(self.names.len() - 1);
        };
        let earlier = &mut self.names[index];
        if earlier.is_list != is_list {
            (self
                .diagnostics
                .error(name.span, format!("`{name}` names both one dim and a list of dims")))
            .related(earlier.name.span, "the other use is here");
            return None;
        }
        earlier.optional &= optional;
        Some(index)
    }

    fn check_is_free(&mut self, name: &Text) -> Option<()> {
        let Version { inputs, attrs, lets, .. } = self.version;
        let mut taken = (inputs.iter().map(|input| &input.name))
            .chain(attrs.iter().map(|attr| &attr.name))
            .chain(lets.iter().map(|binding| &binding.name));
        let Some(other) = taken.find(|&other| other == name) else { return Some(()) };
        (self.diagnostics.error(name.span, format!("a dim cannot be named `{name}`")))
            .related(other.span, "the name is taken here")
            .help("give the dim another name; a constraint can say that the two are equal");
        None
    }
}

pub(super) fn find_element(name: &str, version: &Version) -> Option<Element> {
    let variable = version.types.iter().position(|variable| *variable.name == name);
    variable.map(Element::Variable).or_else(|| DType::parse(name).map(Element::Fixed))
}

pub(super) fn report_element<T>(
    name: &Text,
    version: &Version,
    diagnostics: &mut Diagnostics,
) -> Option<T> {
    let error =
        diagnostics.error(name.span, format!("no type variable or element type is named `{name}`"));
    let variables = version.types.iter().map(|variable| variable.name.as_str());
    match DType::guess(name) {
        Some(dtype) => error.label(format!("did you mean `{dtype}`?")),
        None if DType::set(name).is_some() || name.as_str() == "?" => {
            error.help("a set of element types needs a type variable, as in `types: {T: any}`")
        }
        None if version.types.is_empty() && name.starts_with(char::is_uppercase) => {
            error.help(format!("declare it, as in `types: {{{name}: floats}}`"))
        }
        None if name.starts_with(char::is_uppercase) => error.suggest(name, variables),
        None => error.suggest(name, variables.chain(DType::ALL.iter().map(|dtype| dtype.name()))),
    };
    None
}
