//! The lint that keeps floats, clocks and hash maps out of the deterministic modules really fires. It needs clippy.

use std::io::Write;
use std::process::{Command, Stdio};

/// Whether clippy passes a function with this `body` under the lint levels of `module`, and what it says.
fn check(module: &str, body: &str) -> (bool, String) {
    let root = env!("CARGO_MANIFEST_DIR");
    let source = std::fs::read_to_string(format!("{root}/src/{module}/mod.rs")).unwrap();
    let levels: String = source.lines().filter(|line| line.starts_with("#![")).collect();
    let output = tempfile::tempdir().unwrap();
    let mut clippy = Command::new("clippy-driver")
        .args(["-", "--crate-type=lib", "--edition=2024", "--emit=metadata"])
        // As in Cargo.toml.
        .args(["-Aclippy::disallowed_types", "-Aclippy::disallowed_methods"])
        .arg("--out-dir")
        .arg(output.path())
        .env("CLIPPY_CONF_DIR", root)
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("clippy is installed: rustup component add clippy");
    write!(clippy.stdin.take().unwrap(), "{levels} pub fn rule(n: u8) {{ {body} }}").unwrap();
    let result = clippy.wait_with_output().unwrap();
    (result.status.success(), String::from_utf8(result.stderr).unwrap())
}

#[test]
fn a_float_a_clock_or_a_hash_map_is_an_error() {
    for module in ["arena", "sim", "replay"] {
        let (passes, said) = check(module, "_ = n / 2;");
        assert!(passes, "{said}");
        for (body, reason) in [
            ("_ = f32::from(n);", "use fixed point"),
            ("let half = 0.5; _ = half * half;", "floating-point arithmetic"),
            ("_ = std::time::Instant::now();", "count ticks"),
            ("_ = std::time::UNIX_EPOCH.elapsed();", "count ticks"),
            ("_ = std::collections::HashMap::from([(n, n)]);", "its order differs"),
            ("#[allow(clippy::disallowed_types)] let _ = f64::from(n);", "forbid"),
        ] {
            let (passes, said) = check(module, body);
            assert!(!passes && said.contains(reason), "{module}: {body}\n{said}");
        }
    }
}
