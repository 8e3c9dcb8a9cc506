//! The macro among other people's names and lints.

#![forbid(dead_code, unused_must_use, unused_imports, unused_variables, non_snake_case)]

use opspec::{Result, Tensor};

fn x() -> Tensor {
    Tensor::vector(vec![1_i32, 2])
}

#[test]
fn the_macro_works_within_a_function() -> Result<()> {
    opspec::dialect!("./specs/scopes/base");
    assert_eq!(Pick::builder().build()?.run(PickInputs::new(&x()))?, [x()]);
    assert_eq!(registry().ops().count(), 1);
    Ok(())
}

#[test]
fn dialects_call_one_another_within_a_function() -> Result<()> {
    opspec::dialect!("./specs/scopes");
    assert_eq!(top::Same::builder().build()?.run(top::SameInputs::new(&x()))?, [x()]);
    Ok(())
}

mod among_other_names {
    use self::{Padding::*, elsewhere::*};

    #[derive(Debug, PartialEq)]
    enum Padding {
        None,
        Some,
    }

    mod elsewhere {
        pub fn registry() {}
        pub const OTHER: u8 = 1;
    }

    opspec::dialect!("./specs/scopes/base");

    #[test]
    fn the_callers_globs_do_not_reach_generated_code() {
        assert_ne!(None, Some);
        elsewhere::registry();
        assert_eq!(registry().ops().count(), usize::from(OTHER));
        let inputs = PickInputs::new(1).with_other(2);
        assert_eq!(inputs.other, Option::Some(2));
        assert_eq!(Pick::builder().build().unwrap().op.name(), "base.pick");
    }
}

mod unused {
    opspec::dialect!("./specs/scopes");
}
