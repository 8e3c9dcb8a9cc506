//! What inference knows of a tensor.

mod either;
mod members;

use std::{
    fmt,
    str::FromStr,
    sync::{Arc, LazyLock, OnceLock},
};

use self::either::Either;
use crate::{DType, Dim, Element, Error, Result, Tensor, TensorType, types::Ratio, with_element};

/// The most elements that a tensor carries symbolically.
pub(crate) const MAX_CARRIED: usize = 128;

/// What is known of a tensor: its type, and perhaps its elements.
///
/// The elements of a small tensor may be known as dims, such as the `[batch, 12]` that is on its
/// way to a reshape.
///
/// ```
/// use opspec::{Tensor, Value};
///
/// let images: Value = "f32[batch,3,224,224]".parse()?;
/// let axes = Value::from(Tensor::vector(vec![0_i64, 2]));
/// assert!(axes.is_constant() && !images.is_constant());
/// # Ok::<(), opspec::Error>(())
/// ```
#[derive(Clone)]
pub struct Value {
    ty: TensorType,
    contents: Contents,
}

#[derive(Clone)]
enum Contents {
    Unknown,
    /// Each element is this integer, however many there are.
    Filled(i64),
    Symbolic(Arc<[Ratio]>),
    Constant(Arc<Tensor>),
    Deferred(Arc<Deferred>),
    /// The members of a sequence or an optional.
    Members(Arc<[Value]>),
    /// The keys and the values of a map.
    Entries(Arc<(Tensor, Tensor)>),
    Either(Arc<Either>),
}

struct Deferred {
    /// Shared by all views of the constant, which differ only in shape.
    source: Arc<LazyLock<Result<Tensor>, Loader>>,
    shaped: OnceLock<Result<Tensor>>,
    /// Loads the elements anew, if a run is not to keep them.
    reload: Option<Arc<dyn Fn() -> Result<Tensor> + Send + Sync>>,
}

type Loader = Box<dyn FnOnce() -> Result<Tensor> + Send>;

impl Value {
    /// A small integer tensor of static shape whose elements are the given dims.
    pub fn with_elements(ty: TensorType, elements: &[Dim]) -> Result<Self> {
        let range = ty.dtype().filter(|dtype| dtype.is_integer()).and_then(DType::integer_range);
        let value = Self::from(ty);
        let Some((least, most)) = range.filter(|_| value.static_len() == Some(elements.len()))
        else {
            let count = elements.len();
            return Err(Error::invalid(format!("{value} is no tensor of {count} integers")));
        };
        let outside = |dim: &&Dim| {
            let (low, high) = dim.bounds();
            i128::from(high) < least || i128::from(low) > most
        };
        match elements.iter().find(outside) {
            Some(dim) => Err(Error::invalid(format!("{dim} is no element of {value}"))),
            None => Ok(Self::carrying(value.ty, elements.iter().map(|&dim| dim.into()).collect())),
        }
    }

    /// A constant of type `ty` that is loaded, once, when its elements are first needed.
    pub fn deferred(
        ty: TensorType,
        load: impl FnOnce() -> Result<Tensor> + Send + 'static,
    ) -> Self {
        let source = Arc::new(LazyLock::new(Box::new(load) as Loader));
        let deferred = Deferred { source, shaped: OnceLock::new(), reload: None };
        Self { ty, contents: Contents::Deferred(Arc::new(deferred)) }
    }

    /// As [`deferred`](Self::deferred), but each run loads it for itself and frees it after use.
    #[cfg(feature = "onnx-infer")]
    pub(crate) fn streamed(
        ty: TensorType,
        load: impl Fn() -> Result<Tensor> + Clone + Send + Sync + 'static,
    ) -> Self {
        let source = Arc::new(LazyLock::new(Box::new(load.clone()) as Loader));
        let deferred = Deferred { source, shaped: OnceLock::new(), reload: Some(Arc::new(load)) };
        Self { ty, contents: Contents::Deferred(Arc::new(deferred)) }
    }

