//! How to play, mostly in pictures.

use bevy::prelude::*;

use super::{Screen, devices, home};
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::controls::Device;
use crate::game::looks;
use crate::game::menu::Ui;
use crate::game::saved::{KEY_SETS, Settings};
use crate::game::show::Show;
use crate::sim::{Breed, EnemyKind, Item, Mode};
use crate::words::say;

pub fn plugin(app: &mut App) {
    Screen::Help.run(app, show);
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum HelpTopic {
    #[default]
    Basics,
    Items,
    Maze,
    Chase,
    Together,
}

impl HelpTopic {
    fn name(&self) -> String {
        match self {
            Self::Basics => say!(help_basics),
            Self::Items => say!(help_items),
            Self::Maze => looks::mode(Mode::Maze),
            Self::Chase => looks::mode(Mode::Chase),
            Self::Together => say!(help_together),
        }
    }
}

/// A picture, a name and a line about it.
type HelpCard = (Picture, String, String);

fn show(mut ui: Ui, show: NonSend<Show>, settings: Res<Settings>, mut topic: Local<HelpTopic>) {
    let mut area = ui.page(&say!(title_help), 900.0);
    let topics = [HelpTopic::Basics, HelpTopic::Items, HelpTopic::Maze, HelpTopic::Chase, HelpTopic::Together];
    ui.pick("topic", area.cut_bottom(54.0).middle(300.0, 46.0), "", &mut *topic, &topics, HelpTopic::name);
    if ui.is_leaving() {
        ui.go(home(&show));
    }
    let cards = match *topic {
        HelpTopic::Basics => basics(&ui, &settings),
        HelpTopic::Items => items(|item| !is_only_in_chase(item)),
        HelpTopic::Maze => EnemyKind::ALL
            .map(|it| (Picture::enemy(it, 0), (looks::enemy_look(it).name)(), (looks::enemy_look(it).does)()))
            .into(),
        HelpTopic::Chase => chase(),
        HelpTopic::Together => together(),
    };
    // A topic with few cards has longer lines, and gets wider cards.
    let columns = if ui.canvas.is_upright() { 2 } else { 3 } - usize::from(cards.len() <= 6);
    let rows = cards.len().div_ceil(columns);
    let places = area.middle(f32::MAX, 110.0 * rows as f32).inflate(-3.0).grid(columns, rows, 7.0);
    for ((picture, name, line), place) in cards.into_iter().zip(places) {
        ui.canvas.card(place, theme::RIM, theme::PANEL);
        let mut place = place.inflate(-8.0);
        ui.canvas.icon(picture, place.cut_left((place.width() * 0.26).min(80.0)));
        place.cut_left(8.0);
        let mut place = place.middle(f32::MAX, 76.0);
        ui.canvas.write(name, place.cut_top(24.0), 19.0).color(theme::GOLD).left();
        ui.canvas.write(line, place, 15.0).left().wrap();
    }
}

fn basics(ui: &Ui, settings: &Settings) -> Vec<HelpCard> {
    let mut cards = vec![
        (Picture::bomb(0), say!(help_bomb), say!(help_bomb_line)),
        (Picture::flame(|_| false), say!(help_fire), say!(help_fire_line)),
        (Picture::breakable(0, 0), say!(help_stones), say!(help_stones_line)),
        (Picture::STAR, say!(control_action), say!(help_action_line)),
        (Picture::WARNING, say!(help_hurry), say!(help_hurry_line)),
        (Picture::TROPHY, say!(help_win), say!(help_win_line)),
    ];
    // Somebody who reads this on a touch screen is unlikely to have keys.
    let key_sets = if ui.controls.last_used == Device::Touch { 0 } else { KEY_SETS };
    for device in (0..key_sets).map(Device::Keys).chain([Device::Touch, Device::Pad(0)]) {
        let [name, line] = devices::explain(ui, settings, device);
        cards.push((devices::badge(device), name, line));
    }
    cards
}

fn items(is_shown: impl Fn(Item) -> bool) -> Vec<HelpCard> {
    let card = |item| (Picture::item(item), (looks::item_look(item).name)(), (looks::item_look(item).does)());
    Item::ALL.into_iter().filter(|&item| is_shown(item)).map(card).collect()
}

fn is_only_in_chase(item: Item) -> bool {
    Mode::ALL.into_iter().filter(|&mode| item.usual_weight(mode) > 0).eq([Mode::Chase])
}

fn chase() -> Vec<HelpCard> {
    let mut cards = vec![
        (Picture::portrait(Breed::Plum), say!(help_clones), say!(help_clones_line)),
        (Picture::cheering(Breed::Sky, 0.0), say!(help_hop), say!(help_hop_line)),
        (Picture::TROPHY, say!(help_outlast), say!(help_outlast_line)),
    ];
    cards.extend(items(is_only_in_chase));
    cards
}

/// How nobody is left out.
fn together() -> Vec<HelpCard> {
    let mut cards = vec![(Picture::HELP, say!(help_for_one), say!(help_for_one_line))];
    for mode in Mode::ALL {
        let picture = match mode {
            Mode::Battle => Picture::CLOUD,
            Mode::Maze => Picture::BUBBLE,
            Mode::Chase => Picture::angel(Breed::Sunny),
        };
        cards.extend(looks::way_back(mode.traits()).map(|[name, line]| (picture, name, line)));
    }
    cards.push((Picture::emblem(Breed::Clover), say!(help_emblem), say!(help_emblem_line)));
    cards.push((Picture::ROBOT, say!(help_bots_alone), say!(help_bots_alone_line)));
    cards
}
