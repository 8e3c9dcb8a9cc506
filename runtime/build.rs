//! Tells cargo and `dialect!` where the built-in specs are, which a macro cannot find out itself.

use std::{
    env,
    error::Error,
    fs, io,
    path::{Path, PathBuf},
};

fn main() -> Result<(), Box<dyn Error>> {
    let specs = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("op-specs");
    println!("cargo::rerun-if-changed={}", specs.display());

    let (out, features) = (PathBuf::from(env::var("OUT_DIR")?), env::var("CARGO_CFG_FEATURE")?);
    let mut folders = Vec::new();
    for feature in features.split(',') {
        let folder = specs.join(if feature == "onnx-infer" { "onnx" } else { feature });
        if feature == "mil" && !features.split(',').any(|other| other == "mil_all") {
            let part = out.join(feature);
            copy_top_level(&folder, &part)?;
            let code = format!("crate::dialect!({part:?}, derive(Eq, Hash), non_exhaustive);");
            fs::write(out.join("mil.rs"), code)?;
            folders.push(part);
        } else if folder.join("dialect.yaml").is_file() && !folders.contains(&folder) {
            folders.push(folder);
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
    Ok(fs::write(out.join("with_built_ins.rs"), code)?)
}

/// Makes a dialect of the files that are in no subfolder.
fn copy_top_level(from: &Path, to: &Path) -> io::Result<()> {
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().is_file() {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
