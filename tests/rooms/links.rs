//! Links and codes as people type and paste them.

use std::collections::BTreeSet;

use proptest::prelude::*;
use warren::transport::signalling::{RoomCode, RoomLink, ServerAddress};

#[test]
fn a_pasted_link_is_the_clean_one() {
    let clean = "ws://burrow.example:3536/K7QM4XWD9";
    for pasted in [
        clean,
        "  WS://Burrow.Example:3536/k7qm4xwd9/\r\n",
        "<ws://burrow.example:3536/K7QM4XWD9>.",
        "“ws://burrow.example:3536/K7Q M4X WD9”",
        "\u{feff}ws://burrow.example:3536/K7Q-M4X-WD9\u{a0}",
        "http://burrow.example:3536/K7QM4XWD9?from=chat#top",
        "burrow.example:3536/K7QM4XWD9",
        "burrow.example/K7QM4XWD9",
        "http://burrow.example:3536/#room=K7QM4XWD9.",
        "http://burrow.example:3536/index.html?from=chat#name=Flopsy&room=k7qm4xwd9",
        "https://pages.example/warren/#room=K7QM4XWD9&server=ws://burrow.example:3536",
        "https://pages.example/warren/#room=K7QM4XWD9&server=ws%3A%2F%2Fburrow.example%3A3536",
    ] {
        assert_eq!(pasted.parse::<RoomLink>().unwrap().to_string(), clean, "{pasted:?}");
    }
}

#[test]
fn a_link_keeps_its_scheme_port_and_path() {
    for link in ["wss://burrow.example/Games/warren/CARROTPATCH", "ws://[::1]:9/CARROTPATCH", "ws://a/CARROTPATCH"] {
        assert_eq!(link.parse::<RoomLink>().unwrap().to_string(), link);
    }
    assert_eq!("wss://a.example/warren/".parse::<ServerAddress>().unwrap().to_string(), "wss://a.example/warren");
}

#[test]
fn a_wrong_link_is_told_why() {
    for (link, cause) in [
        ("", "not an address"),
        ("K7QM4XWD9", "a server and then a room code"),
        ("ws://a:3536/", "a server and then a room code"),
        ("ws://a:3536/SHORT", "this one has 5"),
        ("ws://a:3536/CARROT_PATCH", "'_'"),
        ("ws://a:99999/CARROTPATCH", "port"),
        ("ftp://a/CARROTPATCH", "ws:// or wss://"),
        ("ws://trusted.example@other.example/CARROTPATCH", "user's name"),
        (&format!("ws://a/{}", "A".repeat(65)), "this one has 65"),
        (&"a".repeat(100_000), "longer than 512"),
    ] {
        let error = link.parse::<RoomLink>().unwrap_err().to_string();
        assert!(error.contains(cause), "{link:?}: {error}");
    }
}

#[test]
fn random_codes_have_40_bits_and_no_signs_that_look_alike() {
    let codes: BTreeSet<String> = (0..2000).map(|_| RoomCode::random().to_string()).collect();
    let signs_at = |place| codes.iter().map(|code| code.as_bytes()[place]).collect::<BTreeSet<_>>().len() as u64;
    assert!(codes.len() > 1990 && (0..9).map(signs_at).product::<u64>() >= 1 << 40);
    assert!(codes.iter().all(|code| !code.contains(['0', 'O', '1', 'I', 'L'])));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_read_prints_as_itself(text in r"(wss?://)?(a|é|\[::1\]|1\.2|[:/.%@ 80]|\PC){1,6}/[a-c0-9/ ]{7,12}") {
        if let Ok(link) = text.parse::<RoomLink>() {
            prop_assert_eq!(link.to_string().parse(), Ok(link));
        }
    }
}
