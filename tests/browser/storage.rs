//! Recording in a storage that is small, and shared with other tabs.

use warren::replay::Replay;

use crate::tab::Tab;
use crate::{at_home, wait_until, with_page};

/// What the manual says that replays leave free.
const RESERVED: usize = 200_000;
const REPLAY_KEYS: &str = "Object.keys(localStorage).filter((key) => key.endsWith('.replay'))";
/// Fills the storage, and tells how many characters that took.
const FILL: &str = "(() => {
    let length = 0;
    for (let step = 2 ** 24; step >= 1; step /= 2) {
        try { localStorage.filler = ' '.repeat(length + step); length += step; } catch {}
    }
    return length;
})()";

fn start_match(page: &str, free: usize) -> Tab {
    let mut tab = Tab::new(&[]);
    tab.prepare(&format!("if (location.host) localStorage.filler = ' '.repeat({FILL} - {free});"));
    tab.visit_unseen(&format!("{page}#seed=carrot+cake"));
    tab
}

/// Each stored replay. One that cannot be played fails the test.
fn replays(tab: &mut Tab) -> Vec<Replay> {
    let files =
        tab.evaluate(&format!("{REPLAY_KEYS}.map((key) => [...localStorage[key]].map((it) => it.charCodeAt()))"));
    let files: Vec<Vec<u8>> = serde_json::from_value(files).unwrap();
    files.iter().map(|bytes| Replay::from_bytes(bytes).unwrap()).inspect(|it| _ = it.verify().unwrap()).collect()
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn with_the_storage_nearly_full_a_match_is_played_and_leaves_no_replay() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        // Room for a replay's name alone, and room for a whole replay but then not for the rest.
        for free in [100, RESERVED / 2] {
            let mut tab = start_match(&page, free);
            tab.caption("storage is full");
            wait_until("the match goes on", || tab.status()["state"]["tick"].as_u64() > Some(70));
            assert!(replays(&mut tab).is_empty());
        }
    });
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn a_recording_stops_short_of_the_room_for_settings_and_can_be_played() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = start_match(&page, 2 * RESERVED);
        tab.wait_for_screen("Match");
        wait_until("it is being recorded", || replays(&mut tab).iter().any(|replay| replay.ticks() > 0));
        tab.evaluate(&format!("localStorage.filler = ' '.repeat({FILL} - {RESERVED} - 60)"));
        tab.caption("storage is full");

        assert_eq!(replays(&mut tab).len(), 1);
        let free = tab.evaluate(&format!("-localStorage.filler.length + {FILL}")).as_u64().unwrap();
        assert!(free >= RESERVED as u64, "{free}");
    });
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn a_replay_that_is_deleted_while_it_is_recorded_stays_deleted() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = start_match(&page, 2 * RESERVED);
        tab.wait_for_screen("Match");
        wait_until("it is being recorded", || !replays(&mut tab).is_empty());
        tab.evaluate(&format!("{REPLAY_KEYS}.forEach((key) => localStorage.removeItem(key))"));
        tab.caption("deleted in another tab");
        assert!(replays(&mut tab).is_empty());
    });
}
