//! A map and what lies on it at the start.

use serde::{Deserialize, Serialize};

use crate::arena::{Cell, Terrain};
use crate::sim::{EnemyKind, Item};

/// A map and what is on it at the start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// Which of the built-in stages it is, such as `2-3`, or empty. Its name and hint are looked up by this.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub id: String,
    /// Shown when it starts, unless its `id` has a name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// A line of advice, shown with the name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hint: String,
    /// Which look it has, from 0.
    #[serde(default)]
    pub world: u8,
    /// The tiles.
    pub map: Terrain,
    /// Bombs that lie there when it is first played.
    #[serde(default, rename = "bomb", skip_serializing_if = "Vec::is_empty")]
    pub bombs: Vec<PlacedBomb>,
    /// Items that lie there when it is first played.
    #[serde(default, rename = "item", skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<PlacedItem>,
    /// The enemies.
    #[serde(default, rename = "enemy", skip_serializing_if = "Vec::is_empty")]
    pub enemies: Vec<PlacedEnemy>,
}

impl From<Terrain> for Stage {
    fn from(map: Terrain) -> Self {
        let [id, name, hint] = Default::default();
        Self { id, name, hint, world: 0, map, bombs: vec![], items: vec![], enemies: vec![] }
    }
}

/// A bomb that a stage starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedBomb {
    /// Where it is.
    pub at: Cell,
    /// Instead of the rule `fuse`.
    pub fuse: Option<u16>,
    /// Instead of the rule `range`.
    pub range: Option<u8>,
    /// The seat whose limit it counts against.
    pub owner: Option<u8>,
}

/// An item that a stage starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedItem {
    /// Where it is.
    pub at: Cell,
    /// What it is.
    pub kind: Item,
}

/// An enemy that a stage starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedEnemy {
    /// Where it is.
    pub at: Cell,
    /// What it is.
    pub kind: EnemyKind,
}
