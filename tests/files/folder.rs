//! A scratch folder to run `warren` in.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// `warren` with `arguments`, which are split at spaces, and a pipe for each stream.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_warren"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, self.0.path())));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str, input: &[u8]) -> Output {
        let mut child = self.command(arguments).spawn().unwrap();
        // It may have stopped reading, which its status will show.
        _ = child.stdin.take().unwrap().write_all(input);
        child.wait_with_output().unwrap()
    }

    /// What a call prints. It must succeed, with nothing on standard error.
    #[track_caller]
    pub fn prints(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.run(arguments, b"");
        assert!(status.success() && stderr.is_empty(), "warren {arguments}: {status}\n{}", text(stderr));
        text(stdout)
    }

    /// What a call prints, as one JSON value.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.prints(arguments)).unwrap()
    }

    /// The error of a call. It must end with `code`, and print no result.
    #[track_caller]
    pub fn fails(&self, code: i32, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.run(arguments, b"");
        let error = text(stderr);
        assert_eq!((status.code(), text(stdout).as_str()), (Some(code), ""), "warren {arguments}\n{error}");
        error
    }
}

pub fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
