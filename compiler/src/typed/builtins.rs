//! The built-in functions and methods. A test runs each example against the runtime.

use super::scheme::{
    Bindings,
    Scheme::{self, *},
};

/// One overload of a function or method.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    /// The name in rules.
    pub name: &'static str,
    /// What it gives.
    pub doc: &'static str,
    /// A rule that uses it, and is true.
    pub example: &'static str,
    /// Whether the first parameter is written before a dot.
    pub(crate) is_method: bool,
    pub(crate) params: &'static [Scheme],
    pub(crate) result: Scheme,
    /// The method of the runtime's `Context` that it calls.
    pub runtime: &'static str,
}

impl Builtin {
    /// The functions or the methods with this name.
    pub(crate) fn overloads(name: &str, is_method: bool) -> impl Iterator<Item = &'static Self> {
        BUILTINS
            .iter()
            .filter(move |builtin| builtin.name == name && builtin.is_method == is_method)
    }

    /// Whether the first parameter is written before a dot.
    pub fn is_method(&self) -> bool {
        self.is_method
    }

    /// Whether a formula can call it. The others speak of what is known before an op runs.
    pub fn is_concrete(&self) -> bool {
        let is_plain = |scheme: &Scheme| Bindings::new().resolve(scheme).is_plain();
        !matches!(self.name, "is_static" | "between")
            && self.params.iter().chain([&self.result]).all(is_plain)
    }

    /// How it is called: `[A].contains(A) -> bool`.
    pub fn signature(&self) -> String {
        let mut params: Vec<_> = self.params.iter().map(Scheme::to_string).collect();
        let receiver = if self.is_method { params.remove(0) + "." } else { String::new() };
        format!("{receiver}{}({}) -> {}", self.name, params.join(", "), self.result)
    }
}

const INTS: Scheme = List(&Int);
const NUMBERS: Scheme = List(&N);
const TENSORS: Scheme = List(&Tensor);
const ENDS: Scheme = Pair(&TENSORS, &List(&TENSORS));
const LIST: Scheme = List(&A);
const MAYBE: Scheme = Optional(&A);
const TEST: Scheme = Closure(&[A], &Bool);

macro_rules! builtins {
    ($($kind:ident $name:ident $(as $runtime:ident)? ($($param:expr),*) -> $result:expr, $doc:literal, $example:literal;)*) => {
        &[$(Builtin {
            name: stringify!($name),
            doc: $doc,
            example: $example,
            is_method: builtins!(@is_method $kind),
            params: &[$($param),*],
            result: $result,
            runtime: [$(stringify!($runtime),)? stringify!($name)][0],
        }),*]
    };
    (@is_method function) => { false };
    (@is_method method) => { true };
}

