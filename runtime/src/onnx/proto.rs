//! ONNX's protobuf messages, up to IR version 14.
//!
//! A field of type [`Bytes`] is a slice of the file. Nodes, attributes, tensors and subgraphs stay
//! in that form until they are needed, so reading copies no weights, decoding never recurses, and
//! what is not changed is written back byte for byte.

use bytes::Bytes;
use prost::{Message, Oneof};

use super::{
    malformed,
    whole::{Declared, Whole},
};
use crate::{Error, ErrorKind, Result};

/// The newest IR version whose fields are all declared here.
pub(super) const IR_VERSION: i64 = 14;

/// How deep subgraphs and function calls may nest.
const MAX_DEPTH: usize = 64;

pub(super) fn check_depth(depth: usize) -> Result<()> {
    if depth <= MAX_DEPTH {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::Limit,
        format!("subgraphs and function calls nest over {MAX_DEPTH} deep"),
    ))
}

/// Decodes one part of a model; `what` names it in the error.
pub(super) fn decode<M: Message + Default>(bytes: &Bytes, what: &str) -> Result<M> {
    M::decode(bytes.clone()).map_err(|error| damaged(what, &error))
}

/// As [`decode`], reusing the lists of `message`.
pub(super) fn decode_into(message: &mut impl Message, bytes: &Bytes, what: &str) -> Result<()> {
    message.clear();
    message.merge(bytes.clone()).map_err(|error| damaged(what, &error))
}

pub(super) fn encode(message: &impl Message) -> Bytes {
    message.encode_to_vec().into()
}

#[cold]
fn damaged(what: &str, error: &prost::DecodeError) -> Error {
    malformed(format!("{what} is damaged ({error})"))
}

macro_rules! declared_tags {
    ($($message:ty: $tags:pat,)*) => {$(
        impl Declared for $message {
            fn declares(tag: u32) -> bool {
                matches!(tag, $tags)
            }
        }
    )*};
}

