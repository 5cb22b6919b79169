//! A cup whose matches end as a test says.

use warren::cup::{Cup, CupMatch, CupOptions, CupTable, LineUp};
use warren::replay::Journal;
use warren::sim::{Input, Inputs, Level, MatchOptions, Mode, Seat, SeatSetup};
use warren::words::distinct_names;

/// A person's name is their id here.
pub struct Evening {
    pub cup: Cup<String>,
    pub line_up: LineUp<String>,
}

impl Evening {
    /// A cup of three battles.
    pub fn of_battles(players: &str) -> Self {
        let without_modes = [Mode::Maze, Mode::Chase].into();
        Self::new(CupOptions { matches: 3.try_into().unwrap(), without_modes, ..CupOptions::default() }, 1, players)
    }

    pub fn new(options: CupOptions, seed: u64, players: &str) -> Self {
        let base = MatchOptions { seed: seed.into(), ..MatchOptions::default() };
        Self { cup: Cup::new(options, &base), line_up: line_up(players) }
    }

    /// Plays the next match so that the seats come in at `places`.
    pub fn play(&mut self, places: &[u32]) -> CupMatch {
        let drawn = self.cup.next_match(&self.line_up).drawn;
        let setup = self.cup.begin_match(&self.line_up).unwrap();
        self.cup.finish_match(&staged_battle(setup.seats, &[places]));
        drawn
    }

    pub fn table(&self) -> CupTable {
        self.cup.table(&self.line_up)
    }

    /// Each row's place, name and points.
    pub fn rows(&self) -> Vec<String> {
        let rows = self.table().rows;
        let names = distinct_names(rows.iter().map(|row| (&*row.seat.name, row.seat.bunny.unwrap())));
        rows.iter().zip(names).map(|(row, name)| format!("{} {name} {}", row.place, row.points)).collect()
    }
}

/// From such words as `Ada:1 Bo:2 bot`, where a number is a team.
pub fn line_up(players: &str) -> LineUp<String> {
    let seat = |word: &str| {
        let (name, team) = word.split_once(':').map_or((word, None), |(name, team)| (name, team.parse().ok()));
        SeatSetup { team, ..if name == "bot" { SeatSetup::bot(Level::Normal) } else { SeatSetup::human(name) } }
    };
    let seats: Vec<_> = players.split_whitespace().map(seat).collect();
    LineUp { people: seats.iter().filter(|seat| seat.bot.is_none()).map(|seat| seat.name.clone()).collect(), seats }
}

/// A battle in which each bunny is walled in. In each of `rounds` they blow themselves up, the last place first.
/// Those in first place are spared, unless they are rivals: then they go together, in a draw.
pub fn staged_battle(seats: Vec<SeatSetup>, rounds: &[&[u32]]) -> Journal {
    let map = Some(vec!["S"; seats.len()].join("#").parse().unwrap());
    let rules = [
        "countdown=0",
        "intermission=0",
        "fuse=2",
        "grace=0",
        "wins=0",
        "fallen=watch",
        "spawns=fixed",
        "bots_alone=0",
    ];
    let rules = rules.map(|rule| rule.parse().unwrap()).into();
    let mut journal =
        Journal::new(MatchOptions { map, rules, seats, ..MatchOptions::default() }.build().unwrap().into());
    for places in rounds {
        while journal.state().outcome().is_some() {
            journal.push(Inputs::default());
        }
        for tick in (0..100).rev() {
            let mut inputs = Inputs::default();
            let doomed = places.iter().enumerate().filter(|&(_, place)| place * 10 == tick);
            doomed.for_each(|(seat, _)| inputs[Seat::new(seat)] = Input::BOMB);
            if journal.state().outcome().is_none() {
                journal.push(inputs);
            }
        }
        assert!(journal.state().outcome().is_some());
    }
    journal
}
