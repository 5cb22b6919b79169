//! What players are called. Everybody has a visible name, and no two look alike.

use unicode_security::{GeneralSecurityProfile, skeleton};
use unicode_width::UnicodeWidthChar;

use super::say;
use crate::sim::{Breed, Setup};

/// What a bunny of `breed` is called.
pub fn breed_name(breed: Breed) -> String {
    match breed {
        Breed::Clover => say!(bunny_clover),
        Breed::Pepper => say!(bunny_pepper),
        Breed::Ginger => say!(bunny_ginger),
        Breed::Sky => say!(bunny_sky),
        Breed::Minty => say!(bunny_minty),
        Breed::Sunny => say!(bunny_sunny),
        Breed::Poppy => say!(bunny_poppy),
        Breed::Plum => say!(bunny_plum),
    }
}

/// The [distinct name](distinct_names) of each seat.
pub fn seat_names(setup: &Setup) -> Vec<String> {
    distinct_names(setup.all_seats().iter().map(|seat| (&*setup.seats[seat.index()].name, setup.breed(seat))))
}

/// A name for each of `players`: the one that they gave, or their bunny's if that would not be seen.
///
/// Of names that look alike, one that was given goes before a bunny's, and then the earlier. The others get a number.
pub fn distinct_names<'a>(players: impl IntoIterator<Item = (&'a str, Breed)>) -> Vec<String> {
    let name_of = |(given, breed): (&str, _)| match appearance(given).is_empty() {
        true => (breed_name(breed), false),
        false => (given.to_owned(), true),
    };
    let (mut names, are_given): (Vec<_>, Vec<_>) = players.into_iter().map(name_of).unzip();
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&index| !are_given[index]);

    let mut taken: Vec<_> = names.iter().map(|name| appearance(name)).collect();
    for (place, &index) in order.iter().enumerate() {
        if order[..place].iter().any(|&earlier| taken[earlier] == taken[index]) {
            let mut numbered = (2..).map(|number| say!(name_numbered, name = &names[index], number = number));
            names[index] = numbered.find(|name| !taken.contains(&appearance(name))).unwrap_or_default();
            taken[index] = appearance(&names[index]);
        }
    }
    names
}

/// The same for two names that a reader could not tell apart, and empty for one that shows nothing.
fn appearance(name: &str) -> String {
    const BLANK_BRAILLE: char = '\u{2800}';
    let takes_room = |letter: char| letter.width() > Some(0) && !letter.is_whitespace() && letter != BLANK_BRAILLE;
    let from_first_letter = name.trim_start_matches(|letter| !takes_room(letter)).to_lowercase();
    // An accent takes no room, but it does tell two names apart.
    let is_seen = |&letter: &char| takes_room(letter) || letter.identifier_allowed();
    skeleton(&from_first_letter).filter(is_seen).collect()
}

/// "Clover, Pepper and Sky".
pub fn list(names: &[impl AsRef<str>]) -> String {
    let names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((&last, others @ [_, ..])) => say!(list_end, others = others.join(&say!(list_separator)), last = last),
        _ => names.concat(),
    }
}
