//! The QR code and the address that let phones join, and those who have joined so far.

use std::net::{IpAddr, SocketAddr};

use bevy::prelude::*;
use qrcode::QrCode;

use super::{Screen, devices};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::{LocalPlayer, Party};
use crate::game::menu::{Plate, Question, Ui, cycled};
use crate::game::phones::Phones;
use crate::game::sound::Effect;
use crate::server::lan_addresses;
use crate::sim::MAX_SEATS;
use crate::words::say;

/// If no new phone has got through for this long, the screen says what to check.
const PATIENCE_SECONDS: f32 = 30.0;
/// How often the networks are listed again, since somebody may be plugging one in.
const LOOK_SECONDS: f32 = 2.0;
/// The room that an upright window keeps under the code.
const LEAST_PANEL_HEIGHT: f32 = 410.0;
/// The white margin that a QR code needs, in modules, which are its squares.
const QUIET_ZONE: usize = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Invitation>().add_systems(OnEnter(Screen::Phones), open);
    Screen::Phones.run(app, show);
}

#[derive(Resource, Default)]
struct Invitation {
    /// Why the server could not start.
    failure: String,
    /// This machine's addresses, the likeliest first, and the screen's age when they are next listed.
    networks: Vec<IpAddr>,
    next_look_seconds: f32,
    /// The address that the host has picked instead of the likeliest.
    picked: Option<IpAddr>,
    /// [`Phones::newcomers`], and the screen's age when that last went up.
    newcomers: usize,
    last_newcomer_seconds: f32,
    /// The address that was encoded last, with its code. Encoding takes too long for every frame.
    code: Option<(String, QrCode)>,
}

impl Invitation {
    fn network(&mut self, age_seconds: f32) -> IpAddr {
        if age_seconds >= self.next_look_seconds {
            (self.networks, self.next_look_seconds) = (lan_addresses(), age_seconds + LOOK_SECONDS);
        }
        self.picked.filter(|picked| self.networks.contains(picked)).unwrap_or(self.networks[0])
    }

    /// Whether the count of `newcomers` has stood still for so long that somebody may be having trouble.
    fn is_overdue(&mut self, newcomers: usize, age_seconds: f32) -> bool {
        if std::mem::replace(&mut self.newcomers, newcomers) != newcomers {
            self.last_newcomer_seconds = age_seconds;
        }
        age_seconds - self.last_newcomer_seconds >= PATIENCE_SECONDS
    }

    fn code(&mut self, address: &str) -> &QrCode {
        self.code.take_if(|(encoded, _)| encoded != address);
        let encode = || QrCode::new(format!("http://{address}/")).expect("an address is short enough");
        &self.code.get_or_insert_with(|| (address.into(), encode())).1
    }

    fn listen(&mut self, phones: &mut Phones) {
        self.failure = phones.listen().err().map(|error| error.to_string()).unwrap_or_default();
    }
}

fn open(mut invitation: ResMut<Invitation>, mut phones: ResMut<Phones>) {
    invitation.listen(&mut phones);
    (invitation.next_look_seconds, invitation.last_newcomer_seconds) = (0.0, 0.0);
}

fn show(mut ui: Ui, mut invitation: ResMut<Invitation>, mut phones: ResMut<Phones>, mut party: ResMut<Party>) {
    let mut area = ui.page(&say!(phones_heading), 940.0);
    let Some(server) = phones.server() else {
        if show_failure(&mut ui, area, &invitation.failure) {
            invitation.listen(&mut phones);
        }
        return;
    };
    ui.hint(say!(phones_hint));
    let (network, port) = (invitation.network(ui.age_seconds()), server.address().port());
    let address = format!("{}/{}", SocketAddr::new(network, port), server.secret());
    let code_area = match ui.canvas.is_upright() {
        true => area.cut_top(area.width().min(area.height() - LEAST_PANEL_HEIGHT)),
        false => area.cut_left(area.height().min(area.width() / 2.0)),
    };
    draw_code(&mut ui.canvas, code_area.inflate(-4.0), invitation.code(&address));

    ui.canvas.card(area.inflate(-4.0), theme::RIM, theme::PANEL);
    area = area.inflate(-14.0);
    ui.canvas.write(say!(phones_invitation), area.cut_top(26.0), 17.0);
    ui.canvas.write(address, area.cut_top(48.0), 28.0).color(theme::GOOD);
    show_buttons(&mut ui, area.cut_bottom(46.0), &mut invitation, network);
    let is_overdue = invitation.is_overdue(phones.newcomers(), ui.age_seconds());
    if network.is_loopback() {
        ui.canvas.write(say!(phones_no_network), area.cut_top(72.0), 17.0).color(theme::BAD).wrap();
    } else if party.free_bunnies().next().is_none() {
        ui.canvas.write(say!(gather_full, most = MAX_SEATS), area.cut_bottom(26.0), 16.0).color(theme::GOLD);
    } else if is_overdue {
        ui.canvas.write(say!(phones_checks_heading), area.cut_top(24.0), 17.0).color(theme::GOLD).left();
        ui.canvas.write(say!(phones_checks, port = port.to_string()), area.cut_top(86.0), 15.0).left().wrap();
    } else {
        let words = (phones.choosing() > 0).then(|| say!(phones_choosing, count = phones.choosing()));
        ui.canvas.write(words.unwrap_or_default(), area.cut_bottom(26.0), 16.0).color(theme::GOLD);
    }
    area.cut_bottom(8.0);
    list_players(&mut ui, area, &mut party);
}

