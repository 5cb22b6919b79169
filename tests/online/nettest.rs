//! The netcode over the simulated network. Its clock is simulated too, so the times here are exact.

use serde_json::json;

use crate::command::Nettest;

const BAD_LINK: &str = "--rtt 250 --jitter 20 --loss 5";

#[test]
fn peers_agree_in_every_mode_though_their_predictions_fail() {
    for game in
        ["battle --preset chaos --bots hard", "maze", "maze --stage 8", "maze --stage 15", "chase --preset chaos"]
    {
        let run = Nettest::pass(&format!("--mode {game} --peers 3 --ticks 2000 --rtt 150 --jitter 30 --loss 10"));
        assert!(run.worst("rollbacks") > 50.0 && run.worst("deepest_rollback") > 3.0, "{}", run.json);
        assert_eq!((run.worst("sessions"), run.worst("autopilot_ticks")), (1.0, 0.0));
    }
}

#[test]
fn the_seed_decides_the_whole_run() {
    let run = |seed| Nettest::pass(&format!("--seed {seed} --peers 3 --ticks 600 {BAD_LINK} --drop 1@300")).json;
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn a_machine_can_have_several_players() {
    Nettest::pass(&format!(
        "--peers 3 --local 2 --bots easy --teams 1,1,2,2,3,3,3 --ticks 900 {BAD_LINK} --drop 1@300 --rejoin 1@500"
    ));
}

#[test]
fn eight_peers_on_a_bad_link_do_not_stall_and_send_little() {
    for seed in 1..=3 {
        let run = Nettest::pass(&format!("--seed {seed} --peers 8 --ticks 1200 {BAD_LINK}"));
        assert_eq!(run.worst("stalls"), 0.0, "{}", run.command);
        assert!(run.worst("bytes_per_link_second") < 4000.0 && run.worst("packets_per_link_second") < 65.0);
    }
}

#[test]
fn the_delay_follows_the_round_trip_unless_it_is_given() {
    let deepest = |more| Nettest::pass(&format!("--peers 2 --ticks 900 --rtt 160 {more}")).worst("deepest_rollback");
    assert_eq!(deepest(""), deepest("--delay 4"));
    assert!(deepest("--delay 0") >= deepest("") + 3.0);
}

#[test]
fn peers_at_the_prediction_limit_stall_and_then_agree() {
    let run = Nettest::pass("--peers 4 --ticks 900 --rtt 900 --jitter 40 --loss 5");
    assert!(run.worst("stalls") > 0.0);
}

#[test]
fn stalls_in_the_first_second_are_counted_apart() {
    let run = |ticks| Nettest::pass(&format!("--peers 2 --ticks {ticks} --rtt 900"));
    let (short, long) = (run(10), run(300));
    assert!(short.worst("first_second_stalls") > 0.0, "{}", short.json);
    assert!(long.worst("first_second_stalls") <= 60.0 && long.worst("stalls") > short.worst("stalls"), "{}", long.json);
}

#[test]
fn the_deepest_rollback_is_twenty_ticks() {
    // It takes a wrong prediction of a session's very first frame, which only some seeds have.
    let deepest = |seed| {
        Nettest::pass(&format!("--seed {seed} --peers 8 --ticks 120 --rtt 900 --delay 0")).worst("deepest_rollback")
    };
    assert_eq!((1..=10).map(deepest).fold(0.0, f64::max), 20.0);
}

#[test]
fn a_long_round_trip_with_no_input_delay_raises_no_false_alarm() {
    assert_eq!(Nettest::pass("--peers 2 --ticks 1800 --rtt 300 --delay 0").json["desyncs"], json!([]));
}

#[test]
fn a_bot_takes_over_within_two_seconds_whoever_drops() {
    let cases: [(&str, &[usize]); 4] = [
        ("--peers 2 --drop 0@400", &[0]),
        ("--peers 4 --drop 0@400 --spread 100", &[0]),
        ("--peers 3 --drop 0@400 --drop 2@400", &[0, 2]),
        ("--peers 8 --drop 5@400 --drop 1@405 --spread 100", &[1, 5]),
    ];
    for (case, gone) in cases {
        let run = Nettest::pass(&format!("{case} --ticks 1000 {BAD_LINK}"));
        assert_eq!(run.who_left(), gone);
        assert!(run.worst("longest_pause_ms") <= 2000.0, "{}\n{}", run.command, run.json);
        assert!((590.0..630.0).contains(&run.worst("autopilot_ticks")), "{}\n{}", run.command, run.json);
    }
}

#[test]
fn a_killed_peer_gets_its_seat_back() {
    for (peers, gone, back_at) in [(2, 0, 600), (2, 1, 600), (4, 0, 600), (4, 3, 301)] {
        let run = Nettest::pass(&format!(
            "--peers {peers} --ticks 1500 --drop {gone}@300 --rejoin {gone}@{back_at} {BAD_LINK}"
        ));
        assert!(run.who_left().is_empty());
        assert!(run.worst("autopilot_ticks") < 500.0, "{}\n{}", run.command, run.json);
    }
}

#[test]
fn catching_up_on_ten_minutes_takes_under_two_seconds() {
    let run = Nettest::pass("--peers 3 --ticks 36400 --rtt 80 --drop 1@35700 --rejoin 1@36000 --rule round_ticks=600");
    assert!(run.worst("autopilot_ticks") < 300.0 + 120.0, "{}", run.json);
}

#[test]
fn a_hidden_tab_is_covered_and_returns_without_undoing_the_others_play() {
    for peers in [2, 3] {
        let run = Nettest::pass(&format!("--peers {peers} --ticks 1500 --rtt 60 --freeze 0@300+5000"));
        assert!((200.0..400.0).contains(&run.worst("autopilot_ticks")), "{}", run.json);
        assert!(run.of(1, "longest_pause_ms") <= 2000.0);
    }
}

#[test]
fn after_a_split_the_larger_group_is_the_match() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let record = format!("--record {}", file.path().display());
    for (split, covered) in
        [("--peers 5 --split 0,1", [true, true, false]), ("--peers 4 --split 1,2", [false, true, true])]
    {
        Nettest::pass(&format!("{split}@300+5000 --ticks 1500 --rtt 60 {record}"));
        let inputs = warren::storage::read_replay(file.path()).unwrap().inputs[450];
        assert_eq!([0, 1, 2].map(|seat| inputs.0[seat].contains(warren::sim::Input::AUTOPILOT)), covered);
    }
}

