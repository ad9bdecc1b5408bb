//! A temporary project, and the binary run in it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Project(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::Builder::new().prefix("a pröject ").tempdir().unwrap());
        std::fs::create_dir(project.path(".git")).unwrap();
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mlir-analyzer"));
        // The tests may themselves be run by a hook.
        command.env_remove("PRE_COMMIT");
        command.current_dir(self.root()).stdin(Stdio::piped()).stdout(Stdio::piped());
        command
    }

    /// The arguments have spaces between them.
    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: &str) -> Run {
        let mut child = self.command().args(arguments.split(' ')).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().expect("it was killed"), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    /// The codes in a JSON report.
    pub fn codes(&self) -> Vec<String> {
        self.json()["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|own| own["code"].as_str().unwrap().to_owned())
            .collect()
    }
}
