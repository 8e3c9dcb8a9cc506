//! Matching an op's inputs against its signature: element types, then shape patterns.

use super::{Context, Val, containers::Held};
use crate::{
    Attr, DType, ErrorKind, Operands, Value,
    signature::{DimPattern, ElementType, InputDef, kinds},
    types::Condition,
};

/// Why a shape does not fit a pattern.
enum Misfit {
    Shape,
    /// The name at this index is bound to something else.
    Name(usize),
}

impl<'a> Context<'a> {
    /// Checks the inputs, and binds the type variables and the names in patterns. The element types
    /// of `stand_ins` that come from attributes are not checked.
    pub(crate) fn bind<'v: 'a>(
        &mut self,
        inputs: &Operands<&'v Value>,
        stand_ins: &[(usize, Value)],
        names: &[&str],
    ) {
        let signature = self.signature;
        self.names = signature.inputs.len();
        self.arena.extend(std::iter::repeat_n(Val::Absent, self.names + names.len()));
        for (def, attr) in signature.attrs.iter().zip(self.attrs) {
            let Some(variable) = def.binds else { continue };
            if let Some(dtype) = attr.as_ref().and_then(Attr::bound_dtype) {
                self.bind_type(variable, dtype, def.name, false);
            }
        }
        for (index, def) in signature.inputs.iter().enumerate() {
            let group = inputs.group(index);
            // Beside an input of unknown element type, a default's is a guess.
            let is_guess = || {
                let mut peers = signature.inputs.iter().zip(inputs.groups());
                peers.any(|(other, group)| {
                    other.element == def.element && group.iter().any(|it| it.ty().dtype().is_none())
                })
            };
            let typed = stand_ins.iter().all(|&(at, _)| at != index)
                || def.default.is_some() && def.present && !is_guess();
            self.arena[index] = match group {
                _ if def.variadic => self.collect(group.len(), |cx, member| {
                    cx.bind_input(def, group[member], Some(member), typed, names)
                }),
                [value, ..] => self.bind_input(def, value, None, typed, names),
                [] => Val::Absent,
            };
        }
    }

    #[inline]
    fn bind_input(
        &mut self,
        def: &InputDef,
        value: &'a Value,
        member: Option<usize>,
        typed: bool,
        names: &[&str],
    ) -> Val {
        let is_tensor = value.ty().container().is_none();
        if !is_tensor || def.kinds != kinds::TENSOR {
            self.check_kind(def, value.ty());
        }
        let (tensor, dtype) = match is_tensor {
            true => (self.admit(value, def.name, member), value.ty().dtype()),
            false => (self.hold(Held::Given(value), def.name), value.ty().leaf_dtype()),
        };
        match (def.element, dtype.filter(|_| typed)) {
            (ElementType::Fixed(expected), Some(dtype)) if dtype != expected => {
                self.fail(ErrorKind::Type, format!("{} must be {expected}, got {dtype}", def.name));
            }
            (ElementType::Variable(variable), Some(dtype)) => {
                self.bind_type(variable, dtype, def.name, def.mixed);
            }
            _ => {}
        }
        let shape = self.shape(tensor);
        if is_tensor && let Err(misfit) = self.match_any(def.shapes, shape, names.len()) {
            self.mismatch(def, value, misfit, names);
        }
        if def.constant && !value.is_constant() {
            let message = format!("{} must be a constant, but its value is unknown", def.name);
            self.fail(ErrorKind::Type, message);
        } else if !def.values.is_empty() && def.chosen(value).is_none() {
            self.unlisted(def, value);
        }
        tensor
    }

    #[cold]
    fn unlisted(&mut self, def: &InputDef, value: &Value) {
        let strings = value.tensor().ok().flatten().and_then(|tensor| tensor.strings().ok());
        let (allowed, found) = (def.values.join(", "), strings.unwrap_or_default().concat());
        self.fail(
            ErrorKind::Invalid,
            format!("{} must be one of {allowed}, got {found:?}", def.name),
        );
    }

    #[cold]
    fn mismatch(&mut self, def: &InputDef, value: &Value, misfit: Misfit, names: &[&str]) {
        let mut message = format!("{} must be {}, got {}", def.name, def.type_text, value.ty());
        if let Misfit::Name(name) = misfit {
            message += &format!(", and {} is already {}", names[name], self.show(self.name(name)));
        }
        self.fail(ErrorKind::Type, message);
    }

    #[inline]
    fn bind_type(&mut self, index: usize, dtype: DType, name: &str, mixed: bool) {
        let bound = &mut self.type_variables[index];
        if !self.signature.type_variables[index].allows(dtype)
            || (!mixed && *bound.get_or_insert(dtype) != dtype)
        {
            self.wrong_type(index, dtype, name);
        }
    }

    #[cold]
    fn wrong_type(&mut self, index: usize, dtype: DType, name: &str) {
        let variable = &self.signature.type_variables[index];
        let message = match self.type_variables[index] {
            Some(bound) if variable.allows(dtype) => {
                format!("{name} is {dtype}, but {} is already {bound}", variable.name)
            }
            _ => {
                let allowed: Vec<_> = variable.domain().map(DType::name).collect();
                format!("{name} must be one of {}, got {dtype}", allowed.join(", "))
            }
        };
        self.fail(ErrorKind::Type, message);
    }

