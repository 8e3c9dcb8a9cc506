//! What a page says of other names, deprecation, traits and cost.

use super::{Outline, named};
use crate::model::TRAITS;
use crate::reference::document::{Block, Entry, Language, code, text};
use crate::reference::{page::Naming, prose};

pub(super) fn aliases(naming: &Naming<'_>) -> Option<Block> {
    let names = naming.aliases.iter().map(|alias| code(alias));
    (names.len() > 0).then(|| Block::Paragraph(text("Also called ").series(names).text(".")))
}

pub(super) fn deprecation(naming: &Naming<'_>) -> Option<Block> {
    let line = match naming.deprecated? {
        "" => text("Deprecated."),
        note => text("Deprecated: ").then(prose::line(note)),
    };
    Some(Block::Quote(vec![Block::Paragraph(line)]))
}

impl Outline<'_> {
    pub(super) fn traits_and_cost(&self) -> Option<Block> {
        let own = self.dialect.traits.iter().map(|(name, meaning)| (name.as_str(), &**meaning));
        let known = TRAITS.into_iter().chain(own);
        let traits = known.filter(|(name, _)| self.version.traits.contains(name));
        let traits = traits
            .map(|(name, meaning)| Entry { body: prose::blocks(meaning), ..named("trait", name) });
        Block::entries(traits.chain(self.version.cost.map(|rule| Entry {
            anchor: "cost".to_owned(),
            term: text("multiply-adds"),
            code: Some(Language::Rule.code(rule)),
            ..Entry::default()
        })))
    }
}
