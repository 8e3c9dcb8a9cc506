//! The element types of 8 bits or fewer that Rust has no type for.
//!
//! Each element takes one byte, whose low bits are its code. Nothing computes on the codes: they
//! are widened to a [runnable](DType::is_runnable) type, and results are narrowed again.

use super::{Element, Tensor};
use crate::{DType, Result};

/// What narrowing to a float does with a number that the type does not have.
#[derive(Clone, Copy, Default)]
pub(crate) struct Narrowing {
    /// Whether a number beyond the range becomes the largest one, and not an infinity or NaN.
    pub saturate: bool,
    /// Only `f8e8m0` heeds this. The others round to the nearest, and a tie to the even code.
    pub direction: Direction,
}

/// Which of the two neighbouring powers of two a magnitude becomes.
#[derive(Clone, Copy, Default)]
pub(crate) enum Direction {
    Up,
    Down,
    /// A tie goes up.
    #[default]
    Nearest,
}

/// Which codes of a float format are no finite numbers.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    None,
    /// All bits but the sign are set in NaN.
    Nan,
    /// The code of a negative zero is NaN.
    NanForNegativeZero,
    /// The greatest exponent holds the infinities and NaNs.
    Ieee,
}

/// A float of a sign, an exponent and a fraction.
#[derive(Clone, Copy)]
struct Format {
    sign: u8,
    fraction_bits: i32,
    /// That of the least normal number.
    least_exponent: i32,
    specials: Specials,
}

impl Format {
    fn of(dtype: DType) -> Option<Self> {
        let (fraction_bits, least_exponent, specials) = match dtype {
            DType::F4E2M1 => (1, 0, Specials::None),
            DType::F6E2M3 => (3, 0, Specials::None),
            DType::F6E3M2 => (2, -2, Specials::None),
            DType::F8E4M3Fn => (3, -6, Specials::Nan),
            DType::F8E4M3Fnuz => (3, -7, Specials::NanForNegativeZero),
            DType::F8E5M2 => (2, -14, Specials::Ieee),
            DType::F8E5M2Fnuz => (2, -15, Specials::NanForNegativeZero),
            _ => return None,
        };
        Some(Self { sign: 1 << (dtype.bits() - 1), fraction_bits, least_exponent, specials })
    }

    /// The code of the largest finite number.
    fn largest(self) -> u8 {
        match self.specials {
            Specials::None | Specials::NanForNegativeZero => self.sign - 1,
            Specials::Nan => self.sign - 2,
            Specials::Ieee => self.sign - 1 - (1 << self.fraction_bits),
        }
    }

    fn decode(self, code: u8) -> f64 {
        let bits = code & (self.sign - 1);
        let magnitude = match self.specials {
            Specials::NanForNegativeZero if code == self.sign => f64::NAN,
            Specials::Ieee if bits == self.largest() + 1 => f64::INFINITY,
            _ if bits > self.largest() => f64::NAN,
            _ => {
                let doublings = (i32::from(bits) >> self.fraction_bits).max(1) - 1;
                let steps = i32::from(bits) - (doublings << self.fraction_bits);
                f64::from(steps)
                    * power_of_two(self.least_exponent + doublings - self.fraction_bits)
            }
        };
        if code & self.sign == 0 { magnitude } else { -magnitude }
    }

    fn encode(self, number: f64, saturate: bool) -> u8 {
        let sign = if number.is_sign_negative() { self.sign } else { 0 };
        let nan = match self.specials {
            Specials::None | Specials::NanForNegativeZero => self.sign,
            Specials::Nan | Specials::Ieee => sign | (self.sign - 1),
        };
        if number.is_nan() {
            return nan;
        }
        let magnitude = number.abs().min(f32::MAX.into());
        let exponent = exponent_of(magnitude).max(self.least_exponent);
        let steps = (magnitude * power_of_two(self.fraction_bits - exponent)).round_ties_even();
        // Rounding up past the last step carries into the exponent.
        let bits = ((exponent - self.least_exponent) << self.fraction_bits) + steps as i32;
        match self.specials {
            Specials::NanForNegativeZero if bits == 0 => 0,
            _ if bits <= self.largest().into() => sign | bits as u8,
            specials if saturate || specials == Specials::None => sign | self.largest(),
            Specials::Ieee => sign | (self.largest() + 1),
            _ => nan,
        }
    }
}

/// The code of 1 in `f8e8m0`, which has only the exponent. Its last code is NaN.
const UNIT: i32 = 127;

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

fn exponent_of(magnitude: f64) -> i32 {
    (magnitude.to_bits() >> 52) as i32 - 1023
}

fn encode_power(number: f64, Narrowing { saturate, direction }: Narrowing) -> u8 {
    let exponent = exponent_of(number.abs());
    let excess = number.abs() / power_of_two(exponent.max(-UNIT));
    let rounds_up = match direction {
        Direction::Up => excess > 1.0,
        Direction::Down => false,
        Direction::Nearest => excess >= 1.5,
    };
    match exponent + i32::from(rounds_up) + UNIT {
        _ if number.is_nan() => u8::MAX,
        code => code.clamp(0, 2 * UNIT + i32::from(!saturate)) as u8,
    }
}

