//! How floor features, such as belts, change where one step can take a bunny.
//!
//! On plain floor, one step from a patch is that patch shifted a cell each way. Each [`FloorEffect`] amends that here.

use super::patch::{Patch, PatchWindow};
use crate::arena::{Direction, Terrain};
use crate::sim::mechanics::floor::FloorEffect;

/// The floor features in a bot's window.
pub struct Shifts {
    /// For each direction, the cells that carry a bunny that way.
    belts: [Patch; 4],
}

impl Shifts {
    /// None where the window has only plain floor, so that most thoughts pay nothing for features.
    #[inline]
    pub fn of(terrain: &Terrain, window: PatchWindow) -> Option<Self> {
        let featured = terrain.has_features().then(|| window.cut(terrain.featured()))?.non_empty()?;
        let mut belts = [Patch::EMPTY; 4];
        for place in featured.iter() {
            match FloorEffect::at(terrain, window.cell(place))? {
                FloorEffect::Carry(way) => belts[way as usize] |= place,
            }
        }
        Some(Self { belts })
    }

    /// The cells that carry a bomb away.
    pub fn carrying(&self) -> Patch {
        self.belts.into_iter().collect()
    }

    /// `cells`, and where one step from them can end. Within `danger`, walking against a belt is too slow to count on.
    #[cold]
    pub fn ahead(&self, cells: Patch, danger: Patch) -> Patch {
        self.grown(cells, danger, Direction::opposite)
    }

    /// `cells`, and where a step that ends on them can begin: the reverse of [`Shifts::ahead`].
    #[cold]
    pub fn behind(&self, cells: Patch, danger: Patch) -> Patch {
        self.grown(cells, danger, |way| way)
    }

    /// `cells`, and their shift in each direction `way`.
    /// No shift starts or ends on a belt that is in `danger` and runs in the direction `hindering(way)`.
    fn grown(&self, cells: Patch, danger: Patch, hindering: impl Fn(Direction) -> Direction) -> Patch {
        Direction::ALL.into_iter().fold(cells, |all, way| {
            let barred = self.belts[hindering(way) as usize] & danger;
            all | ((cells - barred).shifted(way) - barred)
        })
    }
}
