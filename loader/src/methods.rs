//! The methods of the runtime's `Context`, by the names that plans give them.

use opspec::__private::{Context, Val};

type Closure<'f, 'a> = &'f mut dyn FnMut(&mut Context<'a>, Val) -> Val;

/// A method, by the kinds of its parameters.
#[derive(Clone, Copy)]
pub(crate) enum Method {
    Unary(fn(&mut Context<'_>, Val) -> Val),
    Binary(fn(&mut Context<'_>, Val, Val) -> Val),
    Ternary(fn(&mut Context<'_>, Val, Val, Val) -> Val),
    Quaternary(fn(&mut Context<'_>, Val, Val, Val, Val) -> Val),
    OfIndex(fn(&mut Context<'_>, usize) -> Val),
    OfValues(fn(&mut Context<'_>, &[Val]) -> Val),
    WithClosure(for<'a> fn(&mut Context<'a>, Val, Closure<'_, 'a>) -> Val),
    Branch,
    Fold,
    Item,
    MapOr,
    OutputCount,
    Text,
    UnwrapOr,
}

macro_rules! methods {
    ($wanted:expr; $($variant:ident $parameters:tt: $($name:ident)*;)*) => {
        match $wanted {
            $($(stringify!($name) => Method::$variant(methods!(@call $name $parameters)),)*)*
            "branch" => Method::Branch,
            "fold" => Method::Fold,
            "item" => Method::Item,
            "map_or" => Method::MapOr,
            "output_count" => Method::OutputCount,
            "text" => Method::Text,
            "unwrap_or" => Method::UnwrapOr,
            other => unreachable!("the loader lacks the method `{other}`"),
        }
    };
    (@call $name:ident ($($parameter:ident),*)) => {
        |cx, $($parameter),*| cx.$name($($parameter),*)
    };
}

/// The method with this name. A test of every built-in shows that none is missing.
pub(crate) fn method(name: &str) -> Method {
    methods! {
        name;
        Unary(a): abs bits broadcast_all ceil dtype enumerate float_abs float_neg floor greatest
            is_distinct is_empty is_none is_permutation is_some is_static least len neg not presume
            product rank rev round shape single size sorted sqrt sum trunc usually value values
            element has_element integer_keys is_sequence members none_like optional_of sequence_of zeros;
        Binary(a, b): add between broadcast ceil_div contains div eq float_add float_div float_le
            float_lt float_max float_min float_mul float_sub index index_of le lt max min mul ne pick
            presume_unless range rem repeat sub without wrap_axes wrap_axis zip
            call_graph cast concatenate look_up map_of output_whole stack unstack;
        Ternary(a, b, c): clamp insert_at repeat_while scan_graph slice split with with_all;
        Quaternary(a, b, c, d): choose repeat_graph;
        OfIndex(index): attr input local name type_variable;
        OfValues(values): concat list;
        WithClosure(receiver, closure): all any filter flat_map is_none_or is_some_and map map_optional;
    }
}
