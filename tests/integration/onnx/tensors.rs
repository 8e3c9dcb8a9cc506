//! The ways in which tensors are stored.

use std::fs;

use opspec::{
    DType, Result, Tensor, bf16, f16,
    onnx::{read_tensor, write_tensor},
};

use super::{assert_refused, assert_says, load, run, types, vector, wire::*};

fn read(file: &str, contents: impl AsRef<[u8]>) -> Result<Tensor> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), contents).unwrap();
    read_tensor(folder.path().join(file)).map(|(_, tensor)| tensor)
}

fn npy(header: &str, data: &[u8]) -> Vec<u8> {
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn each_type_is_read_from_its_own_list() {
    let narrow = |dtype, numbers| vector(numbers).cast(dtype).unwrap();
    let listed = |code, field, values: &[i64]| tensor("t", code, &[2]).ints(field, values);
    let cases = [
        (tensor("t", FLOAT, &[2]).bytes(4, float_bytes(&[1.5, -2.0])), vector(&[1.5, -2.0])),
        (tensor("t", 11, &[]).bytes(10, 0.1_f64.to_le_bytes()), Tensor::scalar(0.1_f64)),
        (tensor("t", INT64, &[2]).bytes(7, [3, 4]), Tensor::vector(vec![3_i64, 4])),
        (listed(3, 5, &[-128, 7]), Tensor::vector(vec![-128_i8, 7])),
        (listed(4, 5, &[65535, 0]), Tensor::vector(vec![u16::MAX, 0])),
        (listed(9, 5, &[1, 0]), Tensor::vector(vec![true, false])),
        (listed(10, 5, &[0x3c00, 0xc000]), Tensor::vector([1.0, -2.0].map(f16::from_f32).into())),
        (listed(16, 5, &[0x3f80, 0xc000]), Tensor::vector([1.0, -2.0].map(bf16::from_f32).into())),
        (listed(12, 11, &[0xffff_ffff, 1]), Tensor::vector(vec![u32::MAX, 1])),
        (listed(13, 11, &[-1, 1]), Tensor::vector(vec![u64::MAX, 1])),
        (tensor("t", 9, &[2]).bytes(9, [2, 0]), Tensor::vector(vec![true, false])),
        (tensor("t", FLOAT, &[0]), vector(&[])),
        (listed(22, 5, &[0xf7]), narrow(DType::I4, &[7.0, -1.0])),
        (tensor("t", 22, &[3]).bytes(9, [0x81, 3]), narrow(DType::I4, &[1.0, -8.0, 3.0])),
        (listed(17, 5, &[0x7e, 0xb8]), narrow(DType::F8E4M3Fn, &[448.0, -1.0])),
        (
            tensor("t", 8, &[2]).bytes(6, "größe").bytes(6, ""),
            Tensor::from_strings(&[2], &["größe", ""]).unwrap(),
        ),
    ];
    for (stored, expected) in cases {
        assert_eq!(read("t.pb", stored).unwrap(), expected);
    }
}

#[test]
fn a_tensor_must_hold_what_it_declares() {
    let cases = [
        (
            tensor("w", FLOAT, &[3]).bytes(9, [0; 8]),
            "tensor \"w\": f32[3] takes 12 bytes, and the file holds 8",
        ),
        (tensor("w", INT64, &[1 << 40]).int(7, 1), "and the file holds 8"),
        (tensor("w", FLOAT, &[-1]), "negative dim"),
        (tensor("w", FLOAT, &[1 << 40, 1 << 40]), "overflows"),
        (tensor("w", FLOAT, &[1; 65]), "rank 65 is over the limit"),
        (tensor("w", 77, &[1]), "77 is the code of no known element type"),
    ];
    for (stored, part) in cases {
        assert_says(read("w.pb", &stored), part);
        assert_refused(&model(graph(&[], &[], &[stored], &["w"])), part);
    }
}

#[test]
fn types_without_kernels_are_inferred_only() {
    let model = load(&model(graph(&[], &[], &[tensor("w", 14, &[1]).bytes(9, [0; 8])], &["w"])));
    assert_eq!(types(&model), ["w: c64[1]"]);
    assert_says(run(&model, &[]), "tensor \"w\": no kernel computes on c64 elements");
}

#[test]
fn sparse_initializers_are_made_dense() {
    let with = |indices: Message| {
        let sparse =
            message().bytes(1, floats("w", &[5.0, 7.0])).bytes(2, indices).ints(3, &[2, 2]);
        run(&load(&model(graph(&[], &[], &[], &["w"]).bytes(15, sparse))), &[])
    };
    let dense = [Tensor::new(&[2, 2], vec![0.0_f32, 5.0, 7.0, 0.0]).unwrap()];
    assert_eq!(with(int64s("", &[1, 2])).unwrap(), dense);
    assert_eq!(with(tensor("", INT64, &[2, 2]).ints(7, &[0, 1, 1, 0])).unwrap(), dense);
    assert_says(with(int64s("", &[1, 4])), "index [4] is outside shape [2, 2]");
    assert_says(with(int64s("", &[1])), "do not place 2 values");
}

#[test]
fn aligned_weights_are_slices_of_the_file() {
    let weights = tensor("w", 2, &[4096]).bytes(9, [7; 4096]);
    let file = model(graph(&[], &[], &[weights], &["w"])).0;
    let range = file.as_ptr_range();
    let outputs = run(&opspec::onnx::Model::from_bytes(file).unwrap(), &[]).unwrap();
    assert!(range.contains(&outputs[0].as_bytes().as_ptr()));
}

#[test]
fn written_tensors_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let (pb, npy) = (folder.path().join("t.pb"), folder.path().join("t.npy"));
    let matrix = Tensor::new(&[2, 2], vec![0_u8, 1, 2, 100]).unwrap();
    let storable = DType::ALL.iter().filter(|dtype| dtype.is_storable());
    for tensor in storable
        .map(|&dtype| matrix.cast(dtype).unwrap())
        .chain([Tensor::scalar(1_i64), vector(&[])])
    {
        let dtype = tensor.dtype();
        if matches!(dtype, DType::U1 | DType::U3 | DType::U6) {
            let message = format!("ONNX has no element type {dtype}");
            assert_says(write_tensor(&pb, "name", &tensor), &message);
        } else {
            write_tensor(&pb, "name", &tensor).unwrap();
            assert_eq!(read_tensor(&pb).unwrap(), ("name".into(), tensor.clone()));
        }
        if dtype == DType::Bf16 || !(dtype.is_runnable() || dtype == DType::String) {
            assert_says(write_tensor(&npy, "", &tensor), &format!(".npy has no {dtype} elements"));
            continue;
        }
        write_tensor(&npy, "name", &tensor).unwrap();
        assert_eq!(read_tensor(&npy).unwrap().1, tensor);
        let header = fs::read(&npy).unwrap().iter().position(|&byte| byte == b'\n').unwrap();
        assert_eq!((header + 1) % 64, 0);
    }
}