#[test]
fn one_broken_link_costs_one_peer_and_no_more_pauses() {
    let run = Nettest::pass("--peers 4 --ticks 2400 --rtt 80 --cut 1,2@300+20000");
    assert_eq!(run.of(0, "sessions"), 3.0, "{}", run.json);
    assert!(run.of(0, "longest_pause_ms") <= 2000.0);
}

#[test]
fn sixteen_spectators_join_at_any_time_and_hold_nobody_up() {
    let spectators: String = (0..16).map(|index| format!(" --watch {}", 1 + index * 70)).collect();
    let run = Nettest::pass(&format!("--peers 2 --ticks 1200 {BAD_LINK} {spectators}"));
    assert_eq!((run.stayers().count(), run.worst("stalls"), run.worst("sessions")), (18, 0.0, 1.0));
}

#[test]
fn a_corrupted_peer_is_named_within_a_second_and_repaired() {
    for (peers, odd) in [(2, 0), (2, 1), (5, 0), (5, 3)] {
        let run = Nettest::run(&format!("--peers {peers} --ticks 1200 {BAD_LINK} --corrupt {odd}@400"));
        assert_eq!(run.status, Some(1));
        assert_eq!(run.json["desyncs"], json!([{"tick": 405, "peer": odd, "field": "wins"}]));
        assert!(run.who_left().is_empty());
        run.assert_agreement();
    }
}

#[test]
fn a_peer_that_diverges_again_loses_its_seat_to_a_bot() {
    // One that misreads the rules agrees with its own log, so only comparing with the others can find it out.
    for fault in ["--corrupt 1@300 --corrupt 1@700", "--misread 1"] {
        let run = Nettest::run(&format!("--peers 3 --ticks 1500 --rtt 60 {fault}"));
        let culprits: Vec<_> = run.json["desyncs"].as_array().unwrap().iter().map(|it| it["peer"].clone()).collect();
        assert_eq!((run.status, culprits, run.who_left()), (Some(1), vec![json!(1); 2], vec![1]), "{}", run.json);
        assert!(run.worst("autopilot_ticks") > 700.0);
        run.assert_agreement();
    }
}

#[test]
fn a_network_that_carries_nothing_is_a_failure_and_no_hang() {
    let run = Nettest::run("--peers 2 --ticks 100 --loss 100");
    assert!(run.status == Some(1) && run.errors.contains("hung"), "{}", run.errors);
}

#[test]
fn wrong_calls_are_refused() {
    for wrong in [
        "--peers 9",
        "--peers 1",
        "--peers 9 --mode maze",
        "--peers 2 --drop 2@5",
        "--peers 2 --drop 1",
        "--peers 2 --loss 101",
    ] {
        assert_eq!(Nettest::run(&format!("--ticks 100 {wrong}")).status, Some(2), "{wrong}");
    }
}