/// Every built-in. Of the overloads of a name, the first that fits is taken.
pub const BUILTINS: &[Builtin] = builtins! {
    function min(Int, Int) -> Int, "the lesser", "min(3, 5) == 3";
    function min as float_min(Float, Float) -> Float, "the lesser", "min(0.5, 2) == 0.5";
    function max(Int, Int) -> Int, "the greater", "max(3, 5) == 5";
    function max as float_max(Float, Float) -> Float, "the greater", "max(2.5, 2) == 2.5";
    function clamp(Int, Int, Int) -> Int, "the first, kept between the others", "clamp(9, 0, 4) == 4";
    function abs(Int) -> Int, "the magnitude", "abs(-3) == 3";
    function abs as float_abs(Float) -> Float, "the magnitude", "abs(-0.5) == 0.5";
    function ceil_div(Int, Int) -> Int, "the quotient, rounded up", "ceil_div(7, 2) == 4";
    function floor(Float) -> Int, "rounds down", "floor(-1.5) == -2";
    function ceil(Float) -> Int, "rounds up", "ceil(1.25) == 2";
    function round(Float) -> Int, "rounds to the nearest, and halves up", "round(2.5) == 3";
    function sqrt(Float) -> Float, "the square root", "sqrt(6.25) == 2.5";
    function wrap_axis(Int, Int) -> Int, "an axis of a rank, counted from the start; an error if out of range", "wrap_axis(-1, 4) == 3";
    function wrap_axes(INTS, Int) -> INTS, "`wrap_axis` of each", "wrap_axes([0, -2], 4) == [0, 2]";
    function broadcast(INTS, INTS) -> INTS, "the shape that both broadcast to; an error if there is none", "broadcast([2, 1], [3]) == [2, 3]";
    function broadcast_all(List(&INTS)) -> INTS, "the shape that all broadcast to", "broadcast_all([[2, 1], [], [0]]) == [2, 0]";
    function is_permutation(INTS) -> Bool, "whether it has each number below its length once", "is_permutation([2, 0, 1])";
    function is_distinct(INTS) -> Bool, "whether no two items are equal", "!is_distinct([4, 1, 4])";
    function is_static(A) -> Bool, "whether the value is fully known; only in constraints", "is_static([2, 3])";
    function presume(Bool) -> Bool, "the condition; if that is undecided, true, and reported as an assumption", "!presume(1 > 2)";
    function presume_unless(Bool, Bool) -> Bool, "whether either holds; unless the first is proven, the second is presumed", "presume_unless(2 > 1, 1 > 2)";
    function usually(Bool) -> Bool, "the condition; if that is undecided, but the same for all sizes from 1 to 4096, that answer, reported as an assumption", "usually(2 > 1)";
    function between(Int, Int) -> Int, "a size in this range, ends included, that depends on data", "between(2, 5) <= 5";
    function bits(DType) -> Int, "the bits in an element", "bits(f16) == 16";

    method len(LIST) -> Int, "the number of items", "[4, 5].len() == 2";
    method is_empty(LIST) -> Bool, "whether it has no items", "(3..3).is_empty()";
    method sum(INTS) -> Int, "the sum, 0 if it is empty", "[2, 3].sum() == 5";
    method product(INTS) -> Int, "the product, 1 if it is empty", "[2, 3].product() == 6";
    method min as least(INTS) -> Int, "the least item", "[4, 2, 3].min() == 2";
    method max as greatest(INTS) -> Int, "the greatest item", "[2, 4, 3].max() == 4";
    method contains(LIST, A) -> Bool, "whether an item equals this", "[f16, f32].contains(f32)";
    method index_of(LIST, A) -> Int, "the first position of an item; an error if it has none", "[7, 8].index_of(8) == 1";
    method rev(LIST) -> LIST, "the items, last first", "[1, 2].rev() == [2, 1]";
    method sorted(INTS) -> INTS, "the items, least first", "[3, 1, 2].sorted() == [1, 2, 3]";
    method enumerate(LIST) -> List(&Pair(&Int, &A)), "each item after its position", "[7].enumerate() == [(0, 7)]";
    method zip(LIST, List(&B)) -> List(&Pair(&A, &B)), "the items in pairs; an error if the lengths differ", "[1].zip([2]) == [(1, 2)]";
    method with(LIST, Int, A) -> LIST, "the list with one position replaced", "[1, 2].with(-1, 9) == [1, 9]";
    method with_all(LIST, INTS, LIST) -> LIST, "the list with several positions replaced", "[1, 2, 3].with_all([2, 0], [8, 9]) == [9, 2, 8]";
    method without(LIST, INTS) -> LIST, "the list without these positions", "[5, 6, 7].without([0, -1]) == [6]";
    method insert_at(LIST, INTS, A) -> LIST, "the list with an item at these positions of the result", "[5].insert_at([0, -1], 1) == [1, 5, 1]";
    method pick(LIST, INTS) -> LIST, "the items at these positions", "[5, 6, 7].pick([2, 0]) == [7, 5]";
    method map(LIST, Closure(&[A], &B)) -> List(&B), "the result for each item", "[1, 2].map(|x| x * 2) == [2, 4]";
    method flat_map(LIST, Closure(&[A], &List(&B))) -> List(&B), "the results, joined", "[1, 2].flat_map(|x| [x, 0]) == [1, 0, 2, 0]";
    method filter(LIST, TEST) -> LIST, "the items that pass", "[1, 2, 3].filter(|x| x != 2) == [1, 3]";
    method all(LIST, TEST) -> Bool, "whether every item passes", "[1, 2].all(|x| x > 0)";
    method any(LIST, TEST) -> Bool, "whether some item passes", "[1, 2].any(|x| x > 1)";
    method fold(LIST, B, Closure(&[B, A], &B)) -> B, "the start, combined with each item in turn", "[1, 2].fold(7, |a, x| a * 10 + x) == 712";

    method is_some(MAYBE) -> Bool, "whether it is present", "Some(1).is_some()";
    method is_none(MAYBE) -> Bool, "whether it is absent", "None.is_none()";
    method unwrap_or(MAYBE, Lazy(&A)) -> A, "the value, or else this one", "None.unwrap_or(3) == 3";
    method map as map_optional(MAYBE, Closure(&[A], &B)) -> Optional(&B), "the result for the value, if present", "Some(1).map(|x| x + 1) == Some(2)";
    method map_or(MAYBE, C, Closure(&[A], &C)) -> C, "the result for the value, or else the first argument", "Some(1).map_or(0, |x| x + 1) == 2";
    method is_none_or(MAYBE, TEST) -> Bool, "whether it is absent or passes", "None.is_none_or(|x| x > 0)";
    method is_some_and(MAYBE, TEST) -> Bool, "whether it is present and passes", "Some(1).is_some_and(|x| x > 0)";

    method split(Tensor, Int, INTS) -> TENSORS, "the parts of these sizes along an axis", "x.split(1, [1, 2])[1].values == [2, 3, 5, 6]";
    method unstack(Tensor, Int) -> TENSORS, "each slice along an axis, without that axis", "x.unstack(0)[1].values == [4, 5, 6]";
    method zeros(Tensor) -> Tensor, "a tensor of the same type, full of zeros", "x.zeros().values == [0; 6]";
    method concat as concatenate(TENSORS, Int) -> Tensor, "the tensors, joined along an axis", "[x, x].concat(-1).shape == [2, 6]";
    method stack(TENSORS, Int) -> Tensor, "the tensors, along a new axis", "[x, x, x].stack(1).shape == [2, 3, 3]";
    method is_sequence(Tensor) -> Bool, "whether the value is a sequence", "!x.is_sequence()";
    method members(Tensor) -> TENSORS, "the members of a sequence", "sequence_of([x, x]).members().len() == 2";
    method has_element(Tensor) -> Bool, "false for an optional that holds nothing, and true for any other value", "x.has_element()";
    method element(Tensor) -> Tensor, "what an optional holds, or any other value itself; an error if it holds nothing", "optional_of(x).element().rank == 2";
    function sequence_of(TENSORS) -> Tensor, "a sequence with these members", "sequence_of([x]).is_sequence()";
    function optional_of(Tensor) -> Tensor, "an optional that holds the value", "optional_of(x).has_element()";
    function none_like(Tensor) -> Tensor, "an optional that holds nothing, where it could hold such a value", "!none_like(x).has_element()";
    function map_of(INTS, Tensor) -> Tensor, "a map from each key to an element of a vector", "!map_of([7, 8, 9], x.unstack(0)[0]).is_sequence()";
    function map_of(List(&Text), Tensor) -> Tensor, "the same, with strings as keys", "!map_of([\"a\", \"b\"], x.unstack(1)[0]).is_sequence()";
    method look_up(Tensor, INTS) -> Tensor, "a vector with the map's value for each key, or zero where it has none", "map_of([7, 8], x.unstack(1)[0]).look_up([8, 9]).values == [4, 0]";
    method look_up(Tensor, List(&Text)) -> Tensor, "the same, with strings as keys", "map_of([\"a\", \"b\"], x.unstack(1)[0]).look_up([\"b\"]).value == 4";
    method keys as integer_keys(Tensor) -> INTS, "the keys of a map whose keys are ints", "map_of([7, 8], x.unstack(1)[0]).keys() == [7, 8]";
    method cast(Tensor, DType) -> Tensor, "the elements, converted to another type", "x.cast(f32).dtype == f32";
    method call as call_graph(Graph, TENSORS) -> TENSORS, "the graph's results for these arguments", "add.call([x, x])[0].values[2] == 6";
    function choose(Bool, Graph, Graph, TENSORS) -> TENSORS, "the results of the first graph if the condition holds, and else of the second", "choose(true, add, double, [x, x]).len() == 2";
    method repeat as repeat_graph(Graph, Int, Bool, TENSORS) -> ENDS, "a loop of at most so many trips, if the bool lets it start. The graph takes the trip's number, `true` and the state, and gives whether to go on, the next state and any items. The result is the last state, and a list for each item", "double.repeat(3, true, [x]).0[0].values[0] == 8";
    method repeat_while(Graph, Graph, TENSORS) -> TENSORS, "a loop that goes on while the second graph gives true for the state. The first graph gives the next state, and the result is the last", "add.repeat_while(small, [x, x]).len() == 2";
    method scan as scan_graph(Graph, TENSORS, List(&TENSORS)) -> ENDS, "a loop over lists of one length. The graph takes the state and one tensor of each list, and gives the next state and any items. The result is as for `repeat`", "add.scan([x], [[x, x]]).1[0][1].values[0] == 3";
};

