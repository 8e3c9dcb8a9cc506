//! The README and `docs/`: their links, and the commands of `docs/eval.md`.

use std::{fs, path::Path};

use crate::scratch::{Scratch, checkout};

#[test]
fn the_eval_page_shows_real_output() {
    let page = include_str!("../../../docs/eval.md").replace("\r\n", "\n");
    let console = page.split("```").find_map(|block| block.strip_prefix("console\n")).unwrap();
    for step in console.split("$ opspec ").skip(1) {
        let (command, output) = step.split_once('\n').unwrap();
        let words: Vec<_> = command.split(' ').map(|word| word.trim_matches('\'')).collect();
        assert_eq!(Scratch::new().opspec(&words).stdout, output, "{command}");
    }
}

#[test]
fn no_link_is_dead() {
    let docs = fs::read_dir(checkout().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([checkout().join("README.md")]);
    let mut dead = Vec::new();
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        // Every second piece is code.
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            if !link.contains("://") && !is_alive(&page, link) {
                dead.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}

fn is_alive(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    if anchor.is_empty() {
        return target.exists();
    }
    let text = fs::read_to_string(target).unwrap_or_default();
    text.lines().filter(|line| line.starts_with('#')).any(|heading| {
        let words = heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        words.trim().to_lowercase().replace(' ', "-") == anchor
    })
}
