//! The check that makes a setup safe to play. Released files must pass it, so it may come to accept more, never less.

use super::text::is_plain;
use super::{MAX_NAME_CHARS, PlacedBomb, PlacedEnemy, PlacedItem, SeatSetup, Setup, Stage};
use crate::arena::{Bombs, Cell, Mask};
use crate::sim::content::WORLDS;
use crate::sim::{Enemies, EnemyKind, Mode, RuleError, Seat, Seed};

const MAX_STAGES: usize = 64;
const MAX_CAPTION_CHARS: usize = 200;
const MAX_POWERS: usize = 32;

/// The part of a setup that is wrong, so that a file's reader can point at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the place in the list of that name")]
pub enum Part {
    Whole,
    Map,
    Seat(usize),
    Bomb(usize),
    Item(usize),
    Enemy(usize),
}

/// What can be wrong with a setup.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the description")]
pub enum SetupFault {
    WrongSeatCount { mode: Mode, count: usize },
    OnlyOneSide(Mode),
    Rule(RuleError),
    UnprintableSeed,
    WrongStageCount { most: usize },
    UnprintableName { most: usize },
    TooManyPowers { most: usize },
    UnprintableCaption { most: usize },
    UnknownWorld { last: u8 },
    TooFewSpawns { needed: usize, found: usize },
    NotAFloor(Cell),
    BombWithoutBombs(Mode),
    TooManyBombs { most: usize },
    TwoBombs(Cell),
    OwnerIsNoSeat,
    TwoItems(Cell),
    EnemyWithoutBombs(Mode),
    TooManyEnemies { most: usize },
    NoSafeFirstBomb,
    NoRoomForEnemies,
}

/// Why a setup cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SetupError {
    /// Where.
    pub part: Part,
    /// What is wrong.
    pub fault: SetupFault,
}

impl Part {
    pub(in crate::sim) fn has(self, fault: SetupFault) -> SetupError {
        SetupError { part: self, fault }
    }

    fn require(self, holds: bool, otherwise: SetupFault) -> Result<(), SetupError> {
        if holds { Ok(()) } else { Err(self.has(otherwise)) }
    }
}

impl Setup {
    /// Checks all that the step relies on. A setup from a file or a peer must pass this before it is played.
    pub fn validate(&self) -> Result<(), SetupError> {
        use SetupFault::*;
        let (mode, count, seats) = (self.mode, self.seats.len(), &self.mode.traits().seats);
        let extra = if count > *seats.end() { Part::Seat(*seats.end()) } else { Part::Whole };
        extra.require(seats.contains(&count), WrongSeatCount { mode, count })?;
        let has_rivals = self.side(Seat::new(0)) != self.all_seats();
        Part::Seat(count - 1).require(has_rivals || !self.rules.goal.needs_rivals(), OnlyOneSide(mode))?;
        self.rules.validate().map_err(|error| Part::Whole.has(Rule(error)))?;
        Part::Whole.require(Seed::is_printable(&self.seed.to_string()), UnprintableSeed)?;
        Part::Whole.require((1..=MAX_STAGES).contains(&self.stages.len()), WrongStageCount { most: MAX_STAGES })?;
        self.seats.iter().enumerate().try_for_each(|(index, seat)| self.validate_seat(seat, Part::Seat(index)))?;
        self.stages.iter().enumerate().try_for_each(|(index, stage)| self.validate_stage(stage, index == 0))
    }

    fn validate_seat(&self, seat: &SeatSetup, part: Part) -> Result<(), SetupError> {
        use SetupFault::*;
        seat.rules(&self.rules).validate().map_err(|error| part.has(Rule(error)))?;
        part.require(is_plain(&seat.name, MAX_NAME_CHARS), UnprintableName { most: MAX_NAME_CHARS })?;
        part.require(seat.powers.len() <= MAX_POWERS, TooManyPowers { most: MAX_POWERS })?;
        seat.at.map_or(Ok(()), |at| part.require(self.stages[0].map.walkable().contains(at), NotAFloor(at)))
    }

    fn validate_stage(&self, stage: &Stage, is_first: bool) -> Result<(), SetupError> {
        use SetupFault::*;
        let are_plain = [&stage.id, &stage.name, &stage.hint].iter().all(|text| is_plain(text, MAX_CAPTION_CHARS));
        Part::Map.require(are_plain, UnprintableCaption { most: MAX_CAPTION_CHARS })?;
        Part::Map.require(stage.world < WORLDS, UnknownWorld { last: WORLDS - 1 })?;

        let traits = self.mode.traits();
        let last_unplaced = self.seats.iter().rposition(|seat| !is_first || seat.at.is_none());
        let needed = last_unplaced.map_or(0, |index| traits.spawns_needed(index + 1));
        let found = stage.map.spawns().len() as usize;
        Part::Map.require(found >= needed, TooFewSpawns { needed, found })?;

        let floor = stage.map.walkable();
        let mut taken = Mask::EMPTY;
        for (index, &PlacedBomb { at, owner, .. }) in stage.bombs.iter().enumerate() {
            let part = Part::Bomb(index);
            part.require(traits.has_bombs, BombWithoutBombs(self.mode))?;
            part.require(index < Bombs::CAPACITY, TooManyBombs { most: Bombs::CAPACITY })?;
            part.require(floor.contains(at), NotAFloor(at))?;
            part.require(!taken.contains(at), TwoBombs(at))?;
            part.require(owner.is_none_or(|it| usize::from(it) < self.seats.len()), OwnerIsNoSeat)?;
            taken.insert(at);
        }
        taken = Mask::EMPTY;
        for (index, &PlacedItem { at, .. }) in stage.items.iter().enumerate() {
            Part::Item(index).require(floor.contains(at), NotAFloor(at))?;
            Part::Item(index).require(!taken.contains(at), TwoItems(at))?;
            taken.insert(at);
        }
        for (index, &PlacedEnemy { at, kind }) in stage.enemies.iter().enumerate() {
            let part = Part::Enemy(index);
            part.require(traits.has_bombs, EnemyWithoutBombs(self.mode))?;
            part.require(index < Enemies::CAPACITY, TooManyEnemies { most: Enemies::CAPACITY })?;
            let in_stone = EnemyKind::FIT_IN_STONES.contains(&kind) && stage.map.breakable().contains(at);
            part.require(floor.contains(at) || in_stone, NotAFloor(at))?;
        }
        Ok(())
    }
}