/// What formulas have besides. These come before the others of the same name.
pub const FORMULA_BUILTINS: &[Builtin] = builtins! {
    function positions(INTS) -> List(&INTS), "every position in a shape, in row-major order", "positions([2, 1]) == [[0, 0], [1, 0]]";
    function broadcast_from(INTS, INTS) -> INTS, "where a position reads in a tensor of this shape that is broadcast", "broadcast_from([4, 5, 6], [1, 7]) == [0, 6]";
    function wrap_index(Int, Int) -> Int, "an index into an axis of a size, counted from the start; an error if out of range", "wrap_index(-1, 4) == 3";
    function below(Int, Int, Text) -> Int, "the first, if it is at least 0 and below the second; otherwise an error that calls it by the text", "below(2, 3, \"class\") == 2";
    function unsupported(Text) -> Int, "no result: the op cannot run in this case, for the reason given", "if 1 < 2 { true } else { unsupported(\"no such case\") == 0 }";
    function ravel(INTS, INTS) -> Int, "the number of a position in a shape, in row-major order", "ravel([1, 2], [2, 3]) == 5";
    function unravel(Int, INTS) -> INTS, "the position with this number", "unravel(5, [2, 3]) == [1, 2]";
    method sum(NUMBERS) -> N, "the sum, 0 if it is empty", "[0.5, 2].sum() == 2.5";
    method product(NUMBERS) -> N, "the product, 1 if it is empty", "[0.5, 3].product() == 1.5";
    method min as least(NUMBERS) -> N, "the least item, or NaN if one is", "[0.5, 2].min() == 0.5";
    method max as greatest(NUMBERS) -> N, "the greatest item, or NaN if one is", "[0.5, 2].max() == 2";
    method argmin(NUMBERS) -> Int, "the first position of a NaN, or else of the least item", "[3, 1, 1].argmin() == 1";
    method argmax(NUMBERS) -> Int, "the first position of a NaN, or else of the greatest item", "[1, 3, 3].argmax() == 1";
    method argsort(NUMBERS) -> INTS, "the positions of the items, least first and NaN last; equal ones keep their order", "[3, 1, 3].argsort() == [1, 0, 2]";
    method find(LIST, TEST) -> MAYBE, "the first item that passes", "[1, 2, 4].find(|x| x > 1) == Some(2)";
};
