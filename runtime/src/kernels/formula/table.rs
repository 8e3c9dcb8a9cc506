//! The tensors that a formula defines.

use std::cell::{Cell, OnceCell};

use super::{
    place::{self, readers},
    stop::{Cause, Step, Stop},
};

/// What is known of a table before it is filled.
#[derive(Clone, Copy)]
pub struct TableDef {
    pub name: &'static str,
    /// Its place among the op's outputs, if it is one.
    pub output: Option<usize>,
    /// Whether it is all members of a variadic output. The member's number leads each position.
    pub is_variadic: bool,
    /// How many single indices its key binds.
    pub singles: usize,
    /// Whether the key binds a list of indices too.
    pub has_rest: bool,
    /// Whether its elements are tokens, which stand for elements of the inputs.
    pub is_moved: bool,
    /// Whether it reads itself, perhaps through others.
    pub is_recurrent: bool,
}

pub struct Table {
    pub(super) name: &'static str,
    pub(super) index: usize,
    pub(super) is_started: Cell<bool>,
    pub(super) store: OnceCell<Store>,
}

/// A table's elements, which are in one of the two lists.
#[derive(Default)]
pub(super) struct Store {
    pub shape: Vec<i64>,
    pub reals: Vec<Cell<f64>>,
    pub integers: Vec<Cell<i128>>,
    /// One for each element of a recurrent table, and none for others.
    pub states: Vec<Cell<State>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum State {
    #[default]
    Open,
    /// It waits for another element.
    Waiting,
    Done,
}

impl Table {
    #[inline]
    fn started(&self) -> Step<&Store> {
        self.store.get().ok_or_else(|| Stop(Box::new(Cause::NeedsTable(self.index))))
    }

    #[inline]
    fn dims(&self) -> Step<&[i64]> {
        Ok(&self.started()?.shape)
    }

    readers! {
        real get_real real_at -> f64;
        integer get_integer integer_at -> i128;
    }

    #[inline]
    fn holding(&self, offset: usize) -> Step<&Store> {
        let store = self.started()?;
        match store.states.get(offset).map(Cell::get) {
            None | Some(State::Done) => Ok(store),
            _ => Err(Stop(Box::new(Cause::NeedsElement(self.index, offset)))),
        }
    }

    #[inline]
    fn real_at(&self, offset: usize) -> Step<f64> {
        Ok(self.holding(offset)?.reals[offset].get())
    }

    #[inline]
    fn integer_at(&self, offset: usize) -> Step<i128> {
        Ok(self.holding(offset)?.integers[offset].get())
    }
}
