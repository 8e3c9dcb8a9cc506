//! Turns the merged YAML of one version of an op into its model.

use super::domain::TypeSets;
use super::{clashes, docs, facts, literal, names};
use crate::diagnostic::Diagnostics;
use crate::model::{
    Attr, AttrType, Constraint, DType, EnumValue, Infer, Input, Kernel, Let, Literal, Output,
    Version, domain_of,
};
use crate::source::{Node, Spanned, Text, Yaml};

pub(super) struct VersionReader<'a, 'b> {
    pub op: &'b Text,
    pub since: u32,
    pub definition: &'b Node,
    pub sets: &'b mut TypeSets<'a>,
    pub diagnostics: &'b mut Diagnostics,
}

impl VersionReader<'_, '_> {
    /// Gives `None` if the signature is too broken to check rules against.
    pub fn read(&mut self) -> Option<Version> {
        let types = self.each("types", |r, name, node| r.sets.variable(name, node, r.diagnostics));
        let inputs = self.each("inputs", Self::input);
        let attrs = self.each("attrs", Self::attr);
        let outputs = self.each("outputs", Self::output);
        let lets = self.each("let", |reader, name, node| {
            names::check_identifier(name, reader.diagnostics).then_some(())?;
            Some(Let { name: name.clone(), rust_name: names::field(name), rule: node.text()? })
        });
        let constraints = self.definition.items_of("constraints").iter();
        let constraints: Vec<_> = constraints.map(|node| self.constraint(node)).collect();
        let moves = self.definition.texts_of("moves");
        let moves = moves.iter().filter_map(|name| self.position("inputs", name)).collect();
        let is_broken = |key: &&str| self.definition.get(key).is_some_and(Node::is_broken);
        if ["types", "inputs", "attrs", "outputs", "let", "infer"].iter().any(is_broken) {
            return None;
        }
        let version = Version {
            since: self.since,
            doc: docs::text(self.definition, self.since),
            note: self.definition.prose_of("note"),
            types: types?,
            inputs: inputs?,
            attrs: attrs?,
            outputs: outputs?,
            lets: lets?,
            constraints: constraints.into_iter().flatten().collect(),
            infer: match self.definition.prose_of("infer").as_str() {
                "rust" => Infer::Rust,
                "body" => Infer::Body,
                _ => Infer::Rules,
            },
            kernel: self.definition.get("kernel").and_then(kernel),
            tuned: self.is_tuned(),
            is_kernel_left_out: false,
            moves,
            traits: self.definition.texts_of("traits"),
            cost: self.definition.text_of("cost"),
        };
        let is_sound =
            clashes::check_names(&version, self.diagnostics) && self.check_outputs(&version);
        self.check_defaults(&version);
        is_sound.then_some(version)
    }

    fn is_tuned(&mut self) -> bool {
        let Some(tuned) = self.definition.text_of("tuned") else { return false };
        let kernel = self.definition.get("kernel").filter(|kernel| kernel.value != Yaml::Null);
        if kernel.is_none_or(|kernel| kernel.text().is_some_and(|kind| *kind == "rust")) {
            (self
                .diagnostics
                .error(tuned.span, "`tuned` stands beside a `kernel` that is in YAML"))
            .help("write `kernel: rust` alone if only Rust says what the op computes");
        }
        true
    }

    /// Reads all the entries under `key`, whether or not one of them fails.
    fn each<T>(
        &mut self,
        key: &str,
        read: impl Fn(&mut Self, &Text, &Node) -> Option<T>,
    ) -> Option<Vec<T>> {
        let entries = self.definition.entries_of(key).iter();
        let all: Vec<_> = entries.map(|(name, node)| read(self, name, node)).collect();
        all.into_iter().collect()
    }