// prost's derive does not tell the tags that it was given.
declared_tags! {
    ModelProto: 1..=8 | 14 | 20 | 25 | 26,
    OpsetProto: 1 | 2,
    TrainingInfoProto: 1..=4,
    FunctionProto: 1 | 4..=14,
    GraphProto: 1 | 2 | 5 | 10..=16,
    AnnotationProto: 1 | 2,
    NodeProto: 1..=10,
    AttributeProto: 1..=11 | 13..=15 | 20..=23,
    TensorProto: 1..=14 | 16,
    EntryProto: 1 | 2,
    SparseTensorProto: 1..=3,
    ValueInfoProto: 1..=4,
    TypeProto: 1 | 4..=9,
    TensorTypeProto: 1 | 2,
    ShapeProto: 1,
    DimProto: 1..=3,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct ModelProto {
    #[prost(int64, optional, tag = "1")]
    pub ir_version: Option<i64>,
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub producer_name: Option<Bytes>,
    #[prost(bytes = "bytes", optional, tag = "3")]
    pub producer_version: Option<Bytes>,
    #[prost(bytes = "bytes", optional, tag = "4")]
    pub domain: Option<Bytes>,
    #[prost(int64, optional, tag = "5")]
    pub model_version: Option<i64>,
    #[prost(bytes = "bytes", optional, tag = "6")]
    pub doc_string: Option<Bytes>,
    #[prost(message, optional, tag = "7")]
    pub graph: Option<Whole<GraphProto>>,
    #[prost(message, repeated, tag = "8")]
    pub opset_import: Vec<Whole<OpsetProto>>,
    #[prost(bytes = "bytes", repeated, tag = "14")]
    pub metadata_props: Vec<Bytes>,
    #[prost(message, repeated, tag = "20")]
    pub training_info: Vec<Whole<TrainingInfoProto>>,
    #[prost(message, repeated, tag = "25")]
    pub functions: Vec<Whole<FunctionProto>>,
    #[prost(bytes = "bytes", repeated, tag = "26")]
    pub configuration: Vec<Bytes>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct OpsetProto {
    #[prost(string, optional, tag = "1")]
    pub domain: Option<String>,
    #[prost(int64, optional, tag = "2")]
    pub version: Option<i64>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct TrainingInfoProto {
    #[prost(message, optional, tag = "1")]
    pub initialization: Option<Whole<GraphProto>>,
    #[prost(message, optional, tag = "2")]
    pub algorithm: Option<Whole<GraphProto>>,
    #[prost(bytes = "bytes", repeated, tag = "3")]
    pub initialization_binding: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "4")]
    pub update_binding: Vec<Bytes>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct FunctionProto {
    #[prost(string, optional, tag = "1")]
    pub name: Option<String>,
    #[prost(string, repeated, tag = "4")]
    pub input: Vec<String>,
    #[prost(string, repeated, tag = "5")]
    pub output: Vec<String>,
    #[prost(string, repeated, tag = "6")]
    pub attribute: Vec<String>,
    /// Each a [`NodeProto`].
    #[prost(bytes = "bytes", repeated, tag = "7")]
    pub node: Vec<Bytes>,
    #[prost(bytes = "bytes", optional, tag = "8")]
    pub doc_string: Option<Bytes>,
    #[prost(message, repeated, tag = "9")]
    pub opset_import: Vec<Whole<OpsetProto>>,
    #[prost(string, optional, tag = "10")]
    pub domain: Option<String>,
    /// Each an [`AttributeProto`], with the default of a parameter.
    #[prost(bytes = "bytes", repeated, tag = "11")]
    pub attribute_proto: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "12")]
    pub value_info: Vec<Bytes>,
    #[prost(string, optional, tag = "13")]
    pub overload: Option<String>,
    #[prost(bytes = "bytes", repeated, tag = "14")]
    pub metadata_props: Vec<Bytes>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct GraphProto {
    /// Each a [`NodeProto`].
    #[prost(bytes = "bytes", repeated, tag = "1")]
    pub node: Vec<Bytes>,
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub name: Option<Bytes>,
    /// Each a [`TensorProto`].
    #[prost(bytes = "bytes", repeated, tag = "5")]
    pub initializer: Vec<Bytes>,
    #[prost(bytes = "bytes", optional, tag = "10")]
    pub doc_string: Option<Bytes>,
    #[prost(message, repeated, tag = "11")]
    pub input: Vec<Whole<ValueInfoProto>>,
    #[prost(message, repeated, tag = "12")]
    pub output: Vec<Whole<ValueInfoProto>>,
    /// Each a [`ValueInfoProto`].
    #[prost(bytes = "bytes", repeated, tag = "13")]
    pub value_info: Vec<Bytes>,
    #[prost(message, repeated, tag = "14")]
    pub quantization_annotation: Vec<Whole<AnnotationProto>>,
    /// Each a [`SparseTensorProto`].
    #[prost(bytes = "bytes", repeated, tag = "15")]
    pub sparse_initializer: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "16")]
    pub metadata_props: Vec<Bytes>,
}

impl GraphProto {
    /// The names of the dense initializers, then those of the sparse ones.
    pub fn initializer_names(&self) -> impl Iterator<Item = Result<String>> {
        let dense = self.initializer.iter().map(tensor_name);
        dense.chain(self.sparse_initializer.iter().map(sparse_name))
    }
}

pub(super) fn tensor_name(encoded: &Bytes) -> Result<String> {
    Ok(decode::<TensorProto>(encoded, "a tensor")?.name)
}

