//! Names that MIL's text form can hold.

use std::collections::HashSet;

const KEYWORDS: &str = "any bool program func tensor list dict tuple true false string state \
    bf16 fp16 fp32 fp64 int8 int16 int32 int64 uint8 uint16 uint32 uint64";

/// The names that are taken.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// A new identifier that is as close to `wanted` as can be.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let mut stem = wanted.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let is_keyword = KEYWORDS.split(' ').any(|word| word == stem);
        if is_keyword || !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem.insert_str(0, "v_");
        }
        let mut name = stem.clone();
        for number in self.0.len().. {
            if self.0.insert(name.clone()) {
                break;
            }
            name = format!("{stem}_{number}");
        }
        name
    }
}
