//! How to play, mostly in pictures.

use bevy::prelude::*;

use super::{Screen, gather, home};
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::controls::{Device, KEY_SETS};
use crate::game::menu::Ui;
use crate::game::saved::Settings;
use crate::game::show::Show;
use crate::game::words;
use crate::sim::{EnemyKind, Item, Seat};

pub fn plugin(app: &mut App) {
    Screen::Help.run(app, show);
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Topic {
    #[default]
    Basics,
    Items,
    Maze,
    Chase,
}

type Entry = (Picture, String, String);

fn show(mut ui: Ui, show: NonSend<Show>, settings: Res<Settings>, mut topic: Local<Topic>) {
    let mut area = ui.page("How to play", 900.0);
    let topics = [Topic::Basics, Topic::Items, Topic::Maze, Topic::Chase];
    ui.pick(area.cut_bottom(54.0).middle(300.0, 46.0), "", &mut *topic, &topics, |topic| format!("{topic:?}"));
    if ui.is_leaving() {
        ui.go(home(&show));
    }
    let entries = match *topic {
        Topic::Basics => basics(&ui, &settings),
        Topic::Items => items(|item| item <= Item::Skull),
        Topic::Maze => {
            EnemyKind::ALL.map(|it| (Picture::enemy(it, 0), words::capitalised(it), words::enemy(it).into())).into()
        }
        Topic::Chase => chase(),
    };
    let columns = if ui.canvas.is_upright() { 2 } else { 3 };
    let rows = entries.len().div_ceil(columns);
    let places = area.middle(f32::MAX, 110.0 * rows as f32).inflate(-3.0).grid(columns, rows, 7.0);
    for ((picture, name, line), place) in entries.into_iter().zip(places) {
        ui.canvas.card(place, theme::RIM, theme::PANEL);
        let mut place = place.inflate(-8.0);
        ui.canvas.icon(picture, place.cut_left(place.width() * 0.26));
        place.cut_left(8.0);
        let mut place = place.middle(f32::MAX, 76.0);
        ui.canvas.write(name, place.cut_top(24.0), 19.0).color(theme::GOLD).left();
        ui.canvas.write(line, place, 15.0).left().wrap();
    }
}

fn entries<const N: usize>(entries: [(Picture, &str, &str); N]) -> Vec<Entry> {
    entries.map(|(picture, name, line)| (picture, name.into(), line.into())).into()
}

fn basics(ui: &Ui, settings: &Settings) -> Vec<Entry> {
    let mut all = entries([
        (Picture::bomb(0), "Drop a bomb", "Then run! Get round a corner before it turns red."),
        (Picture::flame(|_| false), "Mind the fire", "It sets off other bombs, and spares nobody."),
        (Picture::breakable(0, 0), "Break stones", "Some of them hide an item."),
        (Picture::STAR, "Action", "Throws, stops or fires a bomb, with the right item."),
        (Picture::WARNING, "Hurry", "When a battle's time is up, the walls close in."),
        (Picture::TROPHY, "Win", "The last bunny standing takes the round."),
    ]);
    for device in (0..KEY_SETS).map(Device::Keys).chain([Device::Pad(0), Device::Touch]) {
        let [moves, buttons] = gather::describe(ui, settings, device);
        let (name, line) = match device {
            Device::Keys(_) => (moves, buttons.replace("  •  ", ": bomb\n") + ": action"),
            Device::Pad(_) => ("Stick or d-pad".into(), buttons.replace("  •  ", ": bomb\n") + ": action"),
            Device::Touch => (device.name(), format!("{moves}\n{buttons}")),
        };
        all.push((gather::badge(device), name, line));
    }
    all
}

fn items(is_shown: impl Fn(Item) -> bool) -> Vec<Entry> {
    let entry = |item| (Picture::item(item), words::item(item).0.into(), words::item(item).1.into());
    Item::ALL.into_iter().filter(|&item| is_shown(item)).map(entry).collect()
}

fn chase() -> Vec<Entry> {
    let mut all = entries([
        (Picture::portrait(Seat::new(7)), "Keep moving", "Clones follow your every step. A touch costs a life."),
        (Picture::cheering(Seat::new(3), 0.0), "Hop", "The bomb button hops over a clone."),
        (Picture::TROPHY, "Outlast", "You are out when your lives or your clock run out."),
    ]);
    all.extend(items(|item| item > Item::Skull));
    all
}