pub(super) fn sparse_name(encoded: &Bytes) -> Result<String> {
    tensor_name(&decode::<SparseTensorProto>(encoded, "a sparse tensor")?.values)
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct AnnotationProto {
    #[prost(string, tag = "1")]
    pub tensor_name: String,
    /// Each value is the name of a tensor.
    #[prost(message, repeated, tag = "2")]
    pub parameters: Vec<Whole<EntryProto>>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct NodeProto {
    #[prost(string, repeated, tag = "1")]
    pub input: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    pub output: Vec<String>,
    #[prost(string, tag = "3")]
    pub name: String,
    #[prost(string, tag = "4")]
    pub op_type: String,
    /// Each an [`AttributeProto`].
    #[prost(bytes = "bytes", repeated, tag = "5")]
    pub attribute: Vec<Bytes>,
    #[prost(bytes = "bytes", optional, tag = "6")]
    pub doc_string: Option<Bytes>,
    #[prost(string, tag = "7")]
    pub domain: String,
    #[prost(string, tag = "8")]
    pub overload: String,
    #[prost(bytes = "bytes", repeated, tag = "9")]
    pub metadata_props: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "10")]
    pub device_configurations: Vec<Bytes>,
}

impl NodeProto {
    /// Nodes need not have names, but their outputs do.
    pub fn label(&self) -> &str {
        let mut names = [&self.name].into_iter().chain(&self.output);
        names.find(|name| !name.is_empty()).map_or("", |name| name)
    }
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct AttributeProto {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(float, optional, tag = "2")]
    pub f: Option<f32>,
    #[prost(int64, optional, tag = "3")]
    pub i: Option<i64>,
    #[prost(bytes = "bytes", optional, tag = "4")]
    pub s: Option<Bytes>,
    /// A [`TensorProto`].
    #[prost(bytes = "bytes", optional, tag = "5")]
    pub t: Option<Bytes>,
    /// A [`GraphProto`].
    #[prost(bytes = "bytes", optional, tag = "6")]
    pub g: Option<Bytes>,
    #[prost(float, repeated, packed = "false", tag = "7")]
    pub floats: Vec<f32>,
    #[prost(int64, repeated, packed = "false", tag = "8")]
    pub ints: Vec<i64>,
    #[prost(bytes = "bytes", repeated, tag = "9")]
    pub strings: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "10")]
    pub tensors: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "11")]
    pub graphs: Vec<Bytes>,
    #[prost(bytes = "bytes", optional, tag = "13")]
    pub doc_string: Option<Bytes>,
    #[prost(bytes = "bytes", optional, tag = "14")]
    pub tp: Option<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "15")]
    pub type_protos: Vec<Bytes>,
    /// One of [`attribute_type`].
    #[prost(int32, tag = "20")]
    pub r#type: i32,
    #[prost(string, tag = "21")]
    pub ref_attr_name: String,
    /// A [`SparseTensorProto`].
    #[prost(bytes = "bytes", optional, tag = "22")]
    pub sparse_tensor: Option<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "23")]
    pub sparse_tensors: Vec<Bytes>,
}

