//! What rustc says about uses of the macro. `TRYBUILD=overwrite` writes the `.stderr` files anew.

#[path = "pass/awkward_names.rs"]
mod awkward_names;

#[test]
fn ui() {
    let cases = trybuild::TestCases::new();
    cases.pass("tests/ui/pass/*.rs");
    cases.compile_fail("tests/ui/fail/*.rs");
}
