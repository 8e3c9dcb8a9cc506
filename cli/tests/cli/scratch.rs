//! An empty folder outside the workspace, in which to run `opspec` and `cargo` as a user would.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

/// The top folder of this checkout.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Scratch {
    pub dir: PathBuf,
    _root: TempDir,
}

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Asserts the status, and that stdout or stderr has `text`.
    #[track_caller]
    pub fn gives(&self, status: i32, text: &str) -> &Self {
        let Self { stdout, stderr, .. } = self;
        let has_text = stdout.contains(text) || stderr.contains(text);
        assert!(
            self.status == status && has_text,
            "wanted {status} and `{text}`:\n{stderr}{stdout}"
        );
        self
    }
}

impl Scratch {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        Self { dir: root.path().to_owned(), _root: root }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.dir.join(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.dir.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn opspec(&self, args: &[&str]) -> Ran {
        self.run(Command::new(env!("CARGO_BIN_EXE_opspec")).args(args))
    }

    /// Runs cargo with the workspace's versions of all dependencies, which are therefore on this
    /// machine, and with one target folder for all tests, so that they are built once.
    pub fn cargo(&self, args: &[&str]) -> Ran {
        if !self.dir.join("Cargo.lock").exists() {
            fs::copy(checkout().join("Cargo.lock"), self.dir.join("Cargo.lock")).unwrap();
        }
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["--offline", "--color=never"]).args(args);
        self.run(cargo.env("CARGO_TARGET_DIR", target).env("CARGO_PROFILE_DEV_DEBUG", "false"))
    }

    fn run(&self, command: &mut Command) -> Ran {
        let output = command.current_dir(&self.dir).env_remove("CLICOLOR_FORCE").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Ran { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}
