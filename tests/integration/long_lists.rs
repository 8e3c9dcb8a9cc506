//! The limits on the lists that rules make.

opspec::dialect!("tests/integration/specs/long_lists");

fn infer(flat: i64, nested: i64) -> opspec::Result<String> {
    let op = Sums::builder().flat(flat).nested(nested).build()?;
    Ok(op.infer(SumsInputs::new())?.outputs()[0].to_string())
}

#[test]
fn a_long_list_keeps_only_its_length() {
    assert_eq!(infer(65_536, 1).unwrap(), "f32[65536,2147450880,1]");
    assert_eq!(infer(1 << 40, 1).unwrap(), "f32[1099511627776,?,1]");
}

#[test]
fn too_many_items_are_an_error() {
    let error = infer(1, 60_000).unwrap_err().to_string();
    assert!(error.contains("the rules handle over 4194304 list items"), "{error}");
}
