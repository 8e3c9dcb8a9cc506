//! The compiler's check of the types in examples, held against the runtime's parser.

use opspec::TensorType;
use opspec_compiler::{Compilation, load::SpecFile};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

/// What `opspec check` says of an example with this type.
fn report(ty: &str) -> String {
    let op = serde_json::json!({
        "op": "a", "summary": "A.", "inputs": {"x": "f32[*]"}, "outputs": {"y": "f32[]"},
        "examples": [{"given": {"x": ty}, "expect": ["f32[]"]}],
    });
    let files = vec![
        SpecFile::new("dialect.yaml", "dialect: test\nsummary: A test."),
        SpecFile::new("a.yaml", op.to_string()),
    ];
    Compilation::of_files("".as_ref(), files).report()
}

#[test]
fn unusual_types_are_accepted() {
    let nested = format!("f32[{}n{}]", "(".repeat(90), ")".repeat(90));
    let long = format!("f32[n{}]", " + 0".repeat(10_000));
    for ty in [
        " ? [ * ] @ NCHW ",
        "f32[type, in, self, _, min, 007, -0, 2,]",
        r"f32['a, b', 'it\'s ]', '\\', '\u{e9}', '', 'é':1..]",
        "f32[.., ..=8, 4.., 1 .. = 8, n : 1..=8, max:..=3]",
        "f32[min (a), broadcast(a, b, ?), n--1, n*-1+9, 2*\u{a0}n]",
        &nested,
        &long,
    ] {
        assert_eq!(ty.parse::<TensorType>().err(), None);
        assert_eq!(report(ty), "");
    }
}

const TOKENS: &[&str] = &[
    "n", "n", "if", "?", "'a,b'", "0", "2", "2", "10", ",", ",", " ", "+", "-", "*", "/", "%", "(",
    ")", "min", "min(", "..", "..=", "=", ":", ".", "'", "]", "@",
];

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn check_and_the_runtime_agree(tokens in prop::collection::vec(select(TOKENS), 0..6)) {
        let ty = format!("f32[{}]", tokens.concat());
        match ty.parse::<TensorType>() {
            Ok(_) => prop_assert_eq!(report(&ty), ""),
            // The other errors are about values, and `check` computes none.
            Err(error) if error.message().contains("expected") && !ty.contains("?:") => {
                prop_assert_ne!(report(&ty), "", "{}", error);
            }
            Err(_) => {}
        }
    }
}
