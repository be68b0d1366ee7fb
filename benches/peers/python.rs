//! Runs a peer that is a Python library, through one of the scripts beside this file.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::process::{self, Measurement};

pub struct Peer {
    python: PathBuf,
    script: PathBuf,
}

impl Peer {
    /// Takes the system's copy of the package, or else installs one under the target directory.
    pub fn find_or_install(package: &str, script: &str) -> Self {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(script);
        if has_package(Path::new("python3"), package) {
            return Self { python: "python3".into(), script };
        }
        let environment = Path::new(env!("CARGO_TARGET_TMPDIR")).join(package);
        let python = environment.join("bin/python");
        if !has_package(&python, package) {
            eprintln!("Installing {package} in {}", environment.display());
            run_checked(Command::new("python3").args(["-m", "venv"]).arg(&environment));
            run_checked(Command::new(&python).args(["-m", "pip", "install", "--quiet", package]));
        }
        Self { python, script }
    }

    /// One run. The script times itself, to leave out starting Python and importing the library.
    pub fn run_script(&self, options: &[String], rows: &[String]) -> Measurement {
        let mut command = Command::new(&self.python);
        command.env("OMP_NUM_THREADS", "1").arg(&self.script).args(options).args(rows);
        process::measure_process(&mut command).expect("the script finishes")
    }
}

fn has_package(python: &Path, package: &str) -> bool {
    let status =
        Command::new(python).args(["-c", &format!("import {package}")]).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

fn run_checked(command: &mut Command) {
    assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed");
}
