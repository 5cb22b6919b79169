//! Asking the X server for its keyboard layout, which Bevy does not pass on.

use bevy::prelude::*;
use bevy::window::WindowCreated;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::{KeyLabels, letter_keys};
use crate::game::controls::Controls;

/// X numbers its keys this much higher than Linux does.
const KEYCODE_OFFSET: u8 = 8;

/// Reads the layout when the window opens, and again whenever it changes.
pub fn follow_layout(
    mut created: MessageReader<WindowCreated>,
    mut controls: ResMut<Controls>,
    mut server: Local<Option<RustConnection>>,
) {
    let is_new = created.read().count() > 0;
    if is_new {
        *server = x11rb::connect(None).ok().map(|(connection, _)| connection);
    }
    let Some(server) = &*server else { return };
    // This connection has no window, so the only events that it gets say that a mapping has changed.
    let changes = std::iter::from_fn(|| server.poll_for_event().ok()?).count();
    if is_new || changes > 0 {
        controls.labels = read_layout(server).unwrap_or_default();
    }
}

fn read_layout(server: &RustConnection) -> Option<KeyLabels> {
    let count = letter_keys().map(|(scan_code, _)| scan_code).max()? + 1;
    let mapping = server.get_keyboard_mapping(KEYCODE_OFFSET, count).ok()?.reply().ok()?;
    let mut labels = KeyLabels::default();
    for (scan_code, key) in letter_keys() {
        // A key's first symbol is what it types with no modifier.
        let symbol = *mapping.keysyms.get(usize::from(scan_code) * usize::from(mapping.keysyms_per_keycode))?;
        letter_of(symbol.into()).into_iter().for_each(|letter| labels.learn(key, letter));
    }
    Some(labels)
}

fn letter_of(symbol: Keysym) -> Option<char> {
    match symbol {
        Keysym::dead_grave => Some('`'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_tilde => Some('~'),
        Keysym::dead_diaeresis => Some('¨'),
        _ => symbol.key_char(),
    }
}
