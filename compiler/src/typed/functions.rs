//! The functions of elements.

/// A function that a `map` or a formula may call.
#[derive(Clone, Copy, Debug)]
pub struct ElementFunction {
    /// The name in specs.
    pub name: &'static str,
    /// How it is computed.
    pub form: Form,
}

/// How a function of elements is computed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// By the runtime's method of the same name, from this many numbers.
    Method(usize),
    /// Likewise, from one number to a bool.
    Test,
    /// By this variant of the runtime's `Rounding`.
    Round(&'static str),
    /// By this type in the runtime's `map::function`.
    Real(&'static str),
    /// By `max` and then `min`.
    Clamp,
}

impl ElementFunction {
    /// The one with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        ELEMENT_FUNCTIONS.iter().find(|function| function.name == name)
    }

    /// The number of arguments.
    pub const fn arity(&self) -> usize {
        match self.form {
            Form::Method(arity) => arity,
            Form::Clamp => 3,
            _ => 1,
        }
    }
}

macro_rules! functions {
    ($($name:ident: $form:ident $(($detail:expr))?,)*) => {
        &[$(ElementFunction { name: stringify!($name), form: Form::$form $(($detail))? }),*]
    };
}

/// Every function of elements.
pub const ELEMENT_FUNCTIONS: &[ElementFunction] = functions! {
    abs: Method(1),
    sign: Method(1),
    min: Method(2),
    max: Method(2),
    modulo: Method(2),
    pow: Method(2),
    clamp: Clamp,
    is_inf: Test,
    is_nan: Test,
    floor: Round("Floor"),
    ceil: Round("Ceil"),
    trunc: Round("Trunc"),
    round: Round("Even"),
    sqrt: Real("Sqrt"),
    exp: Real("Exp"),
    expm1: Real("Expm1"),
    log: Real("Log"),
    log1p: Real("Log1p"),
    sin: Real("Sin"),
    cos: Real("Cos"),
    tan: Real("Tan"),
    asin: Real("Asin"),
    acos: Real("Acos"),
    atan: Real("Atan"),
    sinh: Real("Sinh"),
    cosh: Real("Cosh"),
    tanh: Real("Tanh"),
    asinh: Real("Asinh"),
    acosh: Real("Acosh"),
    atanh: Real("Atanh"),
    erf: Real("Erf"),
    sigmoid: Real("Sigmoid"),
    softplus: Real("Softplus"),
};