#[test]
fn npy_files_may_be_big_endian_and_column_major() {
    let header = "{\"shape\": (2, 3), \"fortran_order\": True, \"descr\": \">i2\", }\n";
    let tensor = read("t.npy", npy(header, &[0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 1, 0])).unwrap();
    assert_eq!(tensor, Tensor::new(&[2, 3], vec![1_i16, 2, 3, 4, 5, 256]).unwrap());
}

#[test]
fn bad_npy_files_name_their_fault() {
    let with = |descr, shape| {
        npy(&format!("{{'descr': {descr}, 'fortran_order': False, 'shape': {shape}}}"), &[0; 4])
    };
    let cases = [
        (b"1,2,3".to_vec(), "no NumPy array: it is text"),
        (Vec::new(), "no NumPy array: it is empty"),
        (b"\x93NUMPY\x02\0\xff\xff\xff\xff{".to_vec(), "truncated inside its .npy header"),
        (with("'<f4'", "(1000000, 1000000)"), "takes 4000000000000 bytes, and the file holds 4"),
        (with("'<f4'", "(-1,)"), "no tuple of sizes"),
        (with("'|O'", "(1,)"), "NumPy's type \"|O\""),
        (with("[('a', '<f4')]", "(1,)"), "an array of records"),
    ];
    for (file, part) in cases {
        assert_says(read("t.npy", file), part);
    }
}
