//! Follows the tutorial and pages like it. A code block's first line says what to do with it: `console` runs
//! its commands, and `write`, `append` and `edit` change the file that is named.

use crate::scratch::{Scratch, checkout};

#[test]
fn the_tutorial_works_word_for_word() {
    follow(include_str!("../../../docs/tutorial.md"));
}

#[test]
fn the_readme_starts_with_a_loop_that_works() {
    let readme = include_str!("../../../README.md").split_once("## One spec").unwrap().1;
    follow(readme.split_once("## As Rust").unwrap().0);
}

#[test]
fn one_op_is_defined_given_values_and_versioned() {
    follow(concat!(
        include_str!("../../../docs/defining.md"),
        include_str!("../../../docs/values.md"),
        include_str!("../../../docs/versions.md"),
    ));
}

#[test]
fn the_pages_on_authoring_work_word_for_word() {
    follow(include_str!("../../../docs/testing.md"));
    follow(include_str!("../../../docs/loading.md"));
    follow(include_str!("../../../docs/diff.md"));
    follow(include_str!("../../../docs/rules.md"));
}

fn follow(page: &str) {
    let page = page.replace("\r\n", "\n");
    let mut scratch = Scratch::new();
    for block in page.split("\n```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        match info.split(' ').collect::<Vec<_>>()[..] {
            ["console"] => body.split("$ ").skip(1).for_each(|step| run(&mut scratch, step)),
            [_, "write", file] => scratch.write(file, &format!("{body}\n")),
            [_, "append", file] => {
                scratch.write(file, &format!("{}\n{body}\n", scratch.read(file)))
            }
            ["diff", "edit", file] => scratch.write(file, &patch(&scratch.read(file), body)),
            _ => panic!("the test does not know what to do with a block of `{info}`"),
        }
    }
}

/// Runs the first line, whose output must have each of the others.
fn run(scratch: &mut Scratch, step: &str) {
    let mut lines = step.lines();
    let checkout = checkout().to_str().unwrap();
    let words = lines.next().unwrap().split(' ').map(|word| word.trim_matches('\''));
    let words: Vec<_> = words.map(|word| word.replace("~/opspec", checkout)).collect();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let ran = match words[..] {
        ["cd", folder] => return scratch.dir.push(folder),
        ["opspec", ..] => scratch.opspec(&words[1..]),
        ["cargo", ..] => scratch.cargo(&words[1..]),
        _ => panic!("the test does not know the command in `{step}`"),
    };
    let status = match (step.contains("\nerror") || step.contains("\nbreaking"), words[0]) {
        (false, _) => 0,
        (true, "cargo") => 101,
        (true, _) => 1,
    };
    for line in lines.filter(|line| *line != "...") {
        ran.gives(status, line);
    }
    assert!(status != 0 || !ran.stderr.contains("warning: `signal`"), "{}", ran.stderr);
}

fn patch(text: &str, diff: &str) -> String {
    let side = |sign| -> String {
        let kept = diff.lines().filter_map(|line| line.strip_prefix([' ', sign]));
        kept.flat_map(|line| [line, "\n"]).collect()
    };
    assert_eq!(text.matches(&side('-')).count(), 1, "{diff}");
    text.replace(&side('-'), &side('+'))
}