    /// Checks what inputs, attributes and outputs have in common, and gives `type` and whether
    /// this version has the member.
    fn member<'n>(&mut self, name: &Text, node: &'n Node) -> Option<(&'n Node, bool)> {
        if !names::check_identifier(name, self.diagnostics) || node.is_broken() {
            return None;
        }
        let (since, until) = (node.number_of("since"), node.number_of("until"));
        if let (Some(since), Some(until)) = (since, until)
            && *until < *since
        {
            self.diagnostics.error(until.span, format!("`until` is before `since`, {since}"));
            return None;
        }
        let Some(ty) = node.get("type").filter(|ty| ty.items() != Some(&[])) else {
            self.diagnostics.error(name.span, format!("`{name}` needs a `type`"));
            return None;
        };
        let has_begun = since.is_none_or(|since| *since <= self.since);
        Some((ty, has_begun && until.is_none_or(|until| self.since <= *until)))
    }

    /// The index of `name` among the entries under `key`.
    fn position(&mut self, key: &str, name: &Text) -> Option<usize> {
        let names = self.definition.entries_of(key).iter().map(|(name, _)| name);
        let found = names.clone().position(|known| known == name);
        if found.is_none() && self.definition.get(key).is_none_or(|n| n.value != Yaml::Invalid) {
            let what = match key {
                "inputs" => "input",
                "attrs" => "attribute",
                _ => "type variable",
            };
            let message = format!("no {what} is named `{name}`");
            self.diagnostics.error(name.span, message).suggest(name, names);
        }
        found
    }

    fn input(&mut self, name: &Text, node: &Node) -> Option<Input> {
        let (_, present) = self.member(name, node)?;
        let variadic = node.is_set("variadic");
        if node.is_set("mixed") && !variadic {
            let message = format!("`{name}` is `mixed`, which only a `variadic` input can be");
            self.diagnostics.error(name.span, message);
        }
        let or_attr = match node.text_of("or_attr") {
            Some(attr) => Some(self.stand_in(&attr, variadic)?),
            None => None,
        };
        let mut input = Input {
            name: name.clone(),
            rust_name: names::field(name),
            doc: docs::text(node, self.since),
            present,
            patterns: node.texts_of("type"),
            optional: node.is_set("optional"),
            variadic,
            mixed: variadic && node.is_set("mixed"),
            constant: node.is_set("const"),
            shape_only: node.is_set("shape_only"),
            or_attr,
            keep_required: node.is_set("keep_required"),
            default: None,
            values: self.distinct_values(node)?,
        };
        let is_text = matches!(&input.patterns[..], [only] if only.replace(' ', "") == "string[]");
        let is_one_word = is_text && input.constant && !variadic;
        if !input.values.is_empty() && !is_one_word {
            let message = format!("`{name}` has `values`, so it must be one `const` `string[]`");
            self.diagnostics.error(name.span, message);
            return None;
        }
        if let Some(default) = node.get("default") {
            input.default = Some(literal::input_default(default, &input, self.diagnostics)?);
            input.optional = true;
        }
        Some(input)
    }

    fn stand_in(&mut self, attr: &Text, variadic: bool) -> Option<usize> {
        let at = self.position("attrs", attr)?;
        let ty = self.definition.entries_of("attrs")[at].1.prose_of("type");
        let problem = match ty.as_str() {
            _ if variadic => "no attribute can stand in for a variadic input".to_owned(),
            "dtype" | "dtypes" | "graph" | "enum" => {
                format!("an attribute of type `{ty}` cannot stand in for a tensor")
            }
            _ => return Some(at),
        };
        self.diagnostics.error(attr.span, problem);
        None
    }

    fn attr(&mut self, name: &Text, node: &Node) -> Option<Attr> {
        let (ty, present) = self.member(name, node)?;
        let ty = ty.text()?;
        let ty = *AttrType::ALL.iter().find(|known| known.name() == ty.value)?;
        let values = self.enum_values(name, node, ty)?;
        let binds = node.text_of("binds");
        if let Some(variable) = &binds {
            if !matches!(ty, AttrType::DType | AttrType::Tensor) {
                let message = "only a `dtype` or `tensor` attribute can bind a type variable";
                self.diagnostics.error(variable.span, message);
                return None;
            } else if present {
                self.position("types", variable)?;
            }
        }
        let mut attr = Attr {
            name: name.clone(),
            rust_name: names::getter(name),
            doc: docs::text(node, self.since),
            present,
            ty,
            enum_name: (ty == AttrType::Enum).then(|| names::enumeration(self.op, name)),
            values,
            default: None,
            optional: node.is_set("optional") && node.get("default").is_none(),
            binds,
            naming: facts::naming(node, self.diagnostics),
        };
        if let Some(default) = node.get("default") {
            if ty == AttrType::Tensor {
                self.diagnostics
                    .error(default.span, "a `tensor` attribute cannot have a default")
                    .help("make it `optional`");
                return None;
            }
            let value = literal::attr_value(default, &attr, self.diagnostics);
            attr.default = Some(value.unwrap_or(Literal::Unread));
        }
        Some(attr)
    }

    fn enum_values(&mut self, name: &Text, node: &Node, ty: AttrType) -> Option<Vec<EnumValue>> {
        if node.texts_of("values").is_empty() == (ty == AttrType::Enum) {
            let message = match ty {
                AttrType::Enum => format!("the enum `{name}` needs `values`"),
                _ => format!("`{name}` has `values`, so its type must be `enum`"),
            };
            self.diagnostics.error(name.span, message);
            return None;
        }
        let value = |name| EnumValue { name, rust_name: String::new(), present: true };
        Some(self.distinct_values(node)?.into_iter().map(value).collect())
    }

    fn distinct_values(&mut self, node: &Node) -> Option<Vec<Text>> {
        let values = node.texts_of("values");
        // YAML keeps no spelling for these: `True` would become `true`, and `1.10` `1.1`.
        let is_respelled = |item: &&Node| matches!(item.value, Yaml::Bool(_) | Yaml::Float(_));
        if let Some(item) = node.items_of("values").iter().find(is_respelled) {
            self.diagnostics
                .error(item.span, format!("YAML reads this as {}, not as text", item.describe()))
                .label("put it in quotes");
            return None;
        }
        if let Some((_, twice)) = values.iter().enumerate().find(|(i, v)| values[..*i].contains(v))
        {
            self.diagnostics.error(twice.span, format!("`{twice}` is listed twice"));
            return None;
        }
        Some(values)
    }

    fn output(&mut self, name: &Text, node: &Node) -> Option<Output> {
        let (ty, present) = self.member(name, node)?;
        let each = match node.get("each") {
            None => None,
            Some(each) => match each.entries() {
                Some([(item, list)]) if list.value != Yaml::Null => {
                    names::check_identifier(item, self.diagnostics).then_some(())?;
                    Some((item.clone(), list.text()?))
                }
                _ => {
                    let message = "`each` takes one name and a rule, as in `{s: sizes}`";
                    self.diagnostics.error(each.span, message);
                    return None;
                }
            },
        };
        Some(Output {
            name: name.clone(),
            rust_name: names::field(name),
            doc: docs::text(node, self.since),
            present,
            ty: ty.text()?,
            optional: node.is_set("optional"),
            variadic: node.is_set("variadic") || each.is_some(),
            each,
            values: node.text_of("values"),
            layout_of: node.text_of("layout_of").and_then(|input| self.position("inputs", &input)),
        })
    }

    fn constraint(&mut self, node: &Node) -> Option<Constraint> {
        if node.get("check").is_none() && !node.is_broken() {
            self.diagnostics.error(node.span, "a constraint needs `check`");
        }
        let check = node.text_of("check")?;
        let message = node.text_of("message").map(|text| text.slice(0..text.trim_end().len()));
        Some(Constraint { id: node.text_of("id"), check, message })
    }

    /// Holds the default of each input against its type.
    fn check_defaults(&mut self, version: &Version) {
        for input in version.inputs.iter().filter(|input| input.present) {
            let Some((_, ty)) = input.default else { continue };
            let holds = |dtype: &DType| match ty.item().unwrap_or(ty) {
                AttrType::Int => dtype.is_integer() || dtype.is_float(),
                AttrType::Float => dtype.is_float(),
                AttrType::Bool => *dtype == DType::Bool,
                _ => *dtype == DType::String,
            };
            if !input.allows_rank(ty.item().is_some().into())
                || !domain_of(&input.patterns[0], version).iter().any(holds)
            {
                let (name, wanted, ty) = (&input.name, input.type_text(), ty.name());
                let message = format!("`{name}` is {wanted}, but its default has type `{ty}`");
                self.diagnostics.error(name.span, message);
            }
        }
    }

    fn check_outputs(&mut self, version: &Version) -> bool {
        let has_outputs = version.outputs.iter().any(|output| output.present);
        // An unknown key may be the one that was meant to hold them.
        if !has_outputs && !self.definition.is_broken() {
            let message = match version.outputs.len() {
                0 => format!("`{}` needs `outputs`", self.op),
                _ => format!("`{}` has no output in version {}", self.op, self.since),
            };
            self.diagnostics.error(self.op.span, message);
        }
        has_outputs
    }
}

fn kernel(node: &Node) -> Option<Spanned<Kernel>> {
    let kernel = match node.text().as_deref().map(String::as_str) {
        _ if node.is_broken() => return None,
        Some("view") => Kernel::View,
        Some("values") => Kernel::Values,
        Some(_) => Kernel::Rust,
        None if let Some(tables) = node.get("formula") => {
            let tables =
                tables.entries()?.iter().map(|(key, rule)| Some((key.clone(), rule.text()?)));
            Kernel::Formula(tables.collect::<Option<_>>()?)
        }
        None => match (node.get("permute"), node.get("body")) {
            (Some(permute), _) => {
                Kernel::Permute { axes: permute.text_of("axes")?, shape: permute.text_of("shape") }
            }
            (_, Some(body)) => Kernel::Body(body.clone()),
            _ => Kernel::Map(node.text_of("map")?),
        },
    };
    Some(Spanned::new(kernel, node.span))
}
