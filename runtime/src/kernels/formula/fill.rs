//! Filling tables. Each is filled when it is first read, and one that reads itself is filled an
//! element at a time, as each is needed.

use std::cell::Cell;

use super::{
    list::{self, List, Positions},
    run::Run,
    stop::{Cause, Step, Stop},
    table::{State, Store},
};
use crate::{
    Error,
    tensor::{element_count, out_of_memory},
};

/// How to work out one table.
pub struct Definition<'f> {
    /// The shape, unless it is that of an output.
    pub extents: Option<&'f dyn Fn() -> Step<List<i64>>>,
    pub element: Element<'f>,
}

/// The element at a position.
pub enum Element<'f> {
    Real(&'f dyn Fn(&[i64]) -> Step<f64>),
    Integer(&'f dyn Fn(&[i64]) -> Step<i128>),
}

impl Run<'_> {
    /// Fills the outputs that are asked for, and the tables that those read.
    pub fn fill(&self, definitions: &[Definition<'_>]) -> Step<()> {
        let filler = Filler { run: self, definitions };
        for (index, def) in self.defs.iter().enumerate() {
            match def.output.filter(|&place| place < self.outputs.len()) {
                Some(first) if def.is_variadic => filler.fill_members(index, first)?,
                Some(_) => filler.fill_output(index)?,
                None => {}
            }
        }
        Ok(())
    }
}

struct Filler<'r, 'a> {
    run: &'r Run<'a>,
    definitions: &'r [Definition<'r>],
}

impl Filler<'_, '_> {
    fn fill_members(&self, index: usize, first: usize) -> Step<()> {
        for place in first..self.run.outputs.len() {
            let store = self.allocate(index, self.output_shape(index, place)?)?;
            let (mut positions, mut offset) = (Positions::new(&store.shape), 0);
            while let Some(position) = positions.advance() {
                let led = [&[(place - first) as i64], position].concat();
                self.retrying(|| self.compute(index, &store, offset, &led))?;
                offset += 1;
            }
            self.run.members.borrow_mut().push(store);
        }
        Ok(())
    }

    fn fill_output(&self, index: usize) -> Step<()> {
        let store = self.store(index)?;
        (0..store.states.len()).try_for_each(|offset| self.demand(index, offset))
    }

    /// A table's elements, which are all there unless it is recurrent.
    fn store(&self, index: usize) -> Step<&Store> {
        let (table, def) = (self.run.table(index), &self.run.defs[index]);
        if let Some(store) = table.store.get() {
            return Ok(store);
        }
        if table.is_started.replace(true) {
            return Err(Stop::invalid(format!(
                "the shape of {} depends on its elements",
                def.name
            )));
        }
        let shape = match (self.definitions[index].extents, def.output) {
            (Some(extents), _) => {
                let shape = self.retrying(extents)?;
                self.run.spend(Positions::new(&shape).left)?;
                shape.to_vec()
            }
            (None, place) => self.output_shape(index, place.unwrap_or(usize::MAX))?,
        };
        let store = self.allocate(index, shape)?;
        if !def.is_recurrent {
            let (mut positions, mut offset) = (Positions::new(&store.shape), 0);
            while let Some(position) = positions.advance() {
                self.retrying(|| self.compute(index, &store, offset, position))?;
                offset += 1;
            }
        }
        Ok(table.store.get_or_init(|| store))
    }

    fn output_shape(&self, index: usize, place: usize) -> Step<Vec<i64>> {
        let Some((_, Some(shape))) = self.run.outputs.get(place) else {
            let name = self.run.defs[index].name;
            let message =
                format!("the shape of {name} is not known, so its key must give each size");
            return Err(Error::unsupported(message).into());
        };
        Ok(shape.iter().map(|&size| size as i64).collect())
    }

    fn allocate(&self, index: usize, shape: Vec<i64>) -> Step<Store> {
        let def = &self.run.defs[index];
        if shape.len() < def.singles || shape.len() > def.singles && !def.has_rest {
            let (name, count) = (def.name, def.singles);
            return Err(Stop::invalid(format!(
                "{name} has the shape {shape:?}, and its formula {count} indices"
            )));
        }
        let sizes = shape.iter().map(|&size| usize::try_from(size)).collect::<Result<Vec<_>, _>>();
        let negative =
            |_| Stop::invalid(format!("{} would have a negative size: {shape:?}", def.name));
        let len = element_count(&sizes.map_err(negative)?)?;
        let is_real = matches!(self.definitions[index].element, Element::Real(_));
        let only_if = |wanted: bool| if wanted { len } else { 0 };
        Ok(Store {
            shape,
            reals: cells(only_if(is_real))?,
            integers: cells(only_if(!is_real))?,
            states: cells(only_if(def.is_recurrent))?,
        })
    }

    #[inline]
    fn compute(&self, index: usize, store: &Store, offset: usize, position: &[i64]) -> Step<()> {
        let stored = match self.definitions[index].element {
            Element::Real(element) => element(position).map(|x| store.reals[offset].set(x)),
            Element::Integer(element) => element(position).map(|x| store.integers[offset].set(x)),
        };
        stored.map_err(|stop| stop.in_formula_for(self.run.defs[index].name, position))
    }

    /// Repeats some work until nothing that it reads is missing.
    #[inline]
    fn retrying<T>(&self, work: impl Fn() -> Step<T>) -> Step<T> {
        loop {
            let stop = match work() {
                Ok(result) => return Ok(result),
                Err(stop) => stop,
            };
            match *stop.0 {
                Cause::Failed(_) => return Err(stop),
                Cause::NeedsTable(index) => _ = self.store(index)?,
                Cause::NeedsElement(index, offset) => self.demand(index, offset)?,
            }
        }
    }

    /// Works out an element of a recurrent table. The chain of those that it waits for may be as
    /// long as the table, so it is kept in a list and not on the call stack.
    fn demand(&self, index: usize, offset: usize) -> Step<()> {
        if self.store(index)?.states[offset].get() == State::Done {
            return Ok(());
        }
        let mut waiting = List::new();
        self.wait_for(index, offset, &mut waiting)?;
        while let Some(&(index, offset)) = waiting.last() {
            let store = self.store(index)?;
            let position = list::unravel(offset as i64, &store.shape)?;
            let Err(stop) = self.compute(index, store, offset, &position) else {
                store.states[offset].set(State::Done);
                waiting.pop();
                continue;
            };
            match *stop.0 {
                Cause::Failed(_) => return Err(stop),
                Cause::NeedsTable(index) => _ = self.store(index)?,
                Cause::NeedsElement(index, offset) => self.wait_for(index, offset, &mut waiting)?,
            }
        }
        Ok(())
    }

    fn wait_for(
        &self,
        index: usize,
        offset: usize,
        waiting: &mut List<(usize, usize)>,
    ) -> Step<()> {
        let store = self.store(index)?;
        if store.states[offset].replace(State::Waiting) == State::Waiting {
            let (name, position) =
                (self.run.defs[index].name, list::unravel(offset as i64, &store.shape)?);
            return Err(Stop::invalid(format!("{name}{position:?} is defined in terms of itself")));
        }
        waiting.push((index, offset));
        Ok(())
    }
}

fn cells<T: Copy + Default>(len: usize) -> Step<Vec<Cell<T>>> {
    let mut cells = Vec::new();
    cells.try_reserve_exact(len).map_err(|_| out_of_memory::<T>(len))?;
    cells.resize(len, Cell::default());
    Ok(cells)
}
