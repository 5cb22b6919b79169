//! Real processes over real WebRTC, each test in a network namespace of its own.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use warren::replay::Replay;
use warren::sim::Input;
use warren::storage::{Folder, read_replay};

use crate::namespace::{Process, isolated, shell};

const PATIENCE: Duration = Duration::from_secs(120);

/// A running `warren --headless`, with a home folder of its own.
struct Game {
    process: Process,
    home: PathBuf,
}

impl Game {
    fn start(name: &str, arguments: &str) -> Self {
        Self::start_with(Command::new(env!("CARGO_BIN_EXE_warren")), name, arguments)
    }

    fn start_with(mut command: Command, name: &str, arguments: &str) -> Self {
        let home = Folder::Data.create().unwrap().join(name);
        std::fs::create_dir_all(&home).unwrap();
        command.args(arguments.split(' ')).args(["--headless", "--json", "--record", "match.replay"]);
        command.current_dir(&home).env("XDG_DATA_HOME", &home);
        command.stderr(std::fs::File::create(home.join("errors")).unwrap());
        Self { process: Process::start(&mut command), home }
    }

    fn host(arguments: &str) -> (Self, String) {
        let mut host = Self::start("host", &format!("host --seed 5 {arguments}"));
        let link = host.process.first_line();
        (host, link)
    }

    fn recording(&self) -> Option<Replay> {
        read_replay(&self.home.join("match.replay")).ok()
    }

    fn wait_for_tick(&self, tick: u32) {
        wait_until(|| self.recording().is_some_and(|replay| replay.ticks() >= tick));
    }

    fn kill(&mut self) {
        self.process.0.kill().unwrap();
        self.process.0.wait().unwrap();
    }

    /// Its exit status, its last line, and what it wrote to standard error.
    fn end(&mut self) -> (Option<i32>, Value, String) {
        let (child, mut output) = (&mut self.process.0, String::new());
        wait_until(|| child.try_wait().unwrap().is_some());
        child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
        let errors = std::fs::read_to_string(self.home.join("errors")).unwrap();
        println!("{}:\n{output}{errors}", self.home.display());
        let summary = serde_json::from_str(output.lines().last().unwrap_or_default()).unwrap_or_default();
        (child.wait().unwrap().code(), summary, errors)
    }
}

#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Requires that all end with `status` on one checksum and one recording, and returns their summaries.
fn agree<const N: usize>(mut games: [&mut Game; N], ticks: u32, status: i32) -> [Value; N] {
    let ends = games.each_mut().map(|game| game.end());
    for (game, (code, summary, _)) in games.iter().zip(&ends) {
        assert_eq!((*code, &summary["tick"]), (Some(status), &ticks.into()));
        assert_eq!(summary["checksum"], ends[0].1["checksum"]);
        let replay = game.recording().unwrap();
        assert_eq!(summary["checksum"], format!("{:016x}", replay.verify().unwrap().checksum()));
        assert!(replay.complete && replay.first_difference(&games[0].recording().unwrap()).is_none());
    }
    ends.map(|(_, summary, _)| summary)
}

#[test]
fn three_machines_and_a_late_spectator_end_alike_and_a_fourth_is_told_that_the_room_is_full() {
    isolated(|| {
        let (mut host, link) = Game::host("--peers 3 --local 2 --bots hard --ticks 900");
        let [mut a, mut b] = ["a", "b"].map(|name| Game::start(name, &format!("join {link} --ticks 900")));
        host.wait_for_tick(120);
        let mut spectator = Game::start("spectator", &format!("join {link} --watch --ticks 900"));
        let (status, _, errors) = Game::start("late", &format!("join {link} --ticks 900")).end();
        assert!(status == Some(1) && errors.contains("the room is full"));
        agree([&mut host, &mut a, &mut b, &mut spectator], 900, 0);
    });
}

#[test]
fn the_others_finish_when_the_host_and_its_server_are_killed() {
    isolated(|| {
        let (mut host, link) = Game::host("--mode chase --peers 3 --ticks 600");
        let [mut a, mut b] = ["a", "b"].map(|name| Game::start(name, &format!("join {link} --ticks 600")));
        host.wait_for_tick(180);
        host.kill();
        let [summary, _] = agree([&mut a, &mut b], 600, 0);
        assert!(summary["autopilot_ticks"].as_u64() > Some(60));

        let cut_short = host.recording().unwrap();
        assert!(!cut_short.complete && cut_short.verify().unwrap().tick >= 180);
    });
}

#[test]
fn a_killed_guest_comes_back_to_its_seat() {
    isolated(|| {
        let (mut host, link) = Game::host("--mode maze --peers 2 --ticks 1200");
        let join = format!("join {link} --ticks 1200");
        let mut guest = Game::start("guest", &join);
        host.wait_for_tick(120);
        guest.kill();
        host.wait_for_tick(300);
        let mut guest = Game::start("guest", &join);
        agree([&mut host, &mut guest], 1200, 0);

        let is_covered: Vec<_> =
            host.recording().unwrap().inputs.iter().map(|it| it.0[1].contains(Input::AUTOPILOT)).collect();
        assert!(is_covered[299] && !is_covered[1199]);
    });
}

