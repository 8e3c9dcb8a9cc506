//! Keeping the fields that prost would drop, in the messages that are encoded again.

use std::ops::{Deref, DerefMut};

use bytes::{Buf, BufMut};
use prost::{
    DecodeError, Message,
    encoding::{DecodeContext, WireType, encode_key, skip_field},
};

/// A message that can tell its own fields from those of a fork or a withdrawn version.
pub(super) trait Declared: Message + Default {
    fn declares(tag: u32) -> bool;
}

/// A message with its undeclared fields, which are written back after the others.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Whole<M> {
    pub known: M,
    unknown: Vec<u8>,
}

impl<M> From<M> for Whole<M> {
    fn from(known: M) -> Self {
        Self { known, unknown: Vec::new() }
    }
}

impl<M> Deref for Whole<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.known
    }
}

impl<M> DerefMut for Whole<M> {
    fn deref_mut(&mut self) -> &mut M {
        &mut self.known
    }
}

impl<M: Declared> Message for Whole<M> {
    fn encode_raw(&self, buf: &mut impl BufMut) {
        self.known.encode_raw(buf);
        buf.put_slice(&self.unknown);
    }

    fn merge_field(
        &mut self,
        tag: u32,
        wire_type: WireType,
        buf: &mut impl Buf,
        context: DecodeContext,
    ) -> Result<(), DecodeError> {
        if M::declares(tag) {
            return self.known.merge_field(tag, wire_type, buf, context);
        }
        // Messages are decoded from one buffer, so its first chunk is all of it.
        let mut rest = buf.chunk();
        skip_field(wire_type, tag, &mut rest, context)?;
        let size = buf.chunk().len() - rest.len();
        encode_key(tag, wire_type, &mut self.unknown);
        self.unknown.extend(&buf.chunk()[..size]);
        buf.advance(size);
        Ok(())
    }

    fn encoded_len(&self) -> usize {
        self.known.encoded_len() + self.unknown.len()
    }

    fn clear(&mut self) {
        *self = Self::default();
    }
}
