use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::dispatch::Path;
use super::kernel::{Kernel, Vector, strips};
use super::plan::Plan;
use super::tile::Tile;
use super::{permute, permute_into, run};
use crate::{DType, ErrorKind, Tensor};

fn naive(source: &[u8], shape: &[usize], axes: &[usize], width: usize) -> Vec<u8> {
    let mut offsets = vec![0];
    for &axis in axes {
        let stride = width * shape[axis + 1..].iter().product::<usize>();
        let steps = |start| (0..shape[axis]).map(move |i| start + i * stride);
        offsets = offsets.into_iter().flat_map(steps).collect();
    }
    offsets.into_iter().flat_map(|offset| &source[offset..offset + width]).copied().collect()
}

fn noise(len: usize) -> Vec<u8> {
    (0..len as u64).map(|i| ((i * i + i).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8).collect()
}

/// Runs every path, cached and streaming, into a misaligned target between guard bytes.
fn check_every_path(shape: &[usize], axes: &[usize], width: usize, tile_bytes: usize) {
    const GUARD: u8 = 0xa5;
    let source = noise(width * shape.iter().product::<usize>());
    let margin = 64 + source.len() % 61;
    let guard = vec![GUARD; margin];
    let expected = [&guard[..], &naive(&source, shape, axes, width), &guard].concat();
    for path in Path::available() {
        for streaming in [false, true] {
            let strategy = run::Strategy {
                path,
                tile_bytes,
                streaming,
                #[cfg(feature = "parallel")]
                splits: tile_bytes as u32 % 4,
            };
            let mut buffer = vec![GUARD; expected.len()];
            let target = &mut buffer[margin..margin + source.len()];
            run(&Plan::new(shape, axes, width), strategy, &source, target);
            assert!(buffer == expected, "{shape:?} by {axes:?}, width {width}, {strategy:?}");
        }
    }
}

fn shape_and_axes() -> impl Strategy<Value = (Vec<usize>, Vec<usize>)> {
    let dim = prop_oneof![3 => 1..=4_usize, 2 => 5..=20_usize, 2 => 21..=140_usize];
    prop::collection::vec(dim, 2..=7).prop_flat_map(|mut shape| {
        while shape.iter().product::<usize>() > 12_000 {
            shape.pop();
        }
        let axes = Vec::from_iter(0..shape.len());
        (Just(shape), Just(axes).prop_shuffle())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_path_matches_a_naive_loop(
        (shape, axes) in shape_and_axes(),
        width in select(&[1_usize, 2, 4, 8]),
        tile_bytes in prop_oneof![1..500_usize, 500..50_000_usize],
    ) {
        check_every_path(&shape, &axes, width, tile_bytes);
    }
}

#[test]
fn every_block_and_narrow_kernel_handles_its_edges() {
    let sides = [2, 3, 4, 5, 8, 15, 16, 33, 37, 67];
    for width in [1, 2, 4, 8] {
        for (rows, columns) in sides.iter().flat_map(|&rows| sides.map(|columns| (rows, columns))) {
            check_every_path(&[2, rows, columns], &[0, 2, 1], width, 1 << 20);
        }
    }
}

#[test]
fn inner_axes_of_any_size_move_whole() {
    for unit in (1..=130).chain([1023, 1024, 1500]) {
        check_every_path(&[3, 5, unit], &[1, 0, 2], 1, 1 << 10);
    }
}

#[test]
fn strides_that_conflict_in_the_cache_are_staged() {
    for (shape, width) in [([40, 512], 4), ([17, 4097], 1), ([9, 511], 8)] {
        assert!(Tile::new(&Plan::new(&shape, &[1, 0], width)).has_conflicts(), "{shape:?}");
        check_every_path(&shape, &[1, 0], width, 16 << 10);
    }
}

#[test]
fn rows_that_do_not_fit_the_cache_are_read_in_bands() {
    let tile = Tile::new(&Plan::new(&[131, 64], &[1, 0], 4));
    assert_eq!((tile.resident_rows, tile.has_conflicts()), (64, false));
    check_every_path(&[131, 64], &[1, 0], 4, 1 << 20);
}

/// A register as wide as AVX-512's, so that its strips are tested on any processor.
impl Vector for [u8; 64] {
    unsafe fn zip<const W: usize>(self, other: Self) -> [Self; 2] {
        [0, 8].map(|half| {
            std::array::from_fn(|i| {
                let element = i % 16 / W;
                [&self, &other][element % 2][i / 16 * 16 + half + element / 2 * W + i % W]
            })
        })
    }
}

#[test]
fn strips_of_four_lanes_match_a_naive_loop() {
    let kernels: [(usize, Kernel); 3] = [
        (2, strips::<[u8; 64], 2, 8>),
        (4, strips::<[u8; 64], 4, 4>),
        (8, strips::<[u8; 64], 8, 2>),
    ];
    let (shape, axes) = ([67, 19], [1, 0]);
    for (width, kernel) in kernels {
        let source = noise(67 * 19 * width);
        let mut target = vec![0; source.len()];
        let tile = Tile::new(&Plan::new(&shape, &axes, width));
        // SAFETY: the tile is the whole of both buffers, and holds a strip.
        unsafe { kernel(&tile, source.as_ptr(), target.as_mut_ptr()) };
        assert!(target == naive(&source, &shape, &axes, width), "width {width}");
    }
}

#[test]
fn every_element_type_is_permuted() {
    use DType::*;
    let input = Tensor::new(&[2, 3], vec![0_u8, 1, 2, 3, 0, 5]).unwrap();
    let expected = Tensor::new(&[3, 2], vec![0_u8, 3, 1, 0, 2, 5]).unwrap();
    for dtype in [Bool, I8, I16, I32, I64, U8, U16, U32, U64, F16, Bf16, F32, F64] {
        assert_eq!(permute(&input.cast(dtype).unwrap(), &[1, 0]), expected.cast(dtype));
    }
}

#[test]
fn a_large_tensor_is_streamed_into_the_callers_buffer() {
    let (rows, columns) = (1021, 1031);
    let input = Tensor::new(&[rows, columns], Vec::from_iter(0..(rows * columns) as u64)).unwrap();
    let mut output = vec![0_u64; input.len()];
    permute_into(&input, &[1, 0], &mut output).unwrap();
    assert!(output.iter().enumerate().all(|(i, &x)| x as usize == i % rows * columns + i / rows));
}

#[test]
fn the_buffer_is_shared_when_no_element_moves() {
    let input = Tensor::new(&[2, 1, 3], vec![1, 2, 3, 4, 5, 6]).unwrap();
    let output = permute(&input, &[1, 0, 2]).unwrap();
    assert_eq!(output.shape(), [1, 2, 3]);
    assert!(output.shares_buffer(&input));
    let mut copy = [0; 6];
    permute_into(&input, &[1, 0, 2], &mut copy).unwrap();
    assert_eq!(copy, [1, 2, 3, 4, 5, 6]);
}

#[test]
fn scalars_and_empty_tensors_are_permuted() {
    assert_eq!(permute(&Tensor::scalar(7), &[]), Ok(Tensor::scalar(7)));
    let empty = Tensor::new::<f32>(&[2, 0, 3], vec![]).unwrap();
    assert_eq!(permute(&empty, &[2, 1, 0]).unwrap().shape(), [3, 0, 2]);
    assert_eq!(permute_into::<f32>(&empty, &[2, 1, 0], &mut []), Ok(()));
}

#[test]
fn bad_arguments_are_named() {
    let input = Tensor::new(&[2, 3], vec![0_f32; 6]).unwrap();
    for axes in [&[0][..], &[0, 0], &[0, 2], &[0, 1, 2], &[usize::MAX, 0]] {
        let message = format!("{axes:?} is not a permutation of the axes of shape [2, 3]");
        assert_eq!(permute(&input, axes).unwrap_err().message(), message);
    }
    let error = permute_into(&input, &[1, 0], &mut [0_f32; 5]).unwrap_err();
    assert_eq!(error.message(), "the output holds 5 elements, not 6");
    let error = permute_into(&input, &[1, 0], &mut [0_i32; 6]).unwrap_err();
    assert_eq!(error.message(), "the output holds i32 elements, not f32");
    assert_eq!(error.kind(), ErrorKind::Type);
}