/// The values of [`AttributeProto::type`] that an op's attribute can have.
pub(super) mod attribute_type {
    pub const FLOAT: i32 = 1;
    pub const INT: i32 = 2;
    pub const STRING: i32 = 3;
    pub const TENSOR: i32 = 4;
    pub const GRAPH: i32 = 5;
    pub const FLOATS: i32 = 6;
    pub const INTS: i32 = 7;
    pub const STRINGS: i32 = 8;
    pub const SPARSE_TENSOR: i32 = 11;
    pub const TYPE_PROTO: i32 = 13;
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct TensorProto {
    #[prost(int64, repeated, packed = "false", tag = "1")]
    pub dims: Vec<i64>,
    #[prost(int32, tag = "2")]
    pub data_type: i32,
    #[prost(bytes = "bytes", optional, tag = "3")]
    pub segment: Option<Bytes>,
    #[prost(float, repeated, tag = "4")]
    pub float_data: Vec<f32>,
    #[prost(int32, repeated, tag = "5")]
    pub int32_data: Vec<i32>,
    #[prost(bytes = "bytes", repeated, tag = "6")]
    pub string_data: Vec<Bytes>,
    #[prost(int64, repeated, tag = "7")]
    pub int64_data: Vec<i64>,
    #[prost(string, tag = "8")]
    pub name: String,
    #[prost(bytes = "bytes", optional, tag = "9")]
    pub raw_data: Option<Bytes>,
    #[prost(double, repeated, tag = "10")]
    pub double_data: Vec<f64>,
    #[prost(uint64, repeated, tag = "11")]
    pub uint64_data: Vec<u64>,
    #[prost(bytes = "bytes", optional, tag = "12")]
    pub doc_string: Option<Bytes>,
    #[prost(message, repeated, tag = "13")]
    pub external_data: Vec<EntryProto>,
    /// On the wire an enum, whose only values are 0 and 1.
    #[prost(bool, tag = "14")]
    pub is_external: bool,
    #[prost(bytes = "bytes", repeated, tag = "16")]
    pub metadata_props: Vec<Bytes>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct EntryProto {
    #[prost(string, tag = "1")]
    pub key: String,
    #[prost(string, tag = "2")]
    pub value: String,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct SparseTensorProto {
    /// A [`TensorProto`], whose name is that of the whole.
    #[prost(bytes = "bytes", tag = "1")]
    pub values: Bytes,
    /// A [`TensorProto`].
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub indices: Option<Bytes>,
    #[prost(int64, repeated, packed = "false", tag = "3")]
    pub dims: Vec<i64>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct ValueInfoProto {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(message, optional, tag = "2")]
    pub r#type: Option<Whole<TypeProto>>,
    #[prost(bytes = "bytes", optional, tag = "3")]
    pub doc_string: Option<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "4")]
    pub metadata_props: Vec<Bytes>,
}

impl ValueInfoProto {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct TypeProto {
    #[prost(oneof = "TypeKind", tags = "1, 4, 5, 7, 8, 9")]
    pub kind: Option<TypeKind>,
    #[prost(bytes = "bytes", optional, tag = "6")]
    pub denotation: Option<Bytes>,
}

#[derive(Clone, PartialEq, Oneof)]
pub(super) enum TypeKind {
    #[prost(message, tag = "1")]
    Tensor(Whole<TensorTypeProto>),
    #[prost(bytes = "bytes", tag = "4")]
    Sequence(Bytes),
    #[prost(bytes = "bytes", tag = "5")]
    Map(Bytes),
    #[prost(bytes = "bytes", tag = "7")]
    Opaque(Bytes),
    #[prost(bytes = "bytes", tag = "8")]
    SparseTensor(Bytes),
    #[prost(bytes = "bytes", tag = "9")]
    Optional(Bytes),
}

/// The type of a sequence or an optional.
#[derive(Clone, PartialEq, Message)]
pub(super) struct HolderTypeProto {
    /// A [`TypeProto`].
    #[prost(bytes = "bytes", optional, tag = "1")]
    pub elem_type: Option<Bytes>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct MapTypeProto {
    #[prost(int32, tag = "1")]
    pub key_type: i32,
    /// A [`TypeProto`].
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub value_type: Option<Bytes>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct TensorTypeProto {
    #[prost(int32, tag = "1")]
    pub elem_type: i32,
    #[prost(message, optional, tag = "2")]
    pub shape: Option<Whole<ShapeProto>>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct ShapeProto {
    #[prost(message, repeated, tag = "1")]
    pub dim: Vec<Whole<DimProto>>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct DimProto {
    #[prost(oneof = "DimValue", tags = "1, 2")]
    pub value: Option<DimValue>,
    #[prost(bytes = "bytes", optional, tag = "3")]
    pub denotation: Option<Bytes>,
}

#[derive(Clone, PartialEq, Oneof)]
pub(super) enum DimValue {
    #[prost(int64, tag = "1")]
    Size(i64),
    #[prost(string, tag = "2")]
    Name(String),
}
