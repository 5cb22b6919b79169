//! The effect for each event.

use bevy::prelude::*;

use super::{Effect, Sound};
use crate::game::frame::FrameSet;
use crate::game::looks;
use crate::game::show::{Happened, Scene, Show};
use crate::sim::{EnemyKind, Event, Item, Seat, Status, TICKS_PER_SECOND};

pub fn plugin(app: &mut App) {
    app.add_message::<Sound>().add_systems(Update, (cue, count_down_bots).in_set(FrameSet::React));
}

fn cue(mut events: MessageReader<Happened>, show: NonSend<Show>, mut sounds: MessageWriter<Sound>) {
    // A game that was left at its title does not start banging by itself.
    let Some(scene) = show.scene().filter(|_| !show.is_demo()) else { return events.clear() };
    let local = show.local_seats();
    sounds.write_batch(events.read().filter_map(|&Happened(event)| effect(event, scene, &local)).map(Sound));
}

/// Ticks once a second while a round that has only bots left is running out.
fn count_down_bots(show: NonSend<Show>, mut sounds: MessageWriter<Sound>, mut last_second: Local<Option<u32>>) {
    let ticks = show.scene().and_then(|scene| scene.state.ticks_left_to_bots(scene.setup));
    let second = ticks.map(|ticks| u32::from(ticks).div_ceil(TICKS_PER_SECOND));
    if std::mem::replace(&mut *last_second, second) != second && second.is_some() {
        sounds.write(Sound(Effect::ClockLow));
    }
}

fn effect(event: Event, Scene { setup, state, .. }: Scene, local: &[Seat]) -> Option<Effect> {
    Some(match event {
        Event::Hopped { player }
        | Event::CloneAppeared { player }
        | Event::ClockLow { player, .. }
        | Event::ItemGathered { player, .. }
        | Event::RoleTaken { player, .. }
            if looks::is_elsewhere(setup, local, player) =>
        {
            return None;
        }
        Event::Countdown { .. } => Effect::Count,
        Event::RoundStarted => Effect::Go,
        Event::RoundDecided { winners } if !winners.is_empty() => Effect::Win,
        Event::RoundDecided { .. } if !setup.rules.goal.needs_rivals() => Effect::Lose,
        Event::RoundDecided { .. } => Effect::Draw,
        Event::WallsClosing => Effect::Hurry,
        Event::WallLanded { .. } | Event::BossStruck { enemy: EnemyKind::Boar, .. } => Effect::Crush,
        Event::BombPlaced { .. } => Effect::Place,
        Event::BombKicked { .. } => Effect::Kick,
        Event::BombThrown { .. } => Effect::Throw,
        Event::BombBounced { .. } => Effect::Bounce,
        Event::BossStruck { enemy: EnemyKind::Mole, .. } => Effect::Dig,
        Event::BombExploded { .. } | Event::BossStruck { .. } => Effect::Explode,
        Event::BombEaten { .. } => Effect::Chomp,
        Event::Crumbled { .. } | Event::ItemBurnt { .. } => Effect::Crumble,
        Event::ItemAppeared { .. } if !setup.mode.traits().has_bombs => Effect::Bounce,
        // The stone that crumbles, and the curse that takes hold, are heard instead.
        Event::ItemAppeared { .. } | Event::ItemTaken { item: Item::Skull, .. } => return None,
        Event::ItemTaken { item, .. } if item.is_harmful() => Effect::BadPickup,
        Event::ItemTaken { .. } => Effect::Pickup,
        Event::Cursed { .. } => Effect::Curse,
        Event::ShieldBroke { .. } => Effect::Shield,
        Event::Hit { .. } => Effect::Hit,
        Event::Respawned { .. } => Effect::Respawn,
        Event::ItemGathered { .. } => Effect::Pickup,
        Event::RoleTaken { player, .. } => match state.role_when_out(setup, player) {
            Status::Riding => Effect::Ride,
            Status::Floating => Effect::Float,
            Status::Haunting => Effect::Haunt,
            // It has lost the role again within this frame.
            Status::Out | Status::Playing | Status::Down => return None,
        },
        Event::RoleEnded { .. } => Effect::SitOut,
        Event::PlaceTaken { .. } => Effect::Revenge,
        Event::Rescued { .. } => Effect::Rescue,
        Event::MimicWoke { .. } => Effect::Wake,
        Event::WebSpun { .. } => Effect::Web,
        Event::BossWoundUp { .. } => Effect::Roar,
        Event::EnemyHurt { .. } => Effect::EnemyHurt,
        Event::EnemyDown { enemy: EnemyKind::Splitter, .. } => Effect::Split,
        Event::EnemyDown { .. } => Effect::EnemyDown,
        Event::Hopped { .. } => Effect::Hop,
        Event::CloneAppeared { .. } => Effect::CloneAppears,
        Event::ClockLow { .. } => Effect::ClockLow,
    })
}