fn decode(dtype: DType, code: u8) -> f64 {
    match (Format::of(dtype), dtype.integer_range()) {
        (Some(format), _) => format.decode(code),
        (_, Some((least, most))) if i128::from(code) > most => f64::from(code) + 2.0 * least as f64,
        (_, Some(_)) => code.into(),
        _ if code == u8::MAX => f64::NAN,
        _ => power_of_two(i32::from(code) - UNIT),
    }
}

/// Fills `out` with the numbers that the codes stand for, converted as by `as`.
pub(super) fn widen<T: Element>(dtype: DType, codes: &[u8], out: &mut [T]) {
    let number = |code| match decode(dtype, code) {
        number if dtype.is_integer() => T::from_i128(number as i128),
        number => T::from_f64(number),
    };
    let table: Vec<T> = (0..=u8::MAX >> (8 - dtype.bits())).map(number).collect();
    out.iter_mut().zip(codes).for_each(|(out, &code)| *out = table[usize::from(code)]);
}

impl Tensor {
    /// The same numbers in a runnable type: `i8` or `f32`, if they have a narrow one.
    #[doc(hidden)]
    pub fn widened(&self) -> Result<Self> {
        match self.dtype {
            dtype if !dtype.is_narrow() => Ok(self.clone()),
            dtype => self.cast(if dtype.is_integer() { DType::I8 } else { DType::F32 }),
        }
    }

    /// The elements in a narrow type. An integer wraps around. A float that is too large for an
    /// integer type becomes 0, which is what ONNX's tests expect.
    pub(crate) fn narrowed(&self, dtype: DType, how: Narrowing) -> Result<Self> {
        let (format, range) = (Format::of(dtype), dtype.integer_range());
        if range.is_some() && !self.dtype.is_float() {
            let wrapped = self.cast(DType::U8)?;
            return Self::from_shared(dtype, &self.shape, wrapped.bytes);
        }
        let encode = |number: f64| match (format, range) {
            (Some(format), _) => format.encode(number, how.saturate),
            (_, Some((least, most))) if (least..=most).contains(&(number as i128)) => {
                number as i8 as u8
            }
            (_, Some(_)) => 0,
            _ => encode_power(number, how),
        };
        let source = if self.dtype == DType::String { &self.cast(DType::F64)? } else { self };
        Self::build_bytes(dtype, &self.shape, |out| {
            let mut numbers = [0.0; 2048];
            for (index, out) in out.chunks_mut(numbers.len()).enumerate() {
                source.read_into(index * numbers.len(), &mut numbers[..out.len()])?;
                out.iter_mut().zip(&numbers).for_each(|(out, &number)| *out = encode(number));
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn through(dtype: DType, how: Narrowing, numbers: &[f64]) -> String {
        let narrow = Tensor::vector(numbers.to_vec()).narrowed(dtype, how).unwrap();
        format!("{:?}", narrow.cast(DType::F64).unwrap().as_slice::<f64>().unwrap())
    }

    #[test]
    fn each_code_that_is_a_number_comes_back_from_it() {
        for &dtype in DType::ALL.iter().filter(|dtype| dtype.is_narrow()) {
            for code in 0..=u8::MAX >> (8 - dtype.bits()) {
                let number = decode(dtype, code);
                let back = Tensor::scalar(number).cast(dtype).unwrap();
                assert!(back.as_bytes() == [code] || number.is_nan(), "{dtype} {code}: {back:?}");
            }
        }
    }

    #[test]
    fn a_number_beyond_the_range_saturates_on_request() {
        let saturating = Narrowing { saturate: true, ..Narrowing::default() };
        for (dtype, plain, saturated) in [
            (DType::F8E4M3Fn, "[NaN, NaN]", "[448.0, -448.0]"),
            (DType::F8E4M3Fnuz, "[NaN, NaN]", "[240.0, -240.0]"),
            (DType::F8E5M2, "[inf, -inf]", "[57344.0, -57344.0]"),
            (DType::F8E5M2Fnuz, "[NaN, NaN]", "[57344.0, -57344.0]"),
            (DType::F6E2M3, "[7.5, -7.5]", "[7.5, -7.5]"),
            (DType::F6E3M2, "[28.0, -28.0]", "[28.0, -28.0]"),
            (DType::F4E2M1, "[6.0, -6.0]", "[6.0, -6.0]"),
        ] {
            let numbers = [1e6, f64::NEG_INFINITY];
            assert_eq!(through(dtype, Narrowing::default(), &numbers), plain);
            assert_eq!(through(dtype, saturating, &numbers), saturated);
        }
    }

    #[test]
    fn a_tie_goes_to_the_even_code() {
        let rounded = through(DType::F4E2M1, Narrowing::default(), &[0.25, 0.75, 1.75, 2.5, 5.0]);
        assert_eq!(rounded, "[0.0, 1.0, 2.0, 2.0, 4.0]");
    }

    #[test]
    fn a_power_of_two_is_chosen_in_the_given_direction() {
        for (direction, expected) in [
            (Direction::Up, "[2.0, 4.0, 4.0]"),
            (Direction::Down, "[2.0, 2.0, 2.0]"),
            (Direction::Nearest, "[2.0, 2.0, 4.0]"),
        ] {
            let how = Narrowing { saturate: false, direction };
            assert_eq!(through(DType::F8E8M0, how, &[2.0, 2.5, 3.0]), expected);
        }
    }
}
