//! The notation of scores: one word a step, as in `c5 - . f#5 | bb4 - - .`.
//!
//! `-` holds the note before it, `.` is a rest, and `|` is a bar line that takes no time. Scores are constants
//! and the tests play them all, so a misspelt one panics.

pub struct Note<'a> {
    pub name: &'a str,
    pub start_step: usize,
    pub steps: usize,
}

pub fn notes(line: &str) -> Vec<Note<'_>> {
    let words: Vec<&str> = line.split_whitespace().filter(|&word| word != "|").collect();
    let held_after = |step: usize| words[step + 1..].iter().take_while(|&&word| word == "-").count();
    let struck = words.iter().enumerate().filter(|&(_, &word)| word != "-" && word != ".");
    struck.map(|(start_step, name)| Note { name, start_step, steps: 1 + held_after(start_step) }).collect()
}

/// The MIDI key of a name such as `c4` (60), `f#5` or `bb3`.
pub fn key(name: &str) -> i32 {
    let (semitone, octave) = split_semitone(name);
    let octave: i32 = octave.parse().unwrap_or_else(|_| panic!("the note `{name}` needs an octave"));
    12 * (octave + 1) + semitone
}

/// The root, third and fifth of a chord such as `C`, `Bb` or `F#m`, in semitones above C.
pub fn triad(name: &str) -> [i32; 3] {
    match split_semitone(name) {
        (root, "") => [root, root + 4, root + 7],
        (root, "m") => [root, root + 3, root + 7],
        _ => panic!("the chord `{name}` is neither major nor minor"),
    }
}

fn split_semitone(name: &str) -> (i32, &str) {
    let (letter, rest) = name.split_at(1);
    let natural = "c d ef g a b".find(&letter.to_lowercase()).unwrap_or_else(|| panic!("`{name}` is no note")) as i32;
    match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    }
}
