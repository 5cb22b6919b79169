//! The mouse and the touch screen. In a match one thumb is a stick, wherever it lands, and the other has two buttons.

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::{Controls, Device, Intent, Press, steer};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::sim::{Input, Mode};

/// How far the stick goes from its middle, in units. A thumb that goes further drags the middle along.
const REACH: f32 = 34.0;
/// The room that the controls need, at the bottom of the screen.
pub const THUMB_ROOM: Vec2 = Vec2::new(190.0, 220.0);
/// A button that is pressed while another finger holds it is first let go for this long, so that a tick sees it up.
const RELEASE_SECONDS: f32 = 0.05;
/// A touchpad scrolls by pixels, and this many are a notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;

#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen(
    inline_js = "export function is_made_for_fingers() { return matchMedia('(pointer: coarse)').matches; }"
)]
extern "C" {
    /// Whether the page is on a phone or a tablet, where the controls show before the first touch.
    pub fn is_made_for_fingers() -> bool;
}

/// The fingers that are down.
#[derive(Resource, Default)]
pub struct Thumbs {
    /// Each finger on the left half, oldest first. See [`Thumbs::stick`].
    sticks: Vec<Stick>,
    /// The newest finger on each button.
    buttons: Vec<(u64, Input)>,
    /// The buttons that are let go for now, and in how many seconds they are pressed again.
    released: (Input, f32),
}

struct Stick {
    finger: u64,
    middle: Vec2,
    tip: Vec2,
    held: Input,
}

/// Reads the window's messages in their order, so that a click is where the mouse was at the time.
pub fn read_mouse(
    mut messages: MessageReader<WindowEvent>,
    buttons: Res<ButtonInput<MouseButton>>,
    canvas: Res<Canvas>,
    mut controls: ResMut<Controls>,
    mut place: Local<Vec2>,
    mut notches: Local<f32>,
) {
    for message in messages.read() {
        let press = match *message {
            WindowEvent::CursorMoved(ref moved) => {
                *place = moved.position / canvas.zoom;
                // A mouse that lies where the window opens has not moved.
                controls.hover = moved.delta.filter(|&delta| delta != Vec2::ZERO).map(|_| *place).or(controls.hover);
                continue;
            }
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => match click.button {
                MouseButton::Left => click_at(*place, Intent::Point(*place)),
                MouseButton::Right | MouseButton::Back => click_at(*place, Intent::Back),
                _ => continue,
            },
            WindowEvent::MouseWheel(MouseWheel { unit, y, .. }) => {
                *notches -= if unit == MouseScrollUnit::Line { y } else { y / PIXELS_PER_NOTCH };
                if notches.abs() < 1.0 {
                    continue;
                }
                Press { intent: Some(Intent::Scroll(std::mem::take(&mut *notches).signum() as isize)), ..default() }
            }
            _ => continue,
        };
        controls.push(press);
    }
    controls.drag = buttons.pressed(MouseButton::Left).then_some(*place);
}

fn click_at(place: Vec2, intent: Intent) -> Press {
    Press { intent: Some(intent), place: Some(place), ..default() }
}

pub fn read_fingers(
    mut messages: MessageReader<TouchInput>,
    canvas: Res<Canvas>,
    mut thumbs: ResMut<Thumbs>,
    mut controls: ResMut<Controls>,
    time: Res<Time>,
) {
    let mut tapped = thumbs.press_again(time.delta_secs());
    for &TouchInput { phase, position, id: finger, .. } in messages.read() {
        let place = position / canvas.zoom;
        match phase {
            TouchPhase::Started => {
                controls.push(Press { device: Some(Device::Touch), ..click_at(place, Intent::Point(place)) });
                // A number that is used again belongs to a finger whose end was lost.
                thumbs.lift(finger);
                if place.x < canvas.area.center().x {
                    thumbs.sticks.push(Stick { finger, middle: place, tip: place, held: Input::empty() });
                } else if let Some(button) = button_near(&canvas, place) {
                    tapped |= thumbs.press(finger, button);
                }
            }
            TouchPhase::Moved => {
                controls.drag = Some(place);
                if let Some(stick) = thumbs.sticks.iter_mut().find(|stick| stick.finger == finger) {
                    (stick.tip, stick.middle) = (place, place - (place - stick.middle).clamp_length_max(REACH));
                    stick.held = steer((stick.tip - stick.middle) / REACH, stick.held);
                }
            }
            TouchPhase::Ended | TouchPhase::Canceled => thumbs.lift(finger),
        }
    }
    let held = thumbs.buttons.iter().map(|&(_, button)| button).chain(thumbs.stick().map(|stick| stick.held));
    controls.set(Device::Touch, held.collect::<Input>() - thumbs.released.0, tapped);
}

