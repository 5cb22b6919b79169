//! The bar with the round, the time and the seed, and a card for each player.

use bevy::prelude::*;

use super::View;
use super::layout::{BAR_HEIGHT, Layout};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::looks;
use crate::sim::{Bunny, Input, Item, Phase, Seat, TICKS_PER_SECOND, Trail};
use crate::words::say;

/// A clock with less than this on it turns red.
const LOW_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// More trophies or hearts than this are shown as a number.
const MOST_ICONS: u16 = 5;

pub fn draw(canvas: &mut Canvas, view: &View, layout: &Layout) {
    draw_bar(canvas, view, layout.bar);
    layout.cards.iter().for_each(|&(seat, area)| draw_card(canvas, view, seat, area));
}

fn draw_bar(canvas: &mut Canvas, view: &View, bar: Rect) {
    let (setup, state) = (view.scene.setup, view.scene.state);
    let traits = setup.mode.traits();
    let (words, color) = match state.phase.get() {
        _ if traits.has_stages => (state.score.to_string(), theme::GOLD),
        Phase::Countdown if traits.has_walls => (looks::time(setup.rules.round_ticks), theme::TEXT),
        Phase::Running if traits.has_walls => {
            let left = state.ticks_to_walls(setup).unwrap_or(0);
            (looks::time(left), if left < LOW_TICKS { theme::BAD } else { theme::TEXT })
        }
        _ => (looks::mode(setup.mode), theme::TEXT),
    };
    let middle = bar.middle(100.0, BAR_HEIGHT - 7.0);
    canvas.card(middle, theme::RIM, theme::PANEL);
    canvas.write(words, middle.inflate(-6.0), 20.0).color(color);
    let side = (bar.width() - middle.width()) / 2.0;
    let left = { bar }.cut_left(side).middle(side - 24.0, f32::MAX);
    canvas.write(looks::round(setup, state), left, 17.0).left();
    let right = { bar }.cut_right(side - 10.0).cut_left(side - 20.0 - BAR_HEIGHT);
    canvas.write(say!(match_seed, seed = setup.seed.to_string()), right, 14.0).color(theme::FAINT).right();
}

fn draw_card(canvas: &mut Canvas, view: &View, seat: Seat, area: Rect) {
    let (setup, state) = (view.scene.setup, view.scene.state);
    let (bunny, breed, traits) = (&state[seat], view.breed(seat), setup.mode.traits());
    let rim = if bunny.is_alive() { view.team(seat).map_or(theme::bunny(breed), theme::team) } else { theme::RIM };
    canvas.card(area, rim, theme::PANEL);

    let mut rest = area.middle(area.width() - 12.0, area.height() - 8.0);
    let mut head = rest.cut_top(if rest.height() > 100.0 { 60.0 } else { 46.0 });
    let portrait = head.cut_left(head.height().min(head.width() * 0.36));
    let (picture, light) = match state.outcome() {
        Some(winners) if winners.contains(seat) => (Picture::cheering(breed, view.clock.seconds), 1.0),
        _ if bunny.is_playing() => (Picture::portrait(breed), 1.0),
        _ => (Picture::singed(breed), 0.6),
    };
    canvas.icon(picture, portrait).scale(1.05).tint(Color::srgb(light, light, light));
    if bunny.input.contains(Input::AUTOPILOT) {
        canvas.stamp(Picture::ROBOT, portrait.max - vec2(7.0, 9.0), 20.0);
    }
    head.cut_left(5.0);
    if traits.has_clocks() {
        draw_clock(canvas, view, seat, head.cut_right((head.width() * 0.45).min(84.0)));
    }
    let mut head = head.middle(f32::MAX, 48.0);
    let color = if bunny.is_alive() { theme::TEXT } else { theme::FAINT };
    let mut title = head.cut_top(head.height() / 2.0);
    if let Some(team) = view.team(seat) {
        let badge = title.cut_right(20.0).middle(19.0, 19.0);
        canvas.icon(Picture::DOT, badge).tint(theme::team(team));
        canvas.write(team.to_string(), badge, 14.0).color(theme::NIGHT);
    }
    canvas.write(&view.names[seat.index()], title, 17.0).color(color).left();

    let has_lives = !traits.has_walls || setup.rules.lives > 1;
    if !traits.has_stages && (setup.rules.wins != 1 || !has_lives) {
        let room = head.cut_left(head.width() / if has_lives { 2.0 } else { 1.0 });
        draw_tally(canvas, room, Picture::TROPHY, state.wins[seat.index()], setup.rules.wins);
    }
    if has_lives {
        let lives = if bunny.is_alive() { bunny.lives } else { 0 };
        draw_tally(canvas, head, Picture::HEART, lives.into(), setup.rules.lives.max(lives).into());
    }
    draw_upgrades(canvas, bunny, rest, setup.rules.speed);
}