    /// If this is streamed, a copy whose elements are freed when that copy is dropped.
    pub(crate) fn for_one_run(&self) -> Option<Self> {
        let Contents::Deferred(deferred) = &self.contents else { return None };
        let load = deferred.reload.clone()?;
        Some(Self::deferred(self.ty.clone(), move || load()))
    }

    /// The type.
    pub fn ty(&self) -> &TensorType {
        &self.ty
    }

    /// Whether every element is known.
    pub fn is_constant(&self) -> bool {
        matches!(self.contents, Contents::Constant(_) | Contents::Deferred(_))
    }

    /// The tensor, if this is a constant. Only loading a [deferred](Self::deferred) one can fail.
    pub fn tensor(&self) -> Result<Option<&Tensor>> {
        match &self.contents {
            Contents::Constant(tensor) => Ok(Some(tensor)),
            Contents::Deferred(deferred) => {
                let shaped = deferred.shaped.get_or_init(|| {
                    let tensor = LazyLock::force(&deferred.source).clone()?;
                    match self.ty.shape().to_static() {
                        Some(shape) if self.ty.dtype() == Some(tensor.dtype()) => {
                            tensor.reshape(&shape)
                        }
                        _ => {
                            Err(Error::invalid(format!("expected {}, loaded {tensor:?}", self.ty)))
                        }
                    }
                });
                shaped.as_ref().map(Some).map_err(Error::clone)
            }
            _ => Ok(None),
        }
    }

    /// The tensor that a run gave. It is an error if it gave another kind of value.
    pub(crate) fn into_tensor(self) -> Result<Tensor> {
        let is_none = || Error::unsupported(format!("an output of type {} is no tensor", self.ty));
        match self.contents {
            Contents::Constant(tensor) => Ok(Arc::unwrap_or_clone(tensor)),
            _ => self.tensor()?.cloned().ok_or_else(is_none),
        }
    }

    /// The elements of a small integer tensor, if anything is known of them. A dim's
    /// [bounds](Dim::bounds) are the bounds of that element.
    pub fn elements(&self) -> Option<Vec<Dim>> {
        self.ty.dtype().filter(|dtype| dtype.is_integer() && self.has_contents())?;
        let ratios = self.ratios().ok()??;
        Some(ratios.iter().map(|ratio| ratio.as_dim().unwrap_or(Dim::any())).collect())
    }

    /// A value with these elements, as many as `ty` holds: a constant, if all are static.
    pub(crate) fn carrying(ty: TensorType, elements: Vec<Ratio>) -> Self {
        let contents = if let Some(tensor) = static_tensor(&ty, &elements) {
            Contents::Constant(Arc::new(tensor))
        } else if elements.len() > MAX_CARRIED
            || elements.iter().all(|&element| says_nothing(element, ty.dtype()))
        {
            Contents::Unknown
        } else {
            Contents::Symbolic(elements.into())
        };
        Self { ty, contents }
    }

    /// A value whose elements, however many, are all the same.
    pub(crate) fn filled(ty: TensorType, element: i64) -> Self {
        Self { ty, contents: Contents::Filled(element) }
    }

    /// What is known of every element, where they are not known one by one.
    pub(crate) fn any_element(&self) -> Ratio {
        match self.contents {
            Contents::Filled(element) => Dim::from(element).into(),
            _ => unknown_element(self.ty.dtype()),
        }
    }

    /// Whether anything is known of the elements one by one.
    pub(crate) fn has_contents(&self) -> bool {
        matches!(self.contents, Contents::Symbolic(_)) || self.is_constant()
    }

    /// Whether the elements can be read as a [`Tensor`].
    pub(crate) fn is_runnable_constant(&self) -> bool {
        self.is_constant() && self.ty.dtype().is_some_and(DType::is_storable)
    }

