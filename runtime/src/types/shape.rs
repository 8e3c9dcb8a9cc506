//! Shapes, layout tags and tensor types.

use std::{str::FromStr, sync::Arc};

use smallvec::SmallVec;

use super::{Condition, DType, Dim, Facts, container::Container};
use crate::{Error, ErrorKind};

/// The highest rank that the notation takes and that an op may give.
pub const MAX_RANK: usize = 64;

/// The dims of a tensor, or the fact that its rank is unknown.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape(Option<Dims>);

const INLINE_RANK: usize = 4;
type Dims = SmallVec<[Dim; INLINE_RANK]>;

fn spilled(first: [Dim; INLINE_RANK], next: Dim, rest: &mut dyn Iterator<Item = Dim>) -> Dims {
    SmallVec::from_vec(first.into_iter().chain([next]).chain(rest).collect())
}

impl Shape {
    /// A shape of known rank.
    #[inline]
    pub fn new(dims: impl IntoIterator<Item = Dim>) -> Self {
        // This is several times faster than collecting into the vector.
        let (mut dims, mut first) = (dims.into_iter(), [Dim::ZERO; INLINE_RANK]);
        for len in 0..INLINE_RANK {
            match dims.next() {
                Some(dim) => first[len] = dim,
                None => return Self(Some(SmallVec::from_buf_and_len(first, len))),
            }
        }
        Self(Some(match dims.next() {
            None => SmallVec::from_buf(first),
            Some(next) => spilled(first, next, &mut dims),
        }))
    }

    /// A shape of unknown rank, written `[*]`.
    #[inline]
    pub fn unranked() -> Self {
        Self(None)
    }

    /// The dims, if the rank is known.
    #[inline]
    pub fn dims(&self) -> Option<&[Dim]> {
        self.0.as_deref()
    }

    /// The number of axes, if it is known.
    #[inline]
    pub fn rank(&self) -> Option<usize> {
        self.dims().map(<[Dim]>::len)
    }

    /// The sizes, if all are static.
    pub fn to_static(&self) -> Option<Vec<usize>> {
        self.dims()?.iter().map(|dim| dim.as_static()?.try_into().ok()).collect()
    }

    /// The shape with each dim rewritten.
    pub fn map(&self, rewrite: impl FnMut(Dim) -> Dim) -> Self {
        self.dims().map_or(Self(None), |dims| Self::new(dims.iter().copied().map(rewrite)))
    }

    fn admits(&self, other: &Self) -> bool {
        let (Some(dims), Some(others)) = (self.dims(), other.dims()) else { return true };
        if dims == others {
            return true;
        }
        let mut facts = Facts::default();
        dims.len() == others.len()
            && dims.iter().zip(others).all(|(&dim, &other)| facts.assume(Condition::eq(dim, other)))
    }
}

impl From<&[usize]> for Shape {
    fn from(sizes: &[usize]) -> Self {
        Self::new(sizes.iter().map(|&size| i64::try_from(size).map_or(Dim::unknown(), Dim::from)))
    }
}

/// A tag that says what the axes of a tensor mean, such as `NCHW`: up to 15 letters, digits and
/// underscores. It is passed along, and changes neither the shape nor the order of elements.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layout([u8; Self::MAX_LEN]);

impl Layout {
    const MAX_LEN: usize = 15;

    /// The tag as it is written.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_word = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_word || !(1..=Self::MAX_LEN).contains(&text.len()) {
            let message = format!(
                "a layout is 1 to {} letters, digits or underscores, such as NCHW",
                Self::MAX_LEN
            );
            return Err(Error::new(ErrorKind::Parse, message));
        }
        let mut tag = [0; Self::MAX_LEN];
        tag[..text.len()].copy_from_slice(text.as_bytes());
        Ok(Self(tag))
    }
}

/// The element type and shape of a tensor, as far as they are known, and perhaps a layout tag.
///
/// It may instead describe a value that holds tensors, such as a [sequence](Self::sequence). That
/// has no element type or shape of its own.
///
/// ```
/// use opspec::{DType, TensorType};
///
/// let images: TensorType = "f32[batch, 3, 1..=512, ?]@NCHW".parse()?;
/// assert_eq!(images.dtype(), Some(DType::F32));
/// assert!(images.admits(&"f32[8,3,224,224]".parse()?));
/// # Ok::<(), opspec::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TensorType {
    dtype: Option<DType>,
    shape: Shape,
    layout: Option<Layout>,
    container: Option<Arc<Container>>,
}

impl From<Container> for TensorType {
    fn from(container: Container) -> Self {
        Self { container: Some(Arc::new(container)), ..Self::unknown() }
    }
}

impl TensorType {
    /// A type with no layout tag. An element type of `None` is unknown.
    #[inline]
    pub fn new(dtype: Option<DType>, shape: Shape) -> Self {
        Self { dtype, shape, layout: None, container: None }
    }

    /// The element type, if it is known.
    #[inline]
    pub fn dtype(&self) -> Option<DType> {
        self.dtype
    }

    /// The shape.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The layout tag, if there is one.
    #[inline]
    pub fn layout(&self) -> Option<Layout> {
        self.layout
    }

    #[inline]
    pub(crate) fn container(&self) -> Option<&Container> {
        self.container.as_deref()
    }

    /// The same type with another layout tag, or with none.
    #[inline]
    pub fn with_layout(self, layout: Option<Layout>) -> Self {
        Self { layout, ..self }
    }

    /// Whether a tensor of type `other` may have this type too: nothing known of the two conflicts.
    /// A symbol has one value throughout, so `[n,n]` does not admit `[2,3]`.
    pub fn admits(&self, other: &Self) -> bool {
        if self.container.is_some() || other.container.is_some() {
            return self.admits_members(other);
        }
        self.dtype.zip(other.dtype).is_none_or(|(a, b)| a == b)
            && self.layout.zip(other.layout).is_none_or(|(a, b)| a == b)
            && self.shape.admits(&other.shape)
    }
}
