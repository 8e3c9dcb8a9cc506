//! The spec of the README's Rust, which runs as a doctest.

#[test]
fn the_spec_in_the_readme_is_an_excerpt_of_the_real_one() {
    let readme = include_str!("../../README.md");
    let shown = readme
        .lines()
        .skip_while(|line| *line != "```yaml")
        .skip(2)
        .take_while(|line| *line != "```");
    let mut real = include_str!("../../op-specs/mil/pixel_unshuffle.yaml").lines();
    let found: Vec<_> = shown.map(|line| real.find(|other| *other == line).ok_or(line)).collect();
    assert!(found.len() > 10 && found.iter().all(Result::is_ok), "{found:#?}");
}
