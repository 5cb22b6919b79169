//! The effect for each event.

use bevy::prelude::*;

use super::{Effect, Sound};
use crate::game::frame::FrameSet;
use crate::game::show::{Happened, Show};
use crate::sim::{EnemyKind, Event, Item, Setup};

pub fn plugin(app: &mut App) {
    app.add_message::<Sound>().add_systems(Update, cue.in_set(FrameSet::React));
}

fn cue(mut events: MessageReader<Happened>, show: NonSend<Show>, mut sounds: MessageWriter<Sound>) {
    // A game that was left at its title does not start banging by itself.
    let Some(scene) = show.scene().filter(|_| !show.is_demo()) else { return events.clear() };
    sounds.write_batch(events.read().filter_map(|&Happened(event)| effect(event, scene.setup)).map(Sound));
}

fn effect(event: Event, setup: &Setup) -> Option<Effect> {
    Some(match event {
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
        Event::RoleTaken { .. } | Event::RoleEnded { .. } | Event::PlaceTaken { .. } | Event::Rescued { .. } => {
            return None;
        }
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