    /// Whether this is a deferred constant that shapes will hardly depend on. Inference loads it
    /// for a rule that reads it, but not to run a kernel.
    pub(crate) fn is_stored_weight(&self) -> bool {
        /// Sizes are also computed from floats, one for each axis.
        const MOST_SCALES: usize = 8;
        matches!(self.contents, Contents::Deferred(_))
            && !matches!(self.ty.dtype(), Some(DType::I64 | DType::I32))
            && self.static_len().is_none_or(|len| len > MOST_SCALES)
    }

    /// The number of elements, if the shape is static.
    pub(crate) fn static_len(&self) -> Option<usize> {
        self.ty.shape().dims()?.iter().try_fold(1_usize, |count, dim| {
            count.checked_mul(usize::try_from(dim.as_static()?).ok()?)
        })
    }

    /// What is known of each element, if the tensor is small enough to carry them.
    pub(crate) fn ratios(&self) -> Result<Option<Vec<Ratio>>> {
        let Some(len) = self.static_len().filter(|&len| len <= MAX_CARRIED) else {
            return Ok(None);
        };
        if let Contents::Symbolic(elements) = &self.contents {
            return Ok(Some(elements.to_vec()));
        }
        let is_number = self.ty.dtype().is_some_and(DType::is_runnable);
        let tensor = if is_number { self.tensor()? } else { None };
        let Some(tensor) = tensor else {
            return Ok(Some(vec![unknown_element(self.ty.dtype()); len]));
        };
        with_element!(tensor.dtype(), T => {
            Ok(Some(tensor.as_slice::<T>()?.iter().map(|&element| exact(element)).collect()))
        })
    }

    /// The same elements under another type that holds as many. Nothing is copied or loaded.
    pub(crate) fn viewed_as(&self, ty: TensorType) -> Result<Self> {
        let Some(shape) = ty.shape().to_static().filter(|_| ty.dtype() == self.ty.dtype()) else {
            return Ok(ty.into());
        };
        let contents = match &self.contents {
            Contents::Constant(tensor) => Contents::Constant(Arc::new(tensor.reshape(&shape)?)),
            Contents::Deferred(deferred) => {
                let (source, reload) = (Arc::clone(&deferred.source), deferred.reload.clone());
                Contents::Deferred(Arc::new(Deferred { source, shaped: OnceLock::new(), reload }))
            }
            Contents::Symbolic(elements) if elements.len() == shape.iter().product::<usize>() => {
                self.contents.clone()
            }
            _ => Contents::Unknown,
        };
        Ok(Self { ty, contents })
    }

    /// The same contents under a type that differs in its layout tag, or in how a dim is written.
    pub(crate) fn retyped(self, ty: TensorType) -> Self {
        Self { ty, ..self }
    }

    /// As `Display`, but a known scalar is its value alone.
    pub(crate) fn brief(&self) -> String {
        match &self.contents {
            Contents::Constant(tensor) if tensor.rank() == 0 => tensor.element_texts(1).concat(),
            _ => self.to_string(),
        }
    }

    /// Rewrites each dim of the shape and of symbolic elements.
    pub(crate) fn map_dims(&self, mut rewrite: impl FnMut(Dim) -> Dim) -> Self {
        if self.is_constant() {
            return self.clone();
        }
        if self.ty.container().is_some() {
            return self.map_members(&mut rewrite);
        }
        let shape = self.ty.shape().map(|dim| rewrite(dim).as_size());
        let ty = TensorType::new(self.ty.dtype(), shape).with_layout(self.ty.layout());
        match &self.contents {
            Contents::Symbolic(elements) => {
                Self::carrying(ty, elements.iter().map(|e| e.map_dims(&mut rewrite)).collect())
            }
            &Contents::Filled(element) => Self::filled(ty, element),
            Contents::Either(either) => either.mapped(ty, &mut rewrite),
            _ => ty.into(),
        }
    }
}

/// All that an element's type says of its value.
fn unknown_element(dtype: Option<DType>) -> Ratio {
    match dtype.and_then(DType::integer_range) {
        Some((0, 1)) => Dim::range(0, 1).into(),
        Some((0, _)) if dtype != Some(DType::U64) => Dim::unknown().into(),
        Some(_) if dtype != Some(DType::U64) => Dim::any().into(),
        _ => Ratio::UNKNOWN,
    }
}