/// Says why the server could not start, and tells whether the player wants to try again.
fn show_failure(ui: &mut Ui, area: Rect, failure: &str) -> bool {
    let card = area.middle(600.0, 240.0);
    ui.canvas.card(card, theme::BAD, theme::PANEL);
    let mut area = card.inflate(-16.0);
    let [again, done] = area.cut_bottom(48.0).columns(8.0);
    ui.canvas.write(say!(phones_cannot_listen, cause = failure), area, 21.0).wrap();
    leave_by(ui, done);
    ui.button("again", again, &say!(phones_try_again))
}

/// Done, and beside it a button for the address after `network` if this machine has several.
fn show_buttons(ui: &mut Ui, row: Rect, invitation: &mut Invitation, network: IpAddr) {
    if invitation.networks.len() == 1 {
        return leave_by(ui, row.middle(280.0, f32::MAX));
    }
    let [other, done] = row.columns(8.0);
    leave_by(ui, done);
    if ui.button("other", other, &say!(phones_other_address)) {
        invitation.picked = Some(cycled(&invitation.networks, &network, 1));
    }
    ui.explain(say!(phones_other_address_hint, count = invitation.networks.len()));
}

/// The button that leaves. It is laid out before the others, and so has the focus.
fn leave_by(ui: &mut Ui, area: Rect) {
    if ui.button("done", area, &say!(menu_done)) || ui.is_leaving() {
        ui.go(Screen::Gather);
    }
}

/// A row for each player, with a button that removes them. Those on keys are listed too, since Enter seats one whom a
/// family with only phones does not want.
fn list_players(ui: &mut Ui, area: Rect, party: &mut Party) {
    let mut removed = None;
    for (place, ((player, name), mut row)) in
        party.iter().zip(party.names()).zip(area.grid(2, MAX_SEATS / 2, 6.0)).enumerate()
    {
        ui.canvas.card(row, theme::bunny(player.bunny), theme::NIGHT);
        row = row.inflate(-4.0);
        if (player.device.is_phone() || party.len() > 1) && remove_button(ui, row.cut_right(40.0), player, &name) {
            removed = Some(place);
        }
        if !player.device.is_phone() {
            ui.canvas.icon(devices::badge(player.device), row.cut_right(28.0));
        }
        let picture = match ui.controls.is_untouched(player.device) {
            true => Picture::portrait(player.bunny),
            false => Picture::cheering(player.bunny, ui.seconds()),
        };
        ui.canvas.icon(picture, row.cut_left(row.height()));
        let (name, color) = match ui.controls.is_connected(player.device) {
            true => (name, theme::TEXT),
            false => (say!(phones_away, name = name), theme::FAINT),
        };
        ui.canvas.write(name, row.inflate(-3.0), 18.0).color(color).left();
    }
    if let Some(place) = removed {
        party.leave(place);
        ui.sound(Effect::MenuBack);
        ui.reset_focus();
    }
}

/// Asks first, and tells whether `player` is to be removed.
fn remove_button(ui: &mut Ui, area: Rect, player: &LocalPlayer, name: &str) -> bool {
    let id = ("remove", &player.key);
    let Plate { face, ink, is_picked } = ui.plate(id, area.inflate(-2.0));
    ui.canvas.icon(Picture::CROSS, face.middle(16.0, 16.0)).tint(ink);
    ui.explain(say!(phones_remove_hint, name = name));
    let question = || Question {
        heading: say!(phones_remove_question, name = name),
        detail: if player.device.is_phone() { say!(phones_remove_detail) } else { say!(phones_remove_other_detail) },
        yes: say!(phones_remove_yes),
        no: say!(phones_remove_no),
    };
    ui.confirm(id, is_picked, question)
}

/// Black on white, as large as fits with every module a whole number of pixels.
fn draw_code(canvas: &mut Canvas, area: Rect, code: &QrCode) {
    let modules = (code.width() + 2 * QUIET_ZONE) as f32;
    let side = canvas.snap(area.size().min_element() / modules);
    let corner = (area.center() - side * modules / 2.0).map(|at| canvas.snap(at));
    canvas.panel(Rect::from_corners(corner, corner + side * modules), side, Color::WHITE);
    let at = |x: usize, y: usize| corner + side * vec2((QUIET_ZONE + x) as f32, (QUIET_ZONE + y) as f32);
    for (y, row) in code.to_colors().chunks(code.width()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            if run[0] == qrcode::Color::Dark {
                canvas.fill(Rect::from_corners(at(x, y), at(x + run.len(), y + 1)), Color::BLACK);
            }
            x += run.len();
        }
    }
}
