//! The forms that expressions from real models simplify to, and the notation.

use super::{check_rows, condition, dim};
use crate::{Dim, TensorType};

#[test]
fn a_dim_is_small_and_shareable() {
    fn size_of_shareable<T: Copy + Send + Sync>() -> usize {
        size_of::<T>()
    }
    assert!(size_of_shareable::<Dim>() <= 16);
}

#[test]
fn expressions_simplify() {
    let rows = [
        ("(b*s*768)/(b*12*64)", "s"),
        ("(b*(past+s)*64)/(past+s)", "64*b"),
        ("(6*h+6)/(4*h+4)", "1"),
        ("(h+2-3)/2+1", "(h+1)/2"),
        ("(h-3)/2+1", "(h-1)/2"),
        ("(((h-1)/2+1-1)/2+1-1)/2+1", "(h+7)/8"),
        ("(4*h+2)/8", "h/2"),
        ("-(-h/4)", "(h+3)/4"),
        ("h%7", "h%7"),
        ("(h/4)%7", "(h/4)%7"),
        ("h+(7-h%7)%7", "7*((h+6)/7)"),
        ("(h+(7-h%7)%7)%7", "0"),
        ("min(h+(7-h%7)%7,h)", "h"),
        ("min(h/4+(7-(h/4)%7)%7,h/4)", "h/4"),
        ("min(h/2,h)", "h/2"),
        ("h+h%2", "2*((h+1)/2)"),
        ("(h/4+(h/4)%2)/2", "(h+4)/8"),
        ("h/2+(h+1)/2", "h"),
        ("8*b*((h-1)/2)*((w-1)/2)", "8*b*((h-1)/2)*((w-1)/2)"),
        ("b*(past+s)", "b*(past+s)"),
        ("min(n,9223372036854775807)", "n"),
        ("max(n-9223372036854775807,-1)", "-1"),
        ("n-min(n,1)", "max(n-1,0)"),
        ("max(max(h-5,0)-min(h,5),0)", "max(h-10,0)"),
        ("min(max(n-3,0),max(n-1,0))", "max(n-3,0)"),
        ("max(n-1,0)+1", "max(n,1)"),
        ("max(min(s,512),0)", "min(s,512)"),
        ("min(b*s,b*s+b)", "b*s"),
        ("broadcast(a,broadcast(b,a))", "broadcast(a,b)"),
        ("broadcast(n,0)", "0"),
        ("broadcast(min(s,512),s)", "s"),
        ("broadcast(n+2,?)", "n+2"),
        ("?-?", "-9223372036854775808.."),
        ("min(?,8)+1", "1..=9"),
        ("-7/2", "-4"),
        ("7%-2", "-1"),
    ];
    check_rows(&rows, |text| dim(text).to_string());
}

#[test]
fn conditions_read_well() {
    let rows = [
        ("min(seq,512) == seq", "seq <= 512"),
        ("h%2 == 0", "h % 2 == 0"),
        ("h == 4*((h+3)/4)", "h % 4 == 0"),
        ("h+1 == 4*((h+2)/4)", "h % 4 == 3"),
        ("h/2 == (h+1)/2", "h % 2 == 0"),
        ("(h-3)/2+1 >= 1", "h >= 3"),
        ("past+seq == total", "total == past+seq"),
        ("64*b*s >= 1", "b >= 1 && s >= 1"),
        ("768*b != 0", "b != 0"),
        ("2*n == 7", "false"),
        ("a < b", "b >= a+1"),
        ("n ~ 3", "n == 3 || n == 1"),
        ("min(s,512) ~ s", "s <= 512"),
        ("broadcast(a,b) == a", "a == b || b == 1"),
        ("(h+1)*w == 0", "w == 0"),
        ("n <= 3 || n >= 2", "true"),
        ("? == ?", "?"),
        ("1..=4 == 5", "false"),
    ];
    check_rows(&rows, |text| condition(text).to_string());
}