    /// Of alternatives that bind no names, it is enough that one may fit.
    #[inline]
    fn match_any(
        &mut self,
        patterns: &[&[DimPattern]],
        shape: Val,
        name_count: usize,
    ) -> Result<(), Misfit> {
        let may_fit = |cx: &mut Self, pattern| {
            let fits = &mut |cx: &mut Self| Val::bool(cx.match_pattern(pattern, shape).is_ok());
            cx.suppose(Condition::TRUE, fits) != Ok(Val::bool(false))
        };
        let is_named = |item: &_| matches!(item, DimPattern::Name(_) | DimPattern::Rest(Some(_)));
        match patterns {
            [] => Ok(()),
            [only] => self.match_pattern(only, shape),
            _ if patterns.iter().copied().flatten().any(is_named) => {
                self.match_first(patterns, shape, name_count)
            }
            _ if patterns.iter().any(|pattern| may_fit(self, pattern)) => Ok(()),
            _ => Err(Misfit::Shape),
        }
    }

    /// Binds the names of the first alternative that fits. If that is open, each name gets a value
    /// that covers all that may.
    #[inline(never)]
    fn match_first(
        &mut self,
        patterns: &[&[DimPattern]],
        shape: Val,
        name_count: usize,
    ) -> Result<(), Misfit> {
        let places = self.names..self.names + name_count;
        let (before, mut candidates) = (self.arena[places.clone()].to_vec(), Vec::new());
        let is_clear =
            !is_vague(shape) && before.iter().all(|&it| it == Val::Absent || !is_vague(it));
        for pattern in patterns {
            let (assumed, mut is_sure) = (self.assumptions.len(), false);
            let fits = self.suppose(Condition::TRUE, &mut |cx| {
                let fits = cx.match_pattern(pattern, shape).is_ok();
                is_sure = fits && is_clear && cx.assumptions.len() == assumed;
                Val::bool(fits)
            });
            if fits != Ok(Val::bool(false)) {
                candidates.push((pattern, self.arena[places.clone()].to_vec()));
            }
            self.arena[places.clone()].copy_from_slice(&before);
            if is_sure {
                break;
            }
        }
        match &candidates[..] {
            [] => return Err(Misfit::Shape),
            [(only, _)] => return self.match_pattern(only, shape),
            _ => {}
        }
        for name in (0..before.len()).filter(|&name| before[name] == Val::Absent) {
            let values = candidates.iter().map(|(_, values)| values[name]);
            let covering = values.reduce(|a, b| self.join(a, b));
            self.arena[places.start + name] = covering.unwrap_or(Val::Unknown);
        }
        Ok(())
    }

    fn match_pattern(&mut self, pattern: &[DimPattern], shape: Val) -> Result<(), Misfit> {
        let rest = pattern.iter().position(|item| matches!(item, DimPattern::Rest(_)));
        let (rank, fixed) =
            (self.len(shape).dim(), (pattern.len() - usize::from(rest.is_some())) as i64);
        let rank_fits = match rest {
            Some(_) => Condition::le(fixed.into(), rank),
            None => Condition::eq(fixed.into(), rank),
        };
        if !self.assume(rank_fits) {
            return Err(Misfit::Shape);
        }
        pattern.iter().enumerate().try_for_each(|(place, &item)| {
            let from_end = place as i64 - pattern.len() as i64;
            let axis = Val::int(if rest.is_some_and(|rest| place > rest) {
                from_end
            } else {
                place as i64
            });
            match item {
                DimPattern::Any | DimPattern::Rest(None) => Ok(()),
                DimPattern::Size(size) => {
                    let dim = self.index(shape, axis).dim();
                    self.assume(Condition::eq(dim, size.into())).then_some(()).ok_or(Misfit::Shape)
                }
                DimPattern::Name(name) => {
                    let dim = self.index(shape, axis);
                    self.bind_name(name, dim)
                }
                DimPattern::Rest(Some(name)) => {
                    let end = if from_end == -1 { Val::Absent } else { Val::int(from_end + 1) };
                    let dims = match shape {
                        Val::List(span) => {
                            Val::span(span.start() + place, span.len() - fixed as usize)
                        }
                        _ if pattern.len() == 1 => shape,
                        _ => self.slice(shape, axis, end),
                    };
                    self.bind_name(name, dims)
                }
            }
        })
    }

    #[inline]
    fn bind_name(&mut self, name: usize, value: Val) -> Result<(), Misfit> {
        let slot = &mut self.arena[self.names + name];
        if *slot == Val::Absent {
            *slot = value;
            return Ok(());
        }
        self.bind_again(name, value)
    }

    fn bind_again(&mut self, name: usize, value: Val) -> Result<(), Misfit> {
        let earlier = self.name(name);
        let equal = self.eq(earlier, value);
        if !self.assume(equal.condition()) {
            return Err(Misfit::Name(name));
        }
        if is_vague(earlier) {
            self.arena[self.names + name] = value;
        }
        Ok(())
    }

    /// An input: a tensor, a list of them, or absent.
    #[inline]
    pub fn input(&self, index: usize) -> Val {
        self.arena[index]
    }

    /// What a name in a pattern is bound to.
    #[inline]
    pub fn name(&self, index: usize) -> Val {
        self.arena[self.names + index]
    }

    pub fn type_variable(&self, index: usize) -> Val {
        let only = || {
            let variable = &self.signature.type_variables[index];
            variable.domain().next().filter(|_| variable.domain.count_ones() == 1)
        };
        self.type_variables[index].or_else(only).map_or(Val::Unknown, Val::dtype)
    }
}

/// Whether comparing with this value teaches nothing.
fn is_vague(value: Val) -> bool {
    match value {
        Val::Symbolic(expression) => expression.dim().is_anonymous(),
        Val::Static(_) | Val::List(_) => false,
        _ => true,
    }
}
