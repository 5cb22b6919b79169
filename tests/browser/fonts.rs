//! Fonts for other scripts are fetched only when they are needed.

use serde_json::{Value, json};

use crate::tab::Tab;
use crate::{at_home, wait_until, with_page};

/// The address of each font that the page has asked for, in order.
fn requests(tab: &mut Tab) -> Vec<String> {
    let script =
        "performance.getEntriesByType('resource').map((it) => it.name).filter((it) => /fonts|\\.[ot]tf/.test(it))";
    serde_json::from_value(tab.evaluate(script)).unwrap()
}

fn open_lobby(tab: &mut Tab, page: &str, name: &str) -> Value {
    tab.visit(&format!("{page}#host&name={name}"));
    tab.wait_for_screen("Lobby");
    tab.caption(name)
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn a_name_fetches_the_fonts_that_it_needs_from_the_pages_own_folder_and_no_others() {
    at_home(|| {
        let (_server, site) = with_page("serve");
        let (page, mut tab) = (format!("{site}under/a/path/"), Tab::new(&[]));
        let names: [(_, &[_]); 5] = [
            ("Łucja Nguyễn", &[]),
            ("Зайчик Κουνέλι", &["European.ttf"]),
            ("うさぎ髙橋", &["Japanese.otf"]),
            ("小兔子张伟", &["Japanese.otf", "Chinese.otf"]),
            ("토끼", &["Korean.otf"]),
        ];
        for (name, fonts) in names {
            open_lobby(&mut tab, &page, name);
            wait_until("the fonts have come", || requests(&mut tab).len() >= fonts.len());
            (0..10).for_each(|_| tab.wait_two_frames());
            assert_eq!(requests(&mut tab), Vec::from_iter(fonts.iter().map(|it| format!("{page}fonts/NotoSans-{it}"))));
        }
    });
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn a_font_that_fails_to_come_is_asked_for_again_and_then_drawn() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = Tab::new(&[]);
        // The network is down, then the host sends some page in the font's place, and then it holds the font back.
        tab.prepare(
            "const [real, faults] = [fetch, [() => Promise.reject(new TypeError()), async () => new Response('<html>')]];
             const late = (url) => new Promise((done) => window.release = () => done(real(url)));
             window.fetch = (url) => /fonts/.test(url) ? (faults.shift() ?? late)(url) : real(url);",
        );
        tab.resize(900, 540, false);
        let mut clip = open_lobby(&mut tab, &page, "うさぎ髙橋");
        clip["scale"] = 1.into();
        let picture = |tab: &mut Tab| tab.call("Page.captureScreenshot", json!({ "clip": clip }))["data"].clone();
        wait_until("it is asked for a third time", || tab.evaluate("'release' in window") == true);
        let boxes = picture(&mut tab);
        tab.screenshot("font-missing");
        assert!(picture(&mut tab) == boxes, "nothing else changes where the name is");

        tab.evaluate("release()");
        wait_until("the name is drawn again", || picture(&mut tab) != boxes);
        tab.screenshot("font-arrived");
    });
}
