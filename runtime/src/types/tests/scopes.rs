use std::{panic, thread};

use super::{condition, dim};
use crate::{Dim, types::Facts};

#[test]
fn a_scope_computes_as_the_process_does() {
    let outer = dim("kept_a+1");
    let work = || {
        let mut facts = Facts::default();
        facts.assume(condition("lent_b <= 4 || lent_b == 2"));
        let sum = outer.checked_add(dim("min(lent_b,9)*kept_a")).unwrap();
        assert_eq!(dim("kept_a+1"), outer);
        format!("{sum}, {}, {}", facts.resolve(sum), condition("lent_b ~ kept_a"))
    };
    assert_eq!([Dim::scoped(work), Dim::scoped(work)], [work(), work()]);
}

#[test]
fn what_outlives_its_scope_is_unknown_and_never_something_else() {
    let (size, claim, name) =
        Dim::scoped(|| (dim("2*gone"), condition("gone <= 3"), Dim::symbol("gone").as_symbol()));
    Dim::scoped(|| {
        let next = dim("2*next");
        assert!(size != next && size.is_anonymous());
        assert_eq!(size.checked_sub(size), Some(Dim::any()));
    });
    assert_eq!((size.bounds(), size.evaluate(&|_| Some(1))), (Dim::any().bounds(), None));
    assert!(claim.is_opaque() && claim.evaluate(&|_| Some(1)).is_none());
    assert_eq!(name, Some("gone"));
}

#[test]
fn no_result_is_remembered_past_its_scope() {
    let (a, b) = (dim("memo_a"), dim("memo_b"));
    Dim::scoped(|| a.checked_mul(b));
    assert_eq!(a.checked_mul(b).unwrap().to_string(), "memo_a*memo_b");
}

#[test]
fn a_scope_belongs_to_its_thread_and_to_its_outermost_call() {
    Dim::scoped(|| {
        let inner = Dim::scoped(|| dim("inner+1"));
        assert_eq!(inner.to_string(), "inner+1");
        assert!(thread::spawn(move || inner.is_anonymous()).join().unwrap());
    });
}

#[test]
fn a_panic_ends_a_scope() {
    assert!(panic::catch_unwind(|| Dim::scoped(|| panic::resume_unwind(Box::new(())))).is_err());
    let after = dim("after_panic");
    assert_eq!(thread::spawn(move || after.to_string()).join().unwrap(), "after_panic");
}