/// `count` of `most` as a row of pictures, with dots for the rest.
fn draw_tally(canvas: &mut Canvas, mut area: Rect, picture: Picture, count: u16, most: u16) {
    let side = area.height().min(area.width() / f32::from(most.clamp(1, MOST_ICONS)));
    if !(1..=MOST_ICONS).contains(&most) || side < 11.0 {
        canvas.icon(picture, area.cut_left(area.height()));
        canvas.write(format!(" {count}"), area, 16.0).left();
        return;
    }
    for index in 0..most {
        let place = area.cut_left(side);
        if index < count {
            canvas.icon(picture, place).scale(1.1);
        } else {
            canvas.icon(Picture::DOT, place).scale(0.42).tint(theme::RIM);
        }
    }
}

/// As much as there is room for.
fn draw_upgrades(canvas: &mut Canvas, bunny: &Bunny, mut area: Rect, first_speed: u16) {
    if area.height() < 20.0 {
        return;
    }
    // Speed is shown as a level, which each item raises by one.
    let speed = 1 + bunny.speed.saturating_sub(first_speed).div_ceil(Item::SPEED_STEP);
    let figures = [(Item::Bomb, bunny.bombs.into()), (Item::Range, bunny.range.into()), (Item::Speed, speed)];
    for (mut room, (item, count)) in area.cut_top(28.0).columns::<3>(2.0).into_iter().zip(figures) {
        canvas.icon(Picture::item(item), room.cut_left((room.width() * 0.6).min(25.0)));
        canvas.write(format!(" {count}"), room, 16.0).left();
    }
    if area.height() >= 16.0 {
        let powers = Item::ALL.into_iter().filter_map(|item| Some((item.power()?, item)));
        for ((power, item), place) in powers.clone().zip(area.grid(powers.count(), 1, 0.0)) {
            let tint = if bunny.powers.contains(power) { Color::WHITE } else { Color::srgba(0.3, 0.26, 0.45, 0.5) };
            canvas.icon(Picture::item(item), place.middle(24.0, 24.0)).tint(tint);
        }
    }
}

/// A bunny's own clock in Chase, and below it how soon it can hop again.
fn draw_clock(canvas: &mut Canvas, view: &View, seat: Seat, mut area: Rect) {
    let state = view.scene.state;
    let ticks = state[seat].clock.max(0) as u32;
    let meter = area.cut_bottom(8.0).middle(area.width() - 10.0, 5.0);
    canvas.write(looks::time(ticks), area, 25.0).color(if ticks < LOW_TICKS { theme::BAD } else { theme::TEXT });
    let charge = 1.0 - f32::from(state.trails[seat.index()].hop_cooldown) / f32::from(Trail::HOP_COOLDOWN);
    canvas.panel(meter, 3.0, theme::NIGHT);
    canvas.panel({ meter }.cut_left(meter.width() * charge), 3.0, if charge < 1.0 { theme::RIM } else { theme::GOOD });
}