#[test]
fn those_who_are_left_with_nothing_to_wait_for_are_told_so() {
    isolated(|| {
        let (mut host, link) = Game::host("--peers 1 --bots easy --ticks 100000");
        let mut spectator = Game::start("spectator", &format!("join {link} --watch --ticks 100000"));
        let mut server =
            Process::start(Command::new(env!("CARGO_BIN_EXE_warren")).args(["serve", "--bind", "127.0.0.1:4000"]));
        let mut waiting =
            Game::start("waiting", &format!("host --server {} --peers 2 --ticks 60", server.first_line()));
        waiting.process.first_line();
        spectator.wait_for_tick(60);
        host.kill();
        drop(server);
        for (game, cause) in [(&mut spectator, "players have left"), (&mut waiting, "server has gone")] {
            let (status, _, errors) = game.end();
            assert!(status == Some(1) && errors.contains(cause));
        }
    });
}

#[test]
fn a_corrupted_process_fails_the_check_and_each_saves_a_report() {
    isolated(|| {
        let (mut host, link) = Game::host("--peers 2 --ticks 480");
        let mut guest = Game::start("guest", &format!("join {link} --ticks 480 --corrupt 200"));
        agree([&mut host, &mut guest], 480, 1);
        for folder in [host, guest].map(|game| game.home.join("warren/desyncs")) {
            let mut files = std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path());
            let note = files.find(|path| path.extension().is_some_and(|it| it == "json")).unwrap();
            let report: Value = serde_json::from_slice(&std::fs::read(note).unwrap()).unwrap();
            assert_eq!((&report["tick"], &report["peer"], &report["field"]), (&210.into(), &1.into(), &"wins".into()));
            assert_eq!(report["players"], "Pepper");
            let replay = read_replay(&folder.join(report["replay"].as_str().unwrap())).unwrap();
            assert!(replay.verify().unwrap().tick >= 210);
        }
    });
}

/// Joins this namespace, as 10.0.0.1, to a new one over a wire that takes 80 ms each way. The last process is in it.
fn delayed_wire() -> [Process; 3] {
    let socket = Folder::Data.create().unwrap().join("wire");
    shell("ip tuntap add near mode tap; ip tuntap add far mode tap");
    let hub = Process::start(Command::new("vde_switch").args(["--hub", "--tap", "near", "--sock"]).arg(&socket));
    wait_until(|| socket.join("ctl").exists());
    let ends = format!("{}:tap://far", socket.display());
    let wire = Process::start(Command::new("wirefilter").args(["-v", &ends, "-d", "80+10"]));
    let is_plugged = |pid: u32| {
        let mut files = std::fs::read_dir(format!("/proc/{pid}/fdinfo")).unwrap().flatten();
        files.any(|file| std::fs::read_to_string(file.path()).is_ok_and(|info| info.contains("far")))
    };
    wait_until(|| is_plugged(wire.0.id()));

    let far = Process::start(Command::new("unshare").args(["-n", "cat"]));
    let (pid, network) =
        (far.0.id(), |pid: &str| std::fs::read_link(Path::new("/proc").join(pid).join("ns/net")).unwrap());
    wait_until(|| network(&pid.to_string()) != network("self"));
    shell(&format!(
        "ip link set far netns {pid}; ip address add 10.0.0.1/24 dev near; ip link set near up
         nsenter -t {pid} -n sh -ec 'ip address add 10.0.0.2/24 dev far; ip link set far up; ip link set lo up'"
    ));
    [hub, wire, far]
}

#[test]
fn two_machines_agree_over_a_really_delayed_link() {
    isolated(|| {
        let wire = delayed_wire();
        let (mut host, link) = Game::host("--bind 10.0.0.1:3536 --peers 2 --ticks 600 --delay 1");
        let mut far_away = Command::new("nsenter");
        far_away.args(["-t", &wire[2].0.id().to_string(), "-n", env!("CARGO_BIN_EXE_warren")]);
        let mut guest = Game::start_with(far_away, "guest", &format!("join {link} --ticks 600 --delay 1"));
        let summaries = agree([&mut host, &mut guest], 600, 0);
        let figures = |name: &str| summaries.iter().map(|it| it[name].as_u64().unwrap()).collect::<Vec<_>>();
        // The machine whose clock is ahead rolls back further and the other less far, so only the sums are steady.
        let (rollbacks, depths) = (figures("rollbacks"), figures("deepest_rollback"));
        assert!(rollbacks.iter().sum::<u64>() > 20 && depths.iter().sum::<u64>() >= 6, "{rollbacks:?} {depths:?}");
    });
}