fn says_nothing(element: Ratio, dtype: Option<DType>) -> bool {
    element.is_unknown()
        || element
            .as_dim()
            .is_some_and(|dim| dim == Dim::any() || Some(dim) == unknown_element(dtype).as_dim())
}

fn exact<T: Element>(element: T) -> Ratio {
    if !T::DTYPE.is_float() {
        return i64::try_from(element.to_i128()).map_or(Ratio::UNKNOWN, |n| Dim::from(n).into());
    }
    let number = element.to_f64();
    // A ratio has no negative zero.
    if number == 0.0 && number.is_sign_negative() {
        Ratio::UNKNOWN
    } else {
        Ratio::from_f64(number)
    }
}

fn static_tensor(ty: &TensorType, elements: &[Ratio]) -> Option<Tensor> {
    let dtype = ty.dtype().filter(|dtype| dtype.is_runnable())?;
    let wide = if dtype.is_float() {
        Tensor::vector(elements.iter().map(|e| e.to_f64()).collect::<Option<_>>()?)
    } else {
        Tensor::vector(elements.iter().map(|e| e.as_dim()?.as_static()).collect::<Option<_>>()?)
    };
    wide.cast(dtype).ok()?.reshape(&ty.shape().to_static()?).ok()
}

impl From<TensorType> for Value {
    fn from(ty: TensorType) -> Self {
        Self { ty, contents: Contents::Unknown }
    }
}

impl From<Tensor> for Value {
    fn from(tensor: Tensor) -> Self {
        Self { ty: TensorType::from(&tensor), contents: Contents::Constant(Arc::new(tensor)) }
    }
}

impl FromStr for Value {
    type Err = Error;

    /// Parses a type in the notation.
    fn from_str(text: &str) -> Result<Self> {
        text.parse::<TensorType>().map(Self::from)
    }
}

impl PartialEq for Value {
    /// Whether the same is known of both. Nothing is loaded to find out.
    fn eq(&self, other: &Self) -> bool {
        self.ty == other.ty
            && match (&self.contents, &other.contents) {
                (Contents::Unknown, Contents::Unknown) => true,
                (Contents::Filled(a), Contents::Filled(b)) => a == b,
                (Contents::Symbolic(a), Contents::Symbolic(b)) => a == b,
                (Contents::Constant(a), Contents::Constant(b)) => a == b,
                (Contents::Deferred(a), Contents::Deferred(b)) => Arc::ptr_eq(a, b),
                (Contents::Members(a), Contents::Members(b)) => a == b,
                (Contents::Entries(a), Contents::Entries(b)) => a == b,
                (Contents::Either(a), Contents::Either(b)) => a == b,
                _ => false,
            }
    }
}

impl fmt::Display for Value {
    /// The type, then the elements if there are few: `i64[2] = [batch, 12]`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 8;
        write!(f, "{}", self.ty)?;
        if self.static_len().is_none_or(|len| len == 0 || len > SHOWN) {
            return Ok(());
        }
        let elements: Vec<_> = match &self.contents {
            Contents::Constant(tensor) => tensor.element_texts(SHOWN),
            Contents::Symbolic(elements) => elements.iter().map(|&e| ratio_text(e)).collect(),
            _ => return Ok(()),
        };
        match self.ty.shape().rank() {
            Some(0) => write!(f, " = {}", elements.join("")),
            _ => write!(f, " = [{}]", elements.join(", ")),
        }
    }
}

pub(crate) fn ratio_text(ratio: Ratio) -> String {
    match (ratio.as_dim(), ratio.to_f64()) {
        _ if ratio.is_unknown() => "?".into(),
        (Some(dim), _) if dim == Dim::any() => "?".into(),
        (Some(dim), _) => dim.to_string(),
        (None, Some(number)) => number.to_string(),
        (None, None) => format!("({})/({})", ratio.numerator(), ratio.denominator()),
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