/// The middle of the resting stick, of the bomb button and of the action button.
fn places(canvas: &Canvas) -> [Vec2; 3] {
    let mut strip = { canvas.area }.cut_bottom(THUMB_ROOM.y);
    let width = if canvas.is_upright() { strip.width() / 2.0 } else { THUMB_ROOM.x };
    let (left, right) = (strip.cut_left(width).center(), strip.cut_right(width).center());
    [left + vec2(8.0, 10.0), right + vec2(-22.0, 42.0), right + vec2(40.0, -62.0)]
}

/// Players do not look at their thumbs, so a touch anywhere near the buttons presses the nearer one.
fn button_near(canvas: &Canvas, place: Vec2) -> Option<Input> {
    let [_, bomb, action] = places(canvas).map(|button| button.distance(place));
    (bomb.min(action) < 130.0).then_some(if bomb * 0.75 < action { Input::BOMB } else { Input::ACTION })
}

impl Thumbs {
    /// The oldest finger that steers, or else the oldest. So neither a brush nor a resting palm takes the stick away.
    fn stick(&self) -> Option<&Stick> {
        self.sticks.iter().find(|stick| !stick.held.is_empty()).or(self.sticks.first())
    }

    /// Gives `button` to `finger`, so that one which rests on it cannot block it. Returns what goes down at once.
    fn press(&mut self, finger: u64, button: Input) -> Input {
        if self.buttons.extract_if(.., |&mut (_, held)| held == button).count() > 0 {
            self.released = (self.released.0 | button, RELEASE_SECONDS);
        }
        self.buttons.push((finger, button));
        button - self.released.0
    }

    /// Lets `seconds` pass, and returns the released buttons once their time is up.
    fn press_again(&mut self, seconds: f32) -> Input {
        self.released.1 -= seconds;
        if self.released.1 > 0.0 { Input::empty() } else { std::mem::take(&mut self.released).0 }
    }

    fn lift(&mut self, finger: u64) {
        self.sticks.retain(|stick| stick.finger != finger);
        self.buttons.retain(|&(other, _)| other != finger);
    }

    pub fn draw(&self, canvas: &mut Canvas, mode: Mode) {
        let [rest, bomb, action] = places(canvas);
        let (middle, tip, held) = self.stick().map_or((rest, rest, Input::empty()), |it| (it.middle, it.tip, it.held));
        let base = |canvas: &mut Canvas, centre, width, is_down| {
            canvas.stamp(Picture::DOT, centre, width).tint(if is_down { theme::GOLD } else { theme::BUTTON }).fade(0.8);
            canvas.stamp(Picture::RING, centre, width * 1.07).tint(theme::FAINT).fade(0.7);
        };
        base(canvas, middle, 150.0, false);
        for way in crate::arena::Direction::ALL {
            let offset = vec2(way.offset().0.into(), way.offset().1.into());
            let color = if held.contains(way.into()) { theme::GOLD } else { theme::FAINT };
            canvas.stamp(Picture::CHEVRON, middle + offset * 56.0, 26.0).turn(offset.to_angle()).tint(color);
        }
        canvas.stamp(Picture::DOT, tip, 66.0).tint(theme::TEXT).fade(0.85);

        let is_down = |button| self.buttons.iter().any(|&(_, held)| held == button);
        base(canvas, bomb, 116.0, is_down(Input::BOMB));
        if !mode.traits().has_bombs {
            canvas.stamp(Picture::MARKER, bomb, 64.0).turn(std::f32::consts::PI);
        } else {
            canvas.stamp(Picture::GLOW, bomb, 116.0);
            canvas.stamp(Picture::bomb(0), bomb - Vec2::Y * 6.0, 84.0);
            base(canvas, action, 78.0, is_down(Input::ACTION));
            canvas.stamp(Picture::STAR, action, 48.0);
        }
    }
}
