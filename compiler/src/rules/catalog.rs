//! The dialects whose ops a body may call.

pub use crate::load::BuiltIn;
use crate::{diagnostic::Diagnostics, load::load_built_in, model::Dialect, source::Text};

/// The dialects that are compiled together, and then the built-in ones.
#[derive(Clone, Copy)]
pub(crate) struct Catalog<'a> {
    pub own: &'a [Dialect],
    pub built_in: &'a [BuiltIn],
}

impl<'a> Catalog<'a> {
    pub fn is_own(&self, name: &str) -> bool {
        self.own.iter().any(|dialect| *dialect.name == name)
    }

    /// The built-in dialect that has the op, if one of the same name was written without it.
    pub fn extended(&self, name: &str, op: &str) -> Option<&'a Dialect> {
        let own = self.own.iter().find(|dialect| *dialect.name == name)?;
        (own.is_complete && own.op(op).is_none()).then_some(())?;
        let namesakes = self.built_in.iter().filter(|dialect| dialect.name() == name);
        let mut models = namesakes.filter_map(|dialect| load_built_in(dialect, self.built_in));
        models.find(|dialect| dialect.op(op).is_some())
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let own = self.own.iter().map(|dialect| dialect.name.as_str());
        own.chain(self.built_in.iter().map(BuiltIn::name))
    }

    pub fn dialect(&self, name: &Text, diagnostics: &mut Diagnostics) -> Option<&'a Dialect> {
        if let Some(own) = self.own.iter().find(|dialect| dialect.name == *name) {
            return Some(own);
        }
        let Some(built_in) = self.built_in.iter().find(|dialect| dialect.name() == **name) else {
            BuiltIn::report_unknown(name, self.names(), diagnostics);
            return None;
        };
        let model = load_built_in(built_in, self.built_in);
        if model.is_none() {
            diagnostics
                .error(name.span, format!("the specs of the built-in `{name}` cannot be read"));
        }
        model
    }
}
