//! A scratch folder in which tests make their inputs and run the real binary.

mod room;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub use room::{Room, gunzip, gzip, state};

/// Runs a property on the same cases every time.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Project {
        Project(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Project {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The binary, set to run in this folder.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dg"));
        command.current_dir(self.0.path());
        command
    }

    /// Runs `dg` with arguments that hold no spaces.
    pub fn dg(&self, line: &str) -> Outcome {
        self.dg_with(line, &[])
    }

    /// Runs `dg`, passing each of `more` whole.
    pub fn dg_with(&self, line: &str, more: &[&str]) -> Outcome {
        let output = self.command().args(line.split_whitespace()).args(more).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

#[derive(Debug)]
#[must_use = "check how the run ended"]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn succeeds(&self) -> &Outcome {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    /// Exit 1, with each phrase in the diagnostics.
    #[track_caller]
    pub fn fails_with(&self, phrases: &[&str]) {
        assert_eq!(self.code, Some(1), "{}{}", self.stdout, self.stderr);
        self.mentions(phrases);
    }

    /// Each phrase is on stderr.
    #[track_caller]
    pub fn mentions(&self, phrases: &[&str]) {
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no `{phrase}` in:\n{}", self.stderr);
        }
    }

    /// Each phrase is on stdout.
    #[track_caller]
    pub fn says(&self, phrases: &[&str]) {
        for phrase in phrases {
            assert!(self.stdout.contains(phrase), "no `{phrase}` in:\n{}", self.stdout);
        }
    }

    /// The document of a successful `--json` run.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.succeeds().stdout).unwrap()
    }
}
