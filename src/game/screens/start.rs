//! The ways to start a match on the sofa. Each seats the party as it is now, since a phone can join at any time.

use bevy::prelude::*;

use super::{Draft, Screen, Venue};
use crate::cup::Cup;
use crate::game::controls::Party;
use crate::game::menu::Ui;
use crate::game::show::{Couch, MatchOrigin, Show};
use crate::sim::{MatchOptions, SeatSetup, Setup, SetupError};
use crate::storage::Record;
use crate::words::say;

#[derive(Clone, Copy)]
pub enum SofaStart {
    /// The match or the cup that is chosen in the menus.
    Chosen,
    /// The match that is on, from its start.
    Again,
    /// A match or a cup like the one that is on, on another seed.
    NewSeed,
    NextInCup,
}

impl SofaStart {
    /// Goes into the match, or says why it cannot be played.
    pub fn go(self, ui: &mut Ui, show: &mut Show, draft: &mut Draft, party: &Party) {
        match self.start(show, draft, party) {
            Ok(()) => ui.go(Screen::Match),
            Err(obstacle) => ui.notices.tell(obstacle),
        }
    }

    fn start(self, show: &mut Show, draft: &mut Draft, party: &Party) -> Result<(), String> {
        let cup = show.sofa_cup().cloned();
        match (self, &mut *show, cup) {
            (Self::Again | Self::NextInCup, _, Some(cup)) => *show = cup_match(cup, draft, party)?,
            (Self::Again, Show::Couch(couch), None) if has_same_players(couch, party) => {
                couch.start(couch.driver.setup().rematch());
            }
            // A match that was taken over leaves the choices in the menus alone.
            (Self::NewSeed, Show::Couch(couch), _) if couch.origin != MatchOrigin::Chosen => {
                couch.start(on_new_seed(couch.driver.setup(), draft).map_err(obstacle)?);
            }
            (Self::NewSeed, ..) => {
                draft.seed = draft.seeds.fresh();
                *show = chosen(draft, party)?;
            }
            _ => *show = chosen(draft, party)?,
        }
        Ok(())
    }
}

/// Whoever took a match over is not of the party, and keeps their seat.
fn has_same_players(couch: &Couch, party: &Party) -> bool {
    couch.origin != MatchOrigin::Chosen || couch.players.iter().map(|(_, player)| player).eq(party.iter())
}

fn chosen(draft: &mut Draft, party: &Party) -> Result<Show, String> {
    let Some(cup) = draft.new_cup() else { return Ok(Show::couch(draft.build(party)?, party, Record::Library)) };
    draft.bots_in_cup = Some(draft.bots(Venue::Sofa(party)).len());
    cup_match(cup, draft, party)
}

fn cup_match(mut cup: Cup<String>, draft: &mut Draft, party: &Party) -> Result<Show, String> {
    let mut show = Show::couch(cup.begin_match(&draft.line_up(party)).map_err(obstacle)?, party, Record::Library);
    if let Show::Couch(couch) = &mut show {
        couch.cup = Some(cup);
    }
    Ok(show)
}

fn on_new_seed(old: &Setup, draft: &Draft) -> Result<Setup, SetupError> {
    // A starting cell belongs to the old map.
    let seats = old.seats.iter().map(|seat| SeatSetup { at: None, ..seat.clone() }).collect();
    let options = MatchOptions { mode: old.mode, seed: draft.seeds.fresh(), seats, ..default() };
    let setup = Setup { rules: old.rules, ..options.build()? };
    setup.validate().map(|()| setup)
}

fn obstacle(error: SetupError) -> String {
    say!(setup_obstacle, reason = error.to_string())
}
