//! The JSON Schema of spec files, made from the tables that the loader checks them against.

use heck::ToSnakeCase;
use serde_json::{Map, Value, json};

use crate::load::format::{self, Form, Key, Record};
use crate::model::{AttrType, DType};

/// A schema that each document of an op file, a `dialect.yaml` or a `common.yaml` fits.
pub fn json_schema() -> Value {
    let mut schema = Schema::default();
    let files = [&format::OP, &format::REWRITE, &format::DIALECT, &format::COMMON]
        .map(|file| schema.record(file));
    schema.definitions.insert(
        "inherited".to_owned(),
        json!({
            "description": "`null` removes an inherited key; `$name` is a template's argument.",
            "type": ["null", "string"],
            "pattern": "^\\$",
        }),
    );
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "opspec",
        "anyOf": files,
        "definitions": schema.definitions,
    })
}

#[derive(Default)]
struct Schema {
    definitions: Map<String, Value>,
}

impl Schema {
    fn record(&mut self, record: &Record) -> Value {
        let name = record.what.trim_start_matches("a ").trim_start_matches("an ").to_snake_case();
        // Taking the name first ends the recursion of records that contain themselves.
        if !self.definitions.contains_key(&name) {
            self.definitions.insert(name.clone(), Value::Null);
            let properties: Map<_, _> = (record.keys())
                .map(|key| {
                    let mut value = self.entry(key.form);
                    value["description"] = key.doc.into();
                    (key.name.to_owned(), value)
                })
                .collect();
            let required = record.keys().filter(|key| key.is_required).map(|key| key.name);
            self.definitions[&name] = json!({
                "type": "object",
                "properties": properties,
                "required": required.collect::<Value>(),
                "additionalProperties": false,
            });
        }
        json!({"$ref": format!("#/definitions/{name}")})
    }

    /// The value of a key.
    fn entry(&mut self, form: Form) -> Value {
        json!({"anyOf": [self.form(form), {"$ref": "#/definitions/inherited"}]})
    }

    fn form(&mut self, form: Form) -> Value {
        let text = json!({"type": ["string", "number", "boolean"]});
        match form {
            Form::Any => json!({}),
            Form::Text => text,
            Form::Doc => {
                json!({"anyOf": [text, self.form(Form::List(&Form::Record(&format::DOC_PART)))]})
            }
            Form::Flag => json!({"type": "boolean"}),
            Form::Number => json!({"type": "integer", "minimum": 0, "maximum": format::MAX_NUMBER}),
            Form::Choice(names) => json!({"enum": names}),
            Form::AttrType => {
                json!({"enum": AttrType::ALL.iter().map(|t| t.name()).collect::<Value>()})
            }
            Form::ParamType => json!({"enum": format::param_types()}),
            Form::Texts => self.editable(text),
            Form::Domain => {
                let known = DType::SETS.into_iter().chain(DType::ALL.iter().map(|t| t.name()));
                self.editable(json!({"type": "string", "examples": known.collect::<Value>()}))
            }
            Form::Record(record) => match record.shorthand.and_then(|key| record.key(key)) {
                Some(Key { form: Form::Texts, .. }) => {
                    json!({"anyOf": [self.record(record), {"type": ["string", "array"]}]})
                }
                Some(key) => json!({"anyOf": [self.record(record), self.form(key.form)]}),
                None => self.record(record),
            },
            Form::Named(form) => {
                json!({"type": "object", "additionalProperties": self.entry(*form)})
            }
            Form::List(form) => json!({"type": "array", "items": self.entry(*form)}),
            Form::Constraints => {
                let list = self.form(Form::List(&Form::Record(&format::CONSTRAINT)));
                json!({"anyOf": [list, self.record(&format::EDIT)]})
            }
            Form::Kernel => {
                json!({"anyOf": [{"enum": format::PLAIN_KERNELS}, self.record(&format::KERNEL)]})
            }
        }
    }

    /// One item, a list of them, or a change to such a list.
    fn editable(&mut self, item: Value) -> Value {
        let list = json!({"type": "array", "items": {"anyOf": [item, {"type": "array"}]}});
        json!({"anyOf": [item, list, self.record(&format::EDIT)]})
    }
}
