//! Tells cargo and `dialect!` where the built-in specs are, which a macro cannot find out itself.

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let specs = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("op-specs");
    println!("cargo::rerun-if-changed={}", specs.display());

    let mut folders = Vec::new();
    for feature in env::var("CARGO_CFG_FEATURE")?.split(',') {
        if specs.join(feature).join("dialect.yaml").is_file() {
            folders.push(specs.join(feature));
        }
    }
    let code = format!(
        "#[doc(hidden)]
        #[macro_export]
        macro_rules! __with_built_ins {{
            ($($path:tt)*) => {{ $crate::__private::generate! {{ $crate {folders:?} $($path)* }} }};
        }}
        pub use __with_built_ins as with_built_ins;"
    );
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("with_built_ins.rs"), code)?)
}
