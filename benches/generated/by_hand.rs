//! Three of ONNX's shape rules as one would write them by hand. They take and give the library's
//! types and make every check that the specs make, but know only static shapes.

use opspec::{DType, Dim, Shape, Tensor, TensorType};
use smallvec::SmallVec;

pub type Checked<T> = Result<T, String>;
type Sizes = SmallVec<[i64; 8]>;

macro_rules! ensure {
    ($holds:expr, $($message:tt)*) => {
        if !$holds {
            return Err(format!($($message)*));
        }
    };
}

fn sizes(ty: &TensorType) -> Checked<Sizes> {
    let mut sizes = Sizes::new();
    for dim in ty.shape().dims().ok_or("the rank is unknown")? {
        sizes.push(dim.as_static().ok_or("a dim is not static")?);
    }
    element_count(&sizes)?;
    Ok(sizes)
}

fn element_count(sizes: &[i64]) -> Checked<i64> {
    let count = sizes.iter().try_fold(1_i64, |count, &size| count.checked_mul(size));
    count.ok_or_else(|| format!("the element count of shape {sizes:?} overflows"))
}

fn output(like: &TensorType, sizes: &[i64]) -> TensorType {
    TensorType::new(like.dtype(), Shape::new(sizes.iter().map(|&size| Dim::from(size))))
}

pub fn transpose(data: &TensorType, perm: Option<&[i64]>) -> Checked<TensorType> {
    let mut dims = sizes(data)?;
    let Some(perm) = perm else {
        dims.reverse();
        return Ok(output(data, &dims));
    };
    let rank = dims.len();
    ensure!(perm.len() == rank && rank <= 64, "perm {perm:?} must list all {rank} axes");
    let (mut seen, mut result) = (0_u64, Sizes::new());
    for &axis in perm {
        let is_new = (0..rank as i64).contains(&axis) && seen >> axis & 1 == 0;
        ensure!(is_new, "perm {perm:?} must list each axis once");
        seen |= 1 << axis;
        result.push(dims[axis as usize]);
    }
    Ok(output(data, &result))
}

pub fn reshape(data: &TensorType, shape: &Tensor, allow_zero: bool) -> Checked<TensorType> {
    let dims = sizes(data)?;
    ensure!(shape.rank() == 1 && shape.len() <= 64, "shape must be a short vector, got {shape:?}");
    let wanted = shape.as_slice::<i64>().map_err(|error| error.to_string())?;
    let (mut open, mut result) = (None, Sizes::new());
    for (axis, &size) in wanted.iter().enumerate() {
        result.push(match size {
            0 if !allow_zero => *dims.get(axis).ok_or("a 0 has no dim to copy")?,
            0.. => size,
            _ => {
                let is_first = open.replace(axis).is_none();
                ensure!(size == -1 && is_first, "shape {wanted:?} may have one -1");
                1
            }
        });
    }
    let (count, mut given) = (element_count(&dims)?, element_count(&result)?);
    if let Some(axis) = open {
        ensure!(given != 0, "the -1 in shape {wanted:?} is ambiguous");
        result[axis] = count / given;
        given *= result[axis];
    }
    ensure!(given == count, "{count} elements do not fill shape {wanted:?}");
    Ok(output(data, &result))
}

pub struct Conv<'a> {
    pub strides: Option<&'a [i64]>,
    pub dilations: Option<&'a [i64]>,
    pub pads: Option<&'a [i64]>,
    pub kernel_shape: Option<&'a [i64]>,
    pub auto_pad: &'a str,
    pub group: i64,
}

pub fn conv(
    op: &Conv,
    x: &TensorType,
    w: &TensorType,
    b: Option<&TensorType>,
) -> Checked<TensorType> {
    use DType::{Bf16, F16, F32, F64};
    ensure!(matches!(x.dtype(), Some(F16 | Bf16 | F32 | F64)), "X must hold floats, got {x}");
    ensure!(w.dtype() == x.dtype(), "W is {w}, but X is {x}");
    let (images, filters) = (sizes(x)?, sizes(w)?);
    let ([n, c, spatial @ ..], [m, group_channels, kernel @ ..]) = (&images[..], &filters[..])
    else {
        return Err(format!("X and W need two axes, got {x} and {w}"));
    };
    if let Some(b) = b {
        ensure!(b.dtype() == x.dtype() && sizes(b)?[..] == [*m], "B must have {m} elements");
    }
    let Conv { strides, dilations, pads, kernel_shape, auto_pad, group } = *op;
    let rank = kernel.len();
    let fits = |list: Option<&[i64]>, len: usize, least: i64| {
        list.is_none_or(|list| list.len() == len && list.iter().all(|&item| item >= least))
    };
    ensure!(rank >= 1 && spatial.len() == rank, "window {kernel:?} does not match {spatial:?}");
    ensure!(fits(Some(kernel), rank, 1), "the window's shape {kernel:?} must be positive");
    ensure!(fits(strides, rank, 1), "strides must be {rank} positive numbers");
    ensure!(fits(dilations, rank, 1), "dilations must be {rank} positive numbers");
    ensure!(fits(pads, 2 * rank, 0), "pads must be {} numbers that are not negative", 2 * rank);
    let is_padded = pads.is_some_and(|pads| pads.iter().any(|&pad| pad != 0));
    ensure!(auto_pad == "NOTSET" || !is_padded, "pads cannot be combined with {auto_pad}");
    ensure!(group >= 1 && m % group == 0, "{m} filters do not divide into {group} groups");
    ensure!(group.checked_mul(*group_channels) == Some(*c), "the input has {c} channels");
    ensure!(kernel_shape.is_none_or(|shape| shape == kernel), "kernel_shape is not {kernel:?}");

    let is_same = matches!(auto_pad, "SAME_UPPER" | "SAME_LOWER");
    let at = |list: Option<&[i64]>, axis: usize, default| list.map_or(default, |list| list[axis]);
    let places = |axis: usize| {
        let span = (kernel[axis] - 1).checked_mul(at(dilations, axis, 1))?.checked_add(1)?;
        let padding = at(pads, axis, 0).checked_add(at(pads, rank + axis, 0))?;
        let room = spatial[axis].checked_add(padding)? - if is_same { 1 } else { span };
        room.div_euclid(at(strides, axis, 1)).checked_add(1)
    };
    let mut result = Sizes::from_slice(&[*n, *m]);
    for axis in 0..rank {
        let size = places(axis).ok_or("a size overflows")?;
        ensure!(size >= 1, "window {kernel:?} does not fit in {spatial:?}");
        result.push(size);
    }
    element_count(&result)?;
    Ok(output(x, &result))
}
