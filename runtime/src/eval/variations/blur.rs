//! Forgetting some of what is known of concrete inputs.

use std::collections::HashMap;

use super::random::Random;
use crate::{Dim, Operands, Shape, TensorType, Value, eval::Request};

/// Larger numbers stay as they are: they say "to the end", and are no sizes.
const MAX_BLURRED: i64 = 1 << 32;

/// Inputs that describe the concrete ones, among others.
pub struct Blurred {
    pub request: Request,
    /// The concrete value of each symbol, and of each input's rank and dims as assumptions name them.
    pub sizes: HashMap<String, i64>,
}

struct Blur<'a> {
    random: &'a mut Random,
    sizes: HashMap<String, i64>,
}

pub fn blur(concrete: &Request, random: &mut Random) -> Blurred {
    let mut blur = Blur { random, sizes: HashMap::new() };
    let mut inputs = Operands::new();
    for (def, group) in concrete.op.signature().inputs().iter().zip(concrete.inputs.groups()) {
        inputs.push(group.iter().enumerate().map(|(member, value)| {
            let place = if def.is_variadic() { format!("[{member}]") } else { String::new() };
            blur.note_shape(&format!("{}{place}", def.name()), value.ty().shape());
            if def.constant { value.clone() } else { blur.value(value) }
        }));
    }
    Blurred { request: Request { op: concrete.op.clone(), inputs }, sizes: blur.sizes }
}

impl Blur<'_> {
    fn note_shape(&mut self, label: &str, shape: &Shape) {
        let dims = shape.dims().unwrap_or_default();
        self.sizes.insert(format!("{label}.rank"), dims.len() as i64);
        let sizes = dims
            .iter()
            .enumerate()
            .map(|(axis, dim)| (format!("{label}.shape[{axis}]"), dim.bounds().0));
        self.sizes.extend(sizes);
    }

    fn value(&mut self, value: &Value) -> Value {
        let ty = value.ty();
        if let Some(container) = ty.container() {
            return match self.random.below(4) {
                0 => value.clone(),
                1 => ty.clone().into(),
                _ => {
                    let item = self.value(&container.item.clone().into()).ty().clone();
                    let most = container.kind.any_count();
                    let count = if most == Dim::unknown() { self.dim(container.len) } else { most };
                    TensorType::holding(container.kind, item, count).into()
                }
            };
        }
        let elements = value.elements().filter(|elements| elements.len() <= 16);
        let shape = match (self.random.below(12), elements) {
            (0..=1, _) | (2..=4, Some(_)) => return value.clone(),
            (5..=7, Some(elements)) => {
                let elements: Vec<_> =
                    elements.into_iter().map(|element| self.dim(element)).collect();
                return Value::with_elements(ty.clone(), &elements)
                    .unwrap_or_else(|_| value.clone());
            }
            (8, _) => ty.shape().clone(),
            (9, _) => Shape::unranked(),
            _ => ty.shape().map(|dim| self.dim(dim).as_size()),
        };
        let dtype = ty.dtype().filter(|_| !self.random.one_in(8));
        TensorType::new(dtype, shape).with_layout(ty.layout()).into()
    }

    fn dim(&mut self, dim: Dim) -> Dim {
        let Some(size) = dim.as_static().filter(|size| size.unsigned_abs() <= MAX_BLURRED as u64)
        else {
            return dim;
        };
        let (low, high) =
            (size - self.random.pick(&[0, 1, 3]), size + self.random.pick(&[0, 1, 5]));
        let fresh = format!("s{}", self.sizes.len());
        let blurred = match self.random.below(12) {
            0..=2 => None,
            3 => Some(Dim::range(low, high)),
            4 => Some(Dim::range(low, i64::MAX)),
            5 => Some(if size < 0 { Dim::any() } else { Dim::unknown() }),
            _ if size < 0 => self.symbol(fresh, 2).checked_add((size - 2).into()),
            6 => {
                self.sizes.insert(fresh.clone(), size);
                Some(Dim::bounded_symbol(&fresh, low, high))
            }
            7 => self
                .symbol(fresh, size / 2)
                .checked_mul(2.into())
                .and_then(|even| even.checked_add((size % 2).into())),
            8 => self.symbol(fresh, 3 * size + 1).checked_div(3.into()),
            9 => Some(self.symbol(fresh, size)),
            // Equal sizes get the same symbol.
            _ => Some(self.symbol(format!("n{size}"), size)),
        };
        blurred.unwrap_or(dim)
    }

    fn symbol(&mut self, name: String, size: i64) -> Dim {
        let symbol = Dim::symbol(&name);
        self.sizes.insert(name, size);
        symbol
    }
}
