//! One application of an op, and the answer to it.

use serde_json::{Map, Value as Json, json};

use super::{attr, malformed, tensor};
use crate::{
    AnyOp, DType, Error, ErrorKind, Inference, InputDef, OpDef, Operands, Registry, Result,
    Signature, Value,
};

/// An op with its arguments.
#[derive(Clone, Debug)]
pub struct Request {
    /// The op, with its attributes.
    pub op: AnyOp,
    /// Its inputs.
    pub inputs: Operands<Value>,
}

impl Request {
    /// Reads `{"op": NAME, "version": N, "outputs": N, "given": {...}}`.
    pub fn find(registry: &Registry, request: &Json) -> Result<Self> {
        let name = request["op"]
            .as_str()
            .ok_or_else(|| malformed("a request needs `op`, the name of an op"))?;
        Self::new(registry.find(name)?, request)
    }

    /// As [`find`](Self::find), for an op that is known.
    pub fn new(def: &'static OpDef, request: &Json) -> Result<Self> {
        let named = |error: Error| error.in_op(def.full_name(), String::new());
        let nothing = Map::new();
        let given = match &request["given"] {
            Json::Null => &nothing,
            other => other.as_object().ok_or_else(|| malformed("`given` must be an object"))?,
        };
        let version = def.version(count(request, "version")?)?;
        let mut builder = def.builder().version(version.since());
        if let Some(outputs) = count(request, "outputs")? {
            builder = builder.with_outputs(outputs as usize);
        }
        let signature = version.signature();
        let mut members = vec![Vec::new(); signature.inputs().len()];
        for (name, json) in given.iter().filter(|(_, json)| !json.is_null()) {
            let input =
                signature.inputs().iter().position(|def| def.is_present() && def.name() == name);
            let attr = signature.attrs().iter().find(|def| def.answers_to(name));
            match (input, attr) {
                (_, Some(def)) if input.is_none() || tensor::is_plain(json) => {
                    builder = builder.attribute(def.name(), attr::read(def, json).map_err(named)?);
                }
                (Some(index), _) => {
                    members[index] =
                        match json.as_array().filter(|_| signature.inputs()[index].is_variadic()) {
                            Some(list) => list.iter().collect(),
                            None => vec![json],
                        };
                }
                _ => return Err(named(no_parameter(name, signature, version.since()))),
            }
        }
        Ok(Self { op: builder.build()?, inputs: read_inputs(signature, &members).map_err(named)? })
    }

    /// Infers, and runs the op if it has the values that it needs.
    pub fn evaluate(&self) -> Result<Inference> {
        self.op.evaluate(self.inputs.each_ref())
    }
}

/// The answer of `opspec eval --batch`.
pub fn answer(result: Result<Inference>) -> Json {
    let answered = result.and_then(|inference| {
        let outputs = inference.outputs().iter().map(tensor::write).collect::<Result<Vec<_>>>()?;
        let assumptions: Vec<_> = inference.assumptions().iter().map(ToString::to_string).collect();
        Ok(json!({"outputs": outputs, "assumptions": assumptions}))
    });
    answered.unwrap_or_else(|error| match error.kind() {
        ErrorKind::Unsupported | ErrorKind::Parse => json!({"unsupported": error.to_string()}),
        _ => json!({"error": error.to_string()}),
    })
}

fn count(request: &Json, key: &str) -> Result<Option<u32>> {
    let json = &request[key];
    let count = json.as_u64().and_then(|count| count.try_into().ok());
    if count.is_none() && !json.is_null() {
        return Err(malformed(format!("`{key}` must be a small whole number, got {json}")));
    }
    Ok(count)
}

fn no_parameter(name: &str, signature: &Signature, version: u32) -> Error {
    let inputs = signature.inputs().iter().filter(|def| def.is_present()).map(|def| def.name());
    let attrs = signature.attrs().iter().filter(|def| def.is_present()).map(|def| def.name());
    let known = inputs.chain(attrs).collect::<Vec<_>>().join(", ");
    let message = format!("version {version} has no input or attribute `{name}`; it has {known}");
    Error::new(ErrorKind::Signature, message)
}

fn read_inputs(signature: &Signature, members: &[Vec<&Json>]) -> Result<Operands<Value>> {
    let given = || signature.inputs().iter().zip(members);
    // A plain value follows the inputs that share its type variable.
    let domain = |def: &InputDef| -> Vec<DType> {
        let peers = given().filter(|(other, _)| other.element == def.element && !def.mixed);
        let bound = peers.flat_map(|(_, group)| group).find_map(|json| tensor::written_dtype(json));
        let domain = signature.domain(def);
        bound.filter(|dtype| domain.contains(dtype)).map_or(domain, |dtype| vec![dtype])
    };
    let mut inputs = Operands::new();
    for (def, group) in given() {
        let domain = domain(def);
        inputs.push(
            group
                .iter()
                .map(|json| tensor::read(def.name(), json, &domain))
                .collect::<Result<Vec<_>>>()?,
        );
    }
    Ok(inputs)
}
