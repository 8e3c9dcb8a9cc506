//! Rules as MathML, made from their typed form.

mod calls;
mod expr;
mod layout;
mod simplify;
mod subject;

pub(super) use simplify::Fixed;
pub(super) use subject::Typesetter;
