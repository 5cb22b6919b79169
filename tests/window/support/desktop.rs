//! A display of the test's own, with the real game on it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use super::{Process, succeed};

/// A software renderer on a busy machine is slow.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn warren() -> Command {
    Command::new(env!("CARGO_BIN_EXE_warren"))
}

#[track_caller]
pub fn wait_for(what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// Among the build's temporary files.
pub fn photograph_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"))
}

pub struct Desktop {
    display: String,
    server: Process,
    home: tempfile::TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let display = format!(":{}", 1000 + std::process::id() % 15_000 * 4 + COUNT.fetch_add(1, Ordering::Relaxed));
        let arguments = [&display, "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Process::start(Command::new("Xvfb").args(arguments));
        server.first_line();
        let desktop = Self { display, server, home: tempfile::tempdir().unwrap() };
        std::fs::create_dir(desktop.file("")).unwrap();
        std::fs::write(desktop.file("settings.toml"), "window = [640, 360]").unwrap();
        desktop
    }

    /// One of the game's own files.
    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join("warren").join(name)
    }

    pub fn recordings(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.file("replays")).into_iter().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths
    }

    pub fn start(&self, arguments: &[&str]) -> Process {
        let folders = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, self.home.path()));
        Process::start(warren().args(arguments).env("DISPLAY", &self.display).envs(folders))
    }

    pub fn is_at(&self, title: &str) -> bool {
        let search = ["search", "--onlyvisible", "--name", &format!("^{title}$"), "windowfocus"];
        self.tool("xdotool").args(search).output().expect("xdotool is installed").status.success()
    }

    /// Waits until the window has this title, and gives it the keyboard.
    #[track_caller]
    pub fn reach(&self, title: &str) {
        wait_for(title, || self.is_at(title));
    }

    pub fn press(&self, keys: &str) {
        succeed(self.tool("xdotool").args(["key", "--delay", "120"]).args(keys.split(' ')));
    }

    /// Saves a screenshot as [`photograph_path`], once there is a picture to take. Returns a hash of it.
    pub fn photograph(&self, name: &str) -> String {
        let path = photograph_path(name);
        // A title changes a frame before the picture does.
        std::thread::sleep(Duration::from_secs(1));
        wait_for("a picture", || {
            succeed(self.tool("import").args(["-window", "root"]).arg(&path));
            succeed(self.tool("identify").args(["-format", "%k"]).arg(&path)).parse::<u32>().unwrap() > 2000
        });
        succeed(self.tool("identify").args(["-format", "%#"]).arg(&path))
    }

    /// A command that runs on this display.
    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }
}

impl Drop for Desktop {
    /// Asked to stop, the server clears its socket and its lock away.
    fn drop(&mut self) {
        _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.0.id())]).status();
        _ = self.server.0.wait();
    }
}
