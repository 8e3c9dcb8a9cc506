//! One run of a formula: what it is given, and what it gives.

use std::{
    cell::{Cell, RefCell},
    ops::Range,
};

use super::{
    Program,
    array::Array,
    datum::{Datum, FromDatum},
    list::Positions,
    stop::{Step, Stop},
    table::{Store, Table, TableDef},
};
use crate::{DType, Error, ErrorKind, Result, Tensor};

/// What the rules say of an output: its element type, and its shape unless that depends on data.
pub(crate) type OutputType<'a> = (DType, Option<&'a [usize]>);

pub struct Run<'a> {
    arrays: &'a [Array<'a>],
    /// `None` for a value that is not known.
    exports: Vec<Option<Datum<'a>>>,
    pub(super) outputs: &'a [OutputType<'a>],
    pub(super) defs: &'static [TableDef],
    pub(super) tables: Vec<Table>,
    /// The members of a variadic output.
    pub(super) members: RefCell<Vec<Store>>,
    steps_left: Cell<u64>,
}

impl<'a> Run<'a> {
    /// A run whose loops may take `steps` in all.
    pub(crate) fn new(
        defs: &'static [TableDef],
        arrays: &'a [Array<'a>],
        exports: Vec<Option<Datum<'a>>>,
        outputs: &'a [OutputType<'a>],
        steps: u64,
    ) -> Self {
        let table = |(index, def): (usize, &TableDef)| Table {
            name: def.name,
            index,
            is_started: Cell::new(false),
            store: Default::default(),
        };
        let tables = defs.iter().enumerate().map(table).collect();
        Self {
            arrays,
            exports,
            outputs,
            defs,
            tables,
            members: RefCell::default(),
            steps_left: steps.into(),
        }
    }

    /// Runs the program, and gives the outputs.
    pub(crate) fn finish(mut self, program: Program) -> Result<Vec<Tensor>> {
        program(&self).map_err(Stop::into_error)?;
        let mut results = Vec::new();
        for place in 0..self.outputs.len() {
            let Some(index) = self.defs.iter().position(|def| def.output == Some(place)) else {
                break;
            };
            let mut stores = Vec::from_iter(self.tables[index].store.take());
            if self.defs[index].is_variadic {
                stores = self.members.take();
            }
            for (store, &(dtype, _)) in stores.into_iter().zip(&self.outputs[place..]) {
                results.push(self.tensor(store, self.defs[index].is_moved, dtype)?);
            }
        }
        Ok(results)
    }

    fn tensor(&self, store: Store, is_moved: bool, dtype: DType) -> Result<Tensor> {
        let shape: Vec<_> = store.shape.iter().map(|&size| size as usize).collect();
        let integers = store.integers.iter().map(Cell::get);
        if is_moved {
            let moved = self.arrays.iter().filter_map(|array| array.moved);
            let sources = moved.map(|source| source.cast(dtype)).collect::<Result<Vec<_>>>()?;
            let positions: Vec<_> = integers.map(|token| token as i64 - 1).collect();
            return Tensor::gather(dtype, &Vec::from_iter(&sources), &positions, &shape);
        }
        let wide = match dtype.integer_range() {
            _ if !store.reals.is_empty() => {
                Tensor::vector(store.reals.into_iter().map(Cell::into_inner).collect())
            }
            _ if dtype == DType::Bool => {
                Tensor::vector(integers.map(|element| ![0, i128::MIN].contains(&element)).collect())
            }
            None => Tensor::vector(integers.map(super::real::of_integer).collect()),
            Some((least, greatest)) => {
                let stored = |element| match element {
                    i128::MIN => least as i64,
                    i128::MAX => greatest as i64,
                    _ => element as i64,
                };
                Tensor::vector(integers.map(stored).collect())
            }
        };
        wide.cast(dtype)?.reshape(&shape)
    }

    /// A value that the rules handed over.
    pub fn export<T: FromDatum<'a>>(&self, index: usize, name: &str) -> Step<T> {
        let value = self.exports.get(index).and_then(|value| T::from_datum(value.as_ref()?));
        value.ok_or_else(|| not_known(name))
    }

    #[inline]
    pub fn table(&self, index: usize) -> &Table {
        &self.tables[index]
    }

    /// `outputs.len()`
    pub fn output_count(&self) -> i64 {
        self.outputs.len() as i64
    }

    /// Counts the steps of a loop before it starts, so that a wild size is an error and no hang.
    #[inline]
    pub fn spend(&self, steps: u64) -> Step<()> {
        match self.steps_left.get().checked_sub(steps) {
            Some(left) => self.steps_left.set(left),
            None => return Err(too_long()),
        }
        Ok(())
    }

    #[inline]
    pub fn range(&self, start: i64, end: i64) -> Step<Range<i64>> {
        self.spend(if end > start { end.abs_diff(start) } else { 0 })?;
        Ok(start..end)
    }

    #[inline]
    pub fn items<'l, T>(&self, list: &'l [T]) -> Step<&'l [T]> {
        self.spend(list.len() as u64).map(|()| list)
    }

    #[inline]
    pub fn positions<'s>(&self, shape: &'s [i64]) -> Step<Positions<'s>> {
        let positions = Positions::new(shape);
        self.spend(positions.left)?;
        Ok(positions)
    }
}

#[cold]
fn not_known(name: &str) -> Stop {
    Error::unsupported(format!("the formula needs `{name}`, which is not known before it runs"))
        .into()
}

#[cold]
fn too_long() -> Stop {
    Stop::new(
        ErrorKind::Limit,
        "the formula's loops take too many steps for tensors of this size".into(),
    )
}