#[test]
fn types_print_as_they_are_written() {
    for text in [
        "f32[]",
        "?[*]",
        "f32[batch,?,1..=8,4..]",
        "f32[4*c,(h+1)/2,min(seq,512)]",
        "?[2*n,n:1..=8,'past + 1']",
        r"i64['it\'s','min','\u{a}','']",
        "f32[1,3,8,8]@NCHW",
    ] {
        assert_eq!(text.parse::<TensorType>().unwrap().to_string(), text);
    }
}

#[test]
fn bounds_hold_for_every_use_of_a_symbol() {
    let ty: TensorType = "f32[2*n,n:1..=8]".parse().unwrap();
    assert_eq!(ty.shape().dims().unwrap()[0].bounds(), (2, 16));
}

#[test]
fn errors_name_the_place() {
    let deep = format!("f32[{}n]", "(".repeat(5000));
    let long = format!("f32[{}]", "1,".repeat(65));
    let rows = [
        ("f32", "4: expected a shape such as [2,3], [] or [*], found the end"),
        ("f33[2]", "1: `f33` is no element type; they are written like f32 or i64"),
        ("f32[2 3]", "7: expected `,` or `]`, found `3`"),
        ("f32[-1]", "5: a dim cannot be negative; an unknown one is written `?`"),
        ("f32[1..8]", "8: expected `=`, since a range includes its end, as in 1..=8, found `8`"),
        ("f32[8..=1]", "5: the range is empty"),
        ("f32[n/0]", "6: division by zero"),
        ("f32[n//2]", "7: expected a dim, found `/`"),
        ("f32[ceil(n)]", "5: the functions are min, max and broadcast"),
        ("f32['n]", "5: the quote is not closed"),
        ("f32[n:1..,n:2..]", "11: this symbol has other bounds already"),
        ("f32[99999999999999999999]", "5: the number does not fit in 64 bits"),
        ("f32[2]x", "7: expected the end, found `x`"),
        (&deep, "105: the dim is nested over 100 deep"),
        (&long, "133: the rank is over the limit of 64"),
    ];
    check_rows(&rows, |text| {
        let error = text.parse::<TensorType>().unwrap_err();
        error.message().split_once("at column ").unwrap().1.into()
    });
}

#[test]
fn a_type_admits_what_does_not_conflict() {
    let rows = [
        ("f32[n,n] f32[2,2]", "true"),
        ("f32[n,n] f32[2,3]", "false"),
        ("f32[n,2*n] f32[2,5]", "false"),
        ("?[*] i8[2]", "true"),
        ("f32[1..=8] f32[9]", "false"),
        ("f32[?] f32[1,1]", "false"),
        ("f32[?] f16[1]", "false"),
    ];
    check_rows(&rows, |text| {
        let types: Vec<TensorType> = text.split(' ').map(|ty| ty.parse().unwrap()).collect();
        types[0].admits(&types[1]).to_string()
    });
}

#[test]
fn numbers_at_the_ends_of_the_range_parse_back() {
    for text in [
        "j+15-k+m*-949999%9223372036854775807%8",
        "2*n-9223372036854775807-1",
        "m+n*-9223372036854775808",
        "-9223372036854775808",
    ] {
        assert_eq!(dim(&dim(text).to_string()), dim(text), "{text}");
    }
}

#[test]
fn a_long_expression_gives_way_to_its_bounds() {
    let symbols = (0..1000).map(|index| Dim::bounded_symbol(&format!("s{index}"), 1, 2));
    let sum = symbols.reduce(|a, b| a.checked_add(b).unwrap()).unwrap();
    assert_eq!(sum, Dim::range(1000, 2000));
}

#[test]
fn the_manual_shows_true_simplifications() {
    let manual = include_str!("../../../../docs/types.md");
    let table = manual.split("| written | becomes |").nth(1).unwrap().lines().skip(2);
    let cells =
        table.take_while(|row| !row.is_empty()).map(|row| row.split('`').collect::<Vec<_>>());
    let rows: Vec<_> = cells.map(|cells| (cells[1], cells[3])).collect();
    assert!(rows.len() > 5);
    check_rows(&rows, |text| dim(text).to_string());
}
