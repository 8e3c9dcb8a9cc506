//! Files in the repository that end with something generated.

use std::{env, fs, path::Path};

/// Asserts that what follows `heading` in the file is `expected`. `UPDATE_EXPECTED=1` rewrites it.
pub fn assert_current(path: &str, heading: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let text = fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
    let (before, found) = text.split_once(heading).unwrap();
    if env::var_os("UPDATE_EXPECTED").is_some() {
        fs::write(file, [before, heading, expected].concat()).unwrap();
    } else {
        assert_eq!(found, expected, "{path} is stale; run the test with UPDATE_EXPECTED=1");
    }
}
