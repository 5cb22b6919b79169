//! Networks of the tests' own. WebRTC binds every interface, so it runs only inside one.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::{env, fs, thread};

const INSIDE: &str = "WARREN_TEST_IS_ISOLATED";

/// Runs the calling test again in a process with only a loopback interface, an empty home folder and no display.
/// A panic on any of its threads fails it.
pub fn isolated(test: impl FnOnce()) {
    if env::var_os(INSIDE).is_some() {
        shell("ip link set lo up");
        return test();
    }
    let home = tempfile::tempdir().unwrap();
    let is_root = fs::metadata("/proc/self").unwrap().uid() == 0;
    let output = Command::new("unshare")
        .arg(if is_root { "-n" } else { "-rn" })
        .arg(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap(), "--nocapture", "--include-ignored"])
        .envs([(INSIDE, home.path()), ("HOME", home.path()), ("XDG_DATA_HOME", home.path())])
        .env("XDG_CONFIG_HOME", home.path())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("PATH", format!("{}:/usr/sbin:/sbin", env::var("PATH").unwrap()))
        .output()
        .expect("util-linux has unshare");
    let text = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    println!("{text}");
    assert!(output.status.success() && text.contains("1 passed") && !text.contains("panicked"));
}

#[track_caller]
pub fn shell(script: &str) {
    succeed(Command::new("sh").args(["-ec", script]));
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A child that is killed with its test.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }

    /// The first that has not been read. Nothing after it is consumed.
    pub fn first_line(&mut self) -> String {
        BufReader::with_capacity(1, self.0.stdout.as_mut().unwrap()).lines().next().expect("it printed a line").unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
