//! The page that phones get: the files of `assets/phone/`, with their words and their pictures.

use include_dir::{Dir, include_dir};

use crate::game::canvas::Picture;
use crate::server::WebBundle;
use crate::sim::{Breed, MAX_NAME_CHARS};
use crate::words::say;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/phone");

/// Each message with its placeholder, which is its id in braces.
macro_rules! messages {
    ($($id:ident)*) => { [$((concat!("{", stringify!($id), "}"), say!($id))),*] };
}

pub fn build() -> WebBundle {
    let texts = FILES.files().map(|file| {
        let (name, text) = (file.path().display().to_string(), String::from_utf8_lossy(file.contents()));
        let text = if name.ends_with(".html") { fill_in(&text) } else { text.into_owned() };
        (name, text)
    });
    let icons = [("bomb".into(), Picture::bomb(0)), ("star".into(), Picture::STAR), ("heart".into(), Picture::HEART)];
    let pictures =
        Breed::ALL.map(|bunny| (format!("bunny-{bunny}"), Picture::portrait(bunny))).into_iter().chain(icons);
    WebBundle::of_texts(texts.chain(pictures.map(|(name, picture)| (name + ".svg", picture.to_svg()))))
}

fn fill_in(html: &str) -> String {
    let messages = messages! {
        phone_connecting phone_lost phone_replaced phone_play_here phone_removed phone_expired page_no_javascript
        phone_name phone_taken phone_join phone_change_heading menu_leave menu_done
        help_for_one help_step_none help_step_little help_step_lots help_step_most
        phone_lives phone_change phone_take_menus phone_pause
        control_bomb control_action phone_hop phone_choose phone_back
    };
    let escape = |words: String| words.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let html = html.replace("{max_name_chars}", &MAX_NAME_CHARS.to_string());
    messages.into_iter().fold(html, |html, (placeholder, words)| html.replace(placeholder, &escape(words)))
}
