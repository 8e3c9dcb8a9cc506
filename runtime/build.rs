//! A macro cannot watch a folder, so this tells cargo to notice new spec files.

fn main() {
    println!("cargo::rerun-if-changed=op-specs");
}
