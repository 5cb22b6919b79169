//! The secret in the phones' address. People read it from across a room, and type it on a phone.

use std::fmt;

use crate::transport::random;

/// Letters only, so that they are all on a phone's first keyboard. With no vowels they spell no word.
const ALPHABET: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
const LENGTH: usize = 10;

/// Ten letters from an alphabet of 20, which is 43 bits.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Secret([u8; LENGTH]);

impl Secret {
    pub(super) fn random() -> Self {
        Self(std::array::from_fn(|_| ALPHABET[(random() % ALPHABET.len() as u64) as usize]))
    }

    /// Reads what somebody typed, in either case and with or without the dash. A character that is not in the alphabet
    /// stands for the letter that it looks like.
    pub(super) fn read(typed: &str) -> Option<Self> {
        let letter = |typed: u8| match typed.to_ascii_uppercase() {
            b'8' => Some(b'B'),
            b'6' => Some(b'G'),
            b'1' | b'I' => Some(b'L'),
            b'0' | b'O' => Some(b'Q'),
            b'5' => Some(b'S'),
            b'U' => Some(b'V'),
            b'2' => Some(b'Z'),
            letter => ALPHABET.contains(&letter).then_some(letter),
        };
        let typed = typed.replace("%20", "").replace('-', "");
        typed.bytes().map(letter).collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
    }
}

impl PartialEq for Secret {
    /// Looks at every letter, so that the time which it takes does not tell how much of a guess was right.
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |differences, (own, other)| differences | (own ^ other)) == 0
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) = self.0.split_at(LENGTH / 2);
        write!(f, "{}-{}", first.escape_ascii(), second.escape_ascii())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_read_in_any_case_and_with_look_alikes() {
        let secret = Secret(*b"BGLQSVZLQX");
        assert_eq!(secret.to_string(), "BGLQS-VZLQX");
        for typed in ["BGLQS-VZLQX", "bglqsvzlqx", "86105-U2iox", "Bglqs%20vzlqx"] {
            assert_eq!(Secret::read(typed), Some(secret), "{typed}");
        }
        assert_ne!(Secret::read("BGLQS-VZLQW"), Some(secret));
        for typed in ["", "BGLQS-VZLQ", "BGLQS-VZLQXX", "BGLQS-VZLQA", "favicon.ico", "BGLQS-VZLé"] {
            assert_eq!(Secret::read(typed), None, "{typed}");
        }
    }
}
