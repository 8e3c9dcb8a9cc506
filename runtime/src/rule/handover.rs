//! Handing what the rules have worked out to a formula.

use std::rc::Rc;

use super::{Context, FromVal, Val};
use crate::{
    Error, Result, Tensor,
    kernels::formula::{Array, Datum},
};

impl<'a> Context<'a> {
    /// The tensors that the rules see. `moved` gives what to move for a member of a named input.
    pub(crate) fn arrays<'m>(
        &'m self,
        moved: &dyn Fn(&str, usize) -> Option<&'m Tensor>,
    ) -> Result<Vec<Array<'m>>>
    where
        'a: 'm,
    {
        let mut arrays = Vec::new();
        for argument in &self.tensors {
            let (ty, name) = (argument.value.ty(), argument.label());
            let unknown = || Error::unsupported(format!("the shape of {name} is not known"));
            let shape = ty.shape().to_static().ok_or_else(unknown)?;
            let is_read = self
                .signature
                .inputs
                .iter()
                .all(|def| def.name != argument.name || !def.shape_only);
            let tensor = if is_read && argument.value.is_runnable_constant() {
                argument.value.tensor()?
            } else {
                None
            };
            let moved = moved(argument.name, argument.member.unwrap_or(0));
            arrays.push(Array::new(name, ty.dtype(), &shape, tensor, moved, &arrays));
        }
        Ok(arrays)
    }

    /// The exported values, each if it is fully known.
    pub(crate) fn data<'d>(&self, arrays: &'d [Array<'d>]) -> Vec<Option<Datum<'d>>>
    where
        'a: 'd,
    {
        self.exports.iter().map(|&value| self.datum(value, arrays)).collect()
    }

    fn datum<'d>(&self, value: Val, arrays: &'d [Array<'d>]) -> Option<Datum<'d>>
    where
        'a: 'd,
    {
        Some(match value {
            Val::Absent => Datum::Absent,
            Val::Static(_) | Val::Symbolic(_) => i64::from_val(self, value)?.into(),
            Val::Float(_) | Val::Fraction(_) => f64::from_val(self, value)?.into(),
            Val::Bool(_) => bool::from_val(self, value)?.into(),
            Val::Text(index) => self.texts[index].into(),
            Val::DType(_) => value.as_dtype()?.into(),
            Val::Tensor(index) => arrays.get(index)?.into(),
            Val::List(_) => {
                let items = self.slice_of(value).iter().map(|&item| self.datum(item, arrays));
                Datum::List(Rc::new(items.collect::<Option<_>>()?))
            }
            _ => return None,
        })
    }
}
