//! The real commands in two homes, each behind an nftables router, with `warren serve` on the network between them.
//!
//! ```text
//! 192.168.1.2 - router 198.51.100.11 -+
//!                                     +- 198.51.100.1: warren serve, coturn
//! 192.168.2.2 - router 198.51.100.12 -+
//! ```

use std::fs::{self, File};
use std::io::Read;
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::namespace::{Process, isolated, shell, succeed};
use crate::support::{CODE, wait_until};

const WARREN: &str = env!("CARGO_BIN_EXE_warren");
const SERVER: &str = "198.51.100.1";

#[derive(Clone, Copy, PartialEq)]
enum Router {
    /// Keeps a machine's port, whomever it writes to.
    Ordinary,
    /// Picks a new port for each destination, so that what STUN saw is no use to a peer.
    Symmetric,
    NoUdp,
}

/// A network namespace inside the test's own, which lasts as long as its one idle process.
struct Machine(Process);

impl Machine {
    fn new() -> Self {
        let mut holder =
            Process::start(Command::new("unshare").args(["-n", "sh", "-ec", "ip link set lo up; echo; exec cat"]));
        holder.first_line();
        Self(holder)
    }

    fn id(&self) -> u32 {
        self.0.0.id()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--target", &self.id().to_string(), program]);
        command
    }

    fn shell(&self, script: &str) {
        succeed(self.command("sh").args(["-ec", script]));
    }
}

/// A home, and the game that is running in it.
struct Home {
    game: Process,
    errors: PathBuf,
    _machines: [Machine; 2],
}

impl Home {
    fn new(number: u8, kind: Router, arguments: &[&str]) -> Self {
        let (router, computer) = (Machine::new(), Machine::new());
        shell(&format!("ip link add line{number} master internet up type veth peer name wan netns {}", router.id()));
        let ports = if kind == Router::Symmetric { "fully-random" } else { "" };
        let udp = if kind == Router::NoUdp { "drop" } else { "accept" };
        // Like a real router, it drops what nobody asked for. Taking it in would use up the port for a hole.
        router.shell(&format!(
            "ip link add lan up type veth peer name cable netns {computer}
             ip address add 192.168.{number}.1/24 dev lan
             ip address add 198.51.100.1{number}/24 dev wan
             ip link set wan up
             ip route add default via {SERVER}
             echo 1 > /proc/sys/net/ipv4/ip_forward
             nft 'add table router
                add chain router out {{ type nat hook postrouting priority 100; }}
                add rule router out oifname wan masquerade {ports}
                add chain router in {{ type filter hook input priority 0; policy drop; }}
                add chain router through {{ type filter hook forward priority 0; }}
                add rule router through iifname wan ct state new drop
                add rule router through meta l4proto udp {udp}'",
            computer = computer.id()
        ));
        computer.shell(&format!(
            "ip address add 192.168.{number}.2/24 dev cable
             ip link set cable up
             ip route add default via 192.168.{number}.1"
        ));
        let errors = scratch(&format!("errors{number}"));
        let mut command = computer.command(WARREN);
        command.args(arguments).args(["--headless", "--ticks", "120", "--json"]).stderr(File::create(&errors).unwrap());
        Self { game: Process::start(&mut command), errors, _machines: [router, computer] }
    }

    fn errors(&self) -> String {
        fs::read_to_string(&self.errors).unwrap()
    }

    fn checksum(&mut self) -> String {
        wait_until("the game ends", || self.game.0.try_wait().unwrap().is_some());
        assert!(self.game.0.wait().unwrap().success(), "{}", self.errors());
        let mut output = String::new();
        self.game.0.stdout.take().unwrap().read_to_string(&mut output).unwrap();
        let report: Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
        report["checksum"].as_str().unwrap().to_owned()
    }
}

fn scratch(name: &str) -> PathBuf {
    std::env::home_dir().unwrap().join(name)
}

/// coturn, set up as the manual says.
fn start_relay() -> Process {
    let manual = include_str!("../../docs/hosting.md");
    let settings = manual.split_once("```turnserver").unwrap().1.split_once("```").unwrap().0;
    fs::write(scratch("turnserver.conf"), settings.replace("   ", "")).unwrap();
    fs::write(scratch("secret"), "\u{feff}SECRET\r\n").unwrap();
    let mut command = Command::new("turnserver");
    command.current_dir(scratch("")).args(["-c", "./turnserver.conf", "--db=./db", "--pidfile=./pid"]);
    let relay = Process::start(command.args(["--log-file=./relay.log", "--simple-log", "--no-stdout-log"]));
    wait_until("coturn listens", || TcpStream::connect((SERVER, 3478)).is_ok());
    relay
}

fn between_homes(routers: [Router; 2], has_relay: bool, check: impl FnOnce(&mut Home, &mut Home)) {
    isolated(|| {
        shell(&format!("ip link add internet up type bridge; ip address add {SERVER}/24 dev internet"));
        // A bridge with no port is down, and coturn would pass over it.
        shell("ip link add spare master internet up type veth peer name idle; ip link set idle up");
        let _relay = has_relay.then(start_relay);
        let mut command = Command::new(WARREN);
        command.arg("serve");
        if has_relay {
            command.arg("--turn-secret-file").arg(scratch("secret"));
        }
        let mut serve = Process::start(&mut command);
        let server = serve.first_line();
        assert_eq!(server, format!("ws://{SERVER}:3536"));

        let mut host = Home::new(1, routers[0], &["host", "--server", &server, "--room", CODE, "--peers", "2"]);
        let link = host.game.first_line();
        check(&mut host, &mut Home::new(2, routers[1], &["join", &link]));
    });
}

fn they_play(host: &mut Home, guest: &mut Home) {
    assert_eq!(guest.checksum(), host.checksum());
}

#[test]
fn ordinary_routers_need_no_relay() {
    between_homes([Router::Ordinary; 2], false, they_play);
}

#[test]
fn symmetric_routers_connect_through_the_relay() {
    between_homes([Router::Symmetric; 2], true, they_play);
}

#[test]
fn a_network_with_no_udp_reaches_the_relay_over_tcp() {
    between_homes([Router::Symmetric, Router::NoUdp], true, they_play);
}

#[test]
fn symmetric_routers_with_no_relay_are_told_what_to_try() {
    between_homes([Router::Symmetric; 2], false, |_, guest| {
        wait_until("the guest is told", || guest.errors().contains("no route"));
        assert!(guest.errors().contains("TURN relay"), "{}", guest.errors());
    });
}
