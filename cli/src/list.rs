//! `opspec list`

use std::io::Write;

use opspec::{Attr, AttrDef, DType, OpDef, OpVersion, Registry};
use serde_json::{Value as Json, json};

use crate::{Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only the ops whose names contain this, in any case
    filter: Option<String>,
    /// Print the signature of each version, as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, registry: &Registry, out: &mut dyn Write) -> Outcome {
        let filter = self.filter.unwrap_or_default().to_lowercase();
        let ops: Vec<_> =
            registry.ops().filter(|op| op.full_name().to_lowercase().contains(&filter)).collect();
        if ops.is_empty() && !filter.is_empty() {
            return Err(Failure::message(format!("no op's name contains `{filter}`")));
        }
        if self.json {
            return Ok(writeln!(out, "{:#}", ops.into_iter().map(op_json).collect::<Json>())?);
        }
        let width = ops.iter().map(|op| op.full_name().len()).max().unwrap_or_default();
        for op in ops {
            let runs = op.versions().iter().any(OpVersion::has_kernel);
            let remark = if runs { "" } else { " (infers only)" };
            writeln!(out, "{:width$}  {}{remark}", op.full_name(), op.summary())?;
        }
        Ok(())
    }
}

fn op_json(op: &OpDef) -> Json {
    let versions: Json = op.versions().iter().map(version_json).collect();
    json!({"name": op.full_name(), "summary": op.summary(), "until": op.until(), "versions": versions})
}

fn version_json(version: &OpVersion) -> Json {
    let signature = version.signature();
    let names = |dtypes: Vec<DType>| dtypes.into_iter().map(DType::name).collect::<Json>();
    let types = signature
        .type_variables()
        .iter()
        .map(|variable| (variable.name(), names(variable.domain().collect())));
    let inputs = signature.inputs().iter().filter(|def| def.is_present()).map(|def| {
        json!({
            "name": def.name(), "type": def.type_text(), "dtypes": names(signature.domain(def)),
            "optional": def.is_optional(), "variadic": def.is_variadic(), "const": def.is_const(),
            "values": def.values(), "default": def.default_value().map(default_json),
        })
    });
    let outputs = signature.outputs().iter().filter(|def| def.is_present()).map(|def| {
        json!({"name": def.name(), "type": def.type_text(), "optional": def.is_optional(), "variadic": def.is_variadic()})
    });
    json!({
        "since": version.since(),
        "runs": version.has_kernel(),
        "types": types.collect::<Json>(),
        "inputs": inputs.collect::<Json>(),
        "attrs": signature.attrs().iter().filter(|def| def.is_present()).map(attr_json).collect::<Json>(),
        "outputs": outputs.collect::<Json>(),
    })
}

fn default_json(default: Attr) -> Json {
    // An attribute prints as JSON does, except for element types and floats that are not finite.
    match default {
        Attr::String(text) => text.into(),
        other => serde_json::from_str(&other.to_string())
            .unwrap_or_else(|_| Json::from(other.to_string())),
    }
}

fn attr_json(def: &AttrDef) -> Json {
    json!({
        "name": def.name(), "type": def.kind().to_string(), "values": def.values(),
        "optional": def.is_optional(), "default": def.default_value().map(default_json),
    })
}
