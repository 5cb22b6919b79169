//! The pool of bombs, which keeps them one a cell.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use super::{Bomb, Cell, Direction, Mask, Motion, Owner, Travel};

/// Why a bomb was not placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The tile is not a floor or a spawn.
    NotWalkable,
    /// Another bomb is there.
    Occupied,
    /// The owner has all their bombs out.
    AtLimit,
    /// The pool is full.
    PoolFull,
}

/// The bombs of an arena, as a slice with the oldest first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bombs {
    cells: Mask,
    pool: [Bomb; Bombs::CAPACITY],
    len: u16,
    /// How many slide or fly.
    moving: u16,
}

impl Bombs {
    /// The most bombs at once. One more is refused.
    pub const CAPACITY: usize = 96;

    /// The cells that have a bomb on the floor.
    pub fn cells(&self) -> &Mask {
        &self.cells
    }

    /// Whether any slides or flies.
    pub fn are_moving(&self) -> bool {
        self.moving != 0
    }

    /// The place in the slice of the bomb on the floor of `cell`.
    pub fn index_at(&self, cell: Cell) -> Option<usize> {
        if !self.cells.contains(cell) {
            return None;
        }
        self.iter().position(|bomb| bomb.cell == cell && !bomb.is_airborne())
    }

    /// How many bombs `owner` has out. However a bomb goes, its owner has it back, since nothing else counts them.
    #[inline]
    pub fn owned_by(&self, owner: Owner) -> u8 {
        self.iter().filter(|bomb| bomb.owner == owner).count() as u8
    }

    /// Takes a bomb away without exploding it.
    #[inline]
    pub fn remove(&mut self, index: usize) -> Bomb {
        let bomb = self[index];
        self.take_out(&bomb);
        let len = self.len();
        self.pool.copy_within(index + 1..len, index);
        self.pool[len - 1] = Bomb::zeroed();
        self.len -= 1;
        bomb
    }

    /// Puts a bomb on or over `cell`, to `travel` on from there. Unless it flies, the caller has found the cell free.
    pub fn put(&mut self, index: usize, cell: Cell, travel: Travel) {
        self.take_out(&{ self[index] });
        (self[index].cell, self[index].motion.travel) = (cell, travel.into());
        self.moving += u16::from(travel != Travel::Resting);
        if travel != Travel::Flying {
            debug_assert!(!self.cells.contains(cell), "two bombs on {cell}");
            self.cells.insert(cell);
        }
    }

    /// Takes `bomb` out of `cells` and `moving`.
    #[inline]
    fn take_out(&mut self, bomb: &Bomb) {
        self.moving -= u16::from(bomb.motion.travel != Travel::Resting.into());
        if !bomb.is_airborne() {
            self.cells.remove(bomb.cell);
        }
    }

    #[inline]
    pub(super) fn add(&mut self, bomb: Bomb, limit: u8) -> Result<(), Refusal> {
        if self.cells.contains(bomb.cell) {
            return Err(Refusal::Occupied);
        }
        if bomb.owner != Owner::NOBODY && self.len >= limit.into() && self.owned_by(bomb.owner) >= limit {
            return Err(Refusal::AtLimit);
        }
        *self.pool.get_mut(self.len as usize).ok_or(Refusal::PoolFull)? = Bomb { motion: Motion::zeroed(), ..bomb };
        self.len += 1;
        self.cells.insert(bomb.cell);
        Ok(())
    }

    /// Adds a bomb that is already in the air over its cell, whatever is there, as if its owner had thrown it.
    pub fn add_flying(&mut self, bomb: Bomb, heading: Direction) -> Result<(), Refusal> {
        let (heading, travel) = (heading.into(), Travel::Flying.into());
        let motion = Motion { heading, travel, mover: bomb.owner, ..Motion::zeroed() };
        *self.pool.get_mut(self.len as usize).ok_or(Refusal::PoolFull)? = Bomb { motion, ..bomb };
        self.len += 1;
        self.moving += 1;
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.fill(Bomb::zeroed());
        (self.len, self.moving) = (0, 0);
        self.cells = Mask::EMPTY;
    }
}

impl Deref for Bombs {
    type Target = [Bomb];

    fn deref(&self) -> &[Bomb] {
        &self.pool[..self.len as usize]
    }
}

impl DerefMut for Bombs {
    fn deref_mut(&mut self) -> &mut [Bomb] {
        &mut self.pool[..self.len as usize]
    }
}
