//! Running `warren nettest` as a user does.

use std::process::Command;

use serde_json::Value;

pub struct Nettest {
    pub command: String,
    pub status: Option<i32>,
    pub errors: String,
    pub json: Value,
}

impl Nettest {
    pub fn run(arguments: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_warren"));
        let output = command.args(["nettest", "--json"]).args(arguments.split_whitespace()).output().unwrap();
        Self {
            command: format!("warren nettest {arguments}"),
            status: output.status.code(),
            errors: String::from_utf8(output.stderr).unwrap(),
            json: serde_json::from_slice(&output.stdout).unwrap_or_default(),
        }
    }

    /// Runs it, and requires that it succeeds and that all who stayed agree.
    pub fn pass(arguments: &str) -> Self {
        let run = Self::run(arguments);
        assert_eq!(run.status, Some(0), "{}\n{}", run.command, run.errors);
        run.assert_agreement();
        run
    }

    pub fn assert_agreement(&self) {
        let ticks: u64 = self.command.split("--ticks ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        let first = self.stayers().next().expect("somebody stays");
        for peer in self.stayers() {
            assert_eq!(peer["tick"], ticks, "{}", self.command);
            assert_eq!(
                (&peer["checksum"], &peer["digest"]),
                (&first["checksum"], &first["digest"]),
                "{}",
                self.command
            );
        }
    }

    pub fn stayers(&self) -> impl Iterator<Item = &Value> {
        self.json["peers"].as_array().unwrap().iter().filter(|peer| peer["left"] == false)
    }

    /// The highest value of `key` among those who stayed.
    pub fn worst(&self, key: &str) -> f64 {
        self.stayers().map(|peer| peer[key].as_f64().unwrap()).fold(0.0, f64::max)
    }

    pub fn of(&self, peer: usize, key: &str) -> f64 {
        self.json["peers"][peer][key].as_f64().unwrap()
    }

    pub fn who_left(&self) -> Vec<usize> {
        let peers = self.json["peers"].as_array().unwrap();
        (0..peers.len()).filter(|&peer| peers[peer]["left"] == true).collect()
    }
}
