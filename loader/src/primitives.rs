//! The runtime's functions for formulas, by the paths that plans give them.

use opspec::kernels::formula::{
    Array, Datum, FromDatum, List, Step, int, integer, list, never, real,
};

pub(crate) type Primitive = for<'a> fn(&[Datum<'a>]) -> Step<Datum<'a>>;

/// A value as the type that the checker has found it to have.
pub(crate) fn take<'a, T: FromDatum<'a>>(datum: &Datum<'a>) -> Step<T> {
    T::from_datum(datum).map_or_else(never, Ok)
}

pub(crate) fn ints(datum: &Datum<'_>) -> Step<List<i64>> {
    take(datum)
}

pub(crate) fn items<'d, 'a>(datum: &'d Datum<'a>) -> Step<&'d [Datum<'a>]> {
    if let Datum::List(items) = datum { Ok(items) } else { never() }
}

/// Each group says how its functions take their arguments, and whether they may fail.
macro_rules! primitives {
    ($wanted:expr; $($module:ident $parameters:tt $result:ident: $($name:ident)*;)*) => {
        match $wanted.split_once("::").unwrap_or_default() {
            $($((stringify!($module), stringify!($name)) => primitives!(@call $module::$name $parameters $result),)*)*
            _ => unreachable!("the loader lacks the function `{}`", $wanted),
        }
    };
    (@call $module:ident::$name:ident ($($how:ident $place:literal),*) $result:ident) => {
        |args| Ok(primitives!(@$result $module::$name($(primitives!(@$how &args[$place])),*)).into())
    };
    (@value $datum:expr) => { take($datum)? };
    (@item $datum:expr) => { Datum::clone($datum) };
    (@ints $datum:expr) => { &ints($datum)? };
    (@items $datum:expr) => { items($datum)? };
    (@gives $call:expr) => { $call };
    (@tries $call:expr) => { $call? };
}

/// The function at a path. A test of every built-in shows that none is missing.
pub(crate) fn primitive(path: &str) -> Primitive {
    primitives! {
        path;
        int(value 0) gives: bits of_bool of_integer sign;
        int(value 0) tries: abs neg of_real unsupported;
        int(value 0, value 1) gives: max min;
        int(value 0, value 1) tries: add ceil_div div mul rem sub wrap_axis wrap_index;
        int(value 0, value 1, value 2) tries: below;
        integer(value 0) gives: abs neg not of_int sign;
        integer(value 0, value 1) gives: add and max min mul or shl shr sub xor;
        integer(value 0, value 1) tries: div modulo pow rem;
        real(value 0) gives: abs acos acosh asin asinh atan atanh ceil cos cosh erf exp expm1 floor is_inf
            is_nan log log1p neg of_int of_integer round round_half_up sigmoid sign sin single sinh softplus
            sqrt tan tanh trunc;
        real(value 0, value 1) gives: add div max min modulo mul pow rem sub;
        list(items 0) gives: argsort len rev;
        list(items 0) tries: argmax argmin;
        list(items 0, value 1) tries: index;
        list(items 0, value 1, value 2) gives: slice;
        list(items 0, item 1) gives: contains;
        list(items 0, item 1) tries: index_of;
        list(items 0, items 1) tries: zip;
        list(items 0, ints 1) tries: pick without;
        list(items 0, value 1, item 2) tries: with;
        list(items 0, ints 1, item 2) tries: insert_at;
        list(items 0, ints 1, items 2) tries: with_all;
        list(ints 0) gives: is_distinct is_permutation sorted;
        list(ints 0, ints 1) gives: broadcast_from;
        list(ints 0, ints 1) tries: broadcast ravel;
        list(ints 0, value 1) tries: wrap_axes;
        list(value 0, ints 1) tries: unravel;
        Array(value 0) gives: rank shape size;
        Array(value 0) tries: dtype only_position;
    }
}
