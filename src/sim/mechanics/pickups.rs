//! Items: where they come from, and what each does.

use crate::arena::Cell;
use crate::sim::seed::Topic;
use crate::sim::step::Tick;
use crate::sim::{Dice, Event, Item, Mode, Powers, Seat, TICKS_PER_SECOND};

const MAX_BOMBS: u8 = 8;
const MAX_RANGE: u8 = 10;
const MAX_SPEED: u16 = 32;
const SPEED_STEP: u16 = 3;
const MAX_LIVES: u8 = 9;
const CLOCK_STEP: i32 = 5 * TICKS_PER_SECOND as i32;
const ITEM_POINTS: u32 = 50;

impl Item {
    /// How often it turns up, against the other items of `mode`.
    fn weight(self, mode: Mode) -> u32 {
        let [battle, maze, chase] = match self {
            Self::Bomb | Self::Range => [22, 20, 0],
            Self::Speed => [14, 14, 0],
            Self::Kick => [8, 6, 0],
            Self::Throw => [6, 4, 0],
            Self::Remote => [3, 4, 0],
            Self::Pierce | Self::Line | Self::Ghost => [4, 4, 0],
            Self::Shield => [4, 8, 0],
            Self::Life => [0, 5, 0],
            Self::Skull => [7, 3, 0],
            Self::TimePlus | Self::RivalMinus | Self::CloneRival => [0, 0, 3],
            Self::CloneLess => [0, 0, 2],
            Self::TimeMinus | Self::RivalPlus => [0, 0, 1],
        };
        match mode {
            Mode::Battle => battle,
            Mode::Maze => maze,
            Mode::Chase => chase,
        }
    }

    pub(in crate::sim) fn draw(mode: Mode, dice: &mut Dice) -> Self {
        let mut roll = dice.below(Self::ALL.iter().map(|item| item.weight(mode)).sum());
        let is_drawn = |item: &Self| roll.checked_sub(item.weight(mode)).map(|rest| roll = rest).is_none();
        Self::ALL.into_iter().find(is_drawn).unwrap_or(Self::Bomb)
    }
}

impl Tick<'_> {
    /// Shows what the breakable that stood on `cell` was hiding.
    pub fn uncover(&mut self, cell: Cell) {
        self.report(Event::Crumbled { cell });
        let mut dice = self.state.dice(self.setup, Topic::HiddenItem).fork(cell.index() as u64);
        if dice.chance(self.rules.item_percent) {
            self.show_item(cell, Item::draw(self.setup.mode, &mut dice));
        }
    }

    pub fn show_item(&mut self, cell: Cell, item: Item) {
        self.state.items.put(cell, item);
        self.report(Event::ItemAppeared { item, cell });
    }

    #[inline(always)]
    pub fn pick_up_items(&mut self) {
        let items = &self.state.items;
        if !items.is_empty() {
            let finders = self.playing.iter().filter(|&seat| items.cells().contains(self.state[seat].cell()));
            for seat in self.by_priority(finders.collect()) {
                self.pick_up(seat);
            }
        }
    }

    fn pick_up(&mut self, seat: Seat) {
        let cell = self.state[seat].cell();
        let Some(item) = self.state.items.at(cell, seat) else { return };
        match self.setup.mode {
            Mode::Chase => self.state.items.remove_copy(cell, seat, self.setup.seats.len()),
            Mode::Battle | Mode::Maze => self.state.items.remove(cell),
        }
        self.report(Event::ItemTaken { player: seat, item, cell });
        self.add_points(ITEM_POINTS);
        self.give(seat, item);
    }

    pub fn give(&mut self, seat: Seat, item: Item) {
        let rivals = self.state.alive().without(seat);
        let bunny = &mut self.state[seat];
        // A cap never takes away what the rules gave at the start.
        match item {
            Item::Bomb => bunny.bombs += u8::from(bunny.bombs < MAX_BOMBS),
            Item::Range => bunny.range += u8::from(bunny.range < MAX_RANGE),
            Item::Speed => bunny.speed += SPEED_STEP.min(MAX_SPEED.saturating_sub(bunny.speed)),
            Item::Life => bunny.lives += u8::from(bunny.lives < MAX_LIVES),
            Item::Kick => bunny.powers |= Powers::KICK,
            Item::Throw => bunny.powers |= Powers::THROW,
            Item::Remote => bunny.powers |= Powers::REMOTE,
            Item::Pierce => bunny.powers |= Powers::PIERCE,
            Item::Line => bunny.powers |= Powers::LINE,
            Item::Shield => bunny.powers |= Powers::SHIELD,
            Item::Ghost => bunny.ghost_ticks = self.rules.ghost_ticks,
            Item::Skull => self.draw_curse(seat),
            Item::TimePlus => self.move_clocks(seat.into(), CLOCK_STEP),
            Item::TimeMinus => self.move_clocks(seat.into(), -CLOCK_STEP),
            Item::RivalPlus => self.move_clocks(rivals, CLOCK_STEP),
            Item::RivalMinus => self.move_clocks(rivals, -CLOCK_STEP),
            Item::CloneRival => rivals.iter().for_each(|rival| self.add_clone(rival)),
            Item::CloneLess => self.remove_clone(seat),
        }
    }
}
