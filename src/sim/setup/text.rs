//! The text that people put into a setup: what is cleaned as it is typed, and what a stored setup may hold.

use unicode_normalization::UnicodeNormalization;

/// The longest name of a player.
pub const MAX_NAME_CHARS: usize = 16;

/// `name` as it may be shown: short, on one line, and with nothing that steers a terminal or the direction of text.
///
/// This may get stricter. Stored names are held only to `is_plain`.
pub fn clean_name(name: &str) -> String {
    let kept = name.trim().chars().filter(|&letter| is_plain_letter(letter));
    // Some systems store accents and Hangul in pieces. Composed, they count as the letters that they look like.
    kept.nfc().take(MAX_NAME_CHARS).collect::<String>().trim().to_owned()
}

/// Whether `text` is safe to show, and has at most `most_chars`.
///
/// Released files are read through this, so it must never refuse more. It uses no Unicode table that could grow.
pub(super) fn is_plain(text: &str, most_chars: usize) -> bool {
    text.chars().count() <= most_chars && text.chars().all(is_plain_letter)
}

fn is_plain_letter(letter: char) -> bool {
    !letter.is_control()
        && !matches!(letter, '\u{200e}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
