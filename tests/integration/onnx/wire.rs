//! Small ONNX models, written field by field so that the tests do not rest on the crate's messages.

/// A protobuf message.
#[derive(Clone, Default)]
pub struct Message(pub Vec<u8>);

impl AsRef<[u8]> for Message {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Message {
    fn varint(mut self, mut value: u64) -> Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }

    pub fn int(self, field: u64, value: i64) -> Self {
        self.varint(field << 3).varint(value as u64)
    }

    pub fn ints(self, field: u64, values: &[i64]) -> Self {
        values.iter().fold(self, |message, &value| message.int(field, value))
    }

    pub fn bytes(self, field: u64, value: impl AsRef<[u8]>) -> Self {
        let mut message = self.varint(field << 3 | 2).varint(value.as_ref().len() as u64);
        message.0.extend(value.as_ref());
        message
    }

    pub fn each(self, field: u64, values: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        values.into_iter().fold(self, |message, value| message.bytes(field, value))
    }
}

pub fn message() -> Message {
    Message::default()
}

pub const FLOAT: i64 = 1;
pub const INT64: i64 = 7;

/// An input or output, from text such as `x: f32[n,3]`, or from a name alone.
pub fn value_info(text: &str) -> Message {
    let Some((name, ty)) = text.split_once(": ") else { return message().bytes(1, text) };
    let (dtype, dims) = ty.trim_end_matches(']').split_once('[').unwrap();
    let dim = |dim: &str| match dim {
        "_" => message(),
        _ => dim.parse().map_or(message().bytes(2, dim), |size| message().int(1, size)),
    };
    let (_, code) = [("f32", FLOAT), ("i64", INT64), ("bool", 9)]
        .into_iter()
        .find(|pair| pair.0 == dtype)
        .unwrap();
    let tensor =
        message().int(1, code).bytes(2, message().each(1, dims.split_terminator(',').map(dim)));
    message().bytes(1, name).bytes(2, message().bytes(1, tensor))
}

/// A node, from text such as `y = Add(a, b)` or `y = com.example.Op(x)`. `_` is a name left out.
pub fn node(text: &str) -> Message {
    let (outputs, call) = text.split_once(" = ").unwrap();
    let (op, inputs) = call.trim_end_matches(')').split_once('(').unwrap();
    let (domain, op) = op.rsplit_once('.').unwrap_or(("", op));
    let names = |list: &str| -> Vec<_> {
        list.split_terminator(", ")
            .map(|name| if name == "_" { "" } else { name }.to_owned())
            .collect()
    };
    message().each(1, names(inputs)).each(2, names(outputs)).bytes(4, op).bytes(7, domain)
}

pub fn int_attribute(name: &str, value: i64) -> Message {
    message().bytes(1, name).int(3, value).int(20, 2)
}

/// A tensor without its elements.
pub fn tensor(name: &str, code: i64, dims: &[i64]) -> Message {
    message().ints(1, dims).int(2, code).bytes(8, name)
}

pub fn float_bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn floats(name: &str, values: &[f32]) -> Message {
    tensor(name, FLOAT, &[values.len() as i64]).bytes(9, float_bytes(values))
}

pub fn int64s(name: &str, values: &[i64]) -> Message {
    tensor(name, INT64, &[values.len() as i64]).ints(7, values)
}

pub fn graph(
    inputs: &[&str],
    nodes: &[Message],
    initializers: &[Message],
    outputs: &[&str],
) -> Message {
    let infos = |texts: &[&str]| texts.iter().map(|text| value_info(text)).collect::<Vec<_>>();
    message()
        .each(1, nodes)
        .bytes(2, "graph")
        .each(5, initializers)
        .each(11, infos(inputs))
        .each(12, infos(outputs))
}

pub fn opset(domain: &str, version: i64) -> Message {
    message().bytes(1, domain).int(2, version)
}

/// A model of opset 18 that also imports `com.example`.
pub fn model(graph: Message) -> Message {
    message().int(1, 10).bytes(7, graph).bytes(8, opset("", 18)).bytes(8, opset("com.example", 1))
}
