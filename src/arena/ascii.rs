//! Maps as text: one character a tile.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Cell, Feature, MAX_SIDE, Terrain, Tile};

/// Void that counts even where a space would not: at the end of a row, or as a whole row.
const VISIBLE_VOID: char = '_';

impl Tile {
    /// Every tile that a map can have.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let plain = [Self::Floor, Self::Spawn, Self::Breakable, Self::Solid, Self::Void];
        plain.into_iter().chain(Feature::all().map(Self::Feature))
    }

    fn from_letter(letter: char) -> Option<Self> {
        let found = Self::all().find(|tile| tile.letter().eq_ignore_ascii_case(&letter));
        found.or((letter == VISIBLE_VOID).then_some(Self::Void))
    }

    fn letter(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Spawn => 'S',
            Self::Feature(feature) => feature.letter(),
            Self::Breakable => '*',
            Self::Solid => '#',
            Self::Void => ' ',
        }
    }
}

/// Why a text is not a map, and where. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct MapError {
    /// The line of the text, counting blank ones.
    pub line: usize,
    /// The character in that line.
    pub column: usize,
    /// What is wrong there.
    pub fault: MapFault,
}

/// What can be wrong with a map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapFault {
    /// There is no row.
    Empty,
    /// A character that stands for no tile.
    UnknownTile(char),
    /// More than [`MAX_SIDE`] columns.
    TooWide,
    /// More than [`MAX_SIDE`] rows.
    TooTall,
}

impl FromStr for Terrain {
    type Err = MapError;

    /// Blank lines, white space at the end of a line and the case of letters make no difference.
    fn from_str(text: &str) -> Result<Self, MapError> {
        let numbered = (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim_end));
        let rows: Vec<_> = numbered.filter(|(_, row)| !row.is_empty()).take(usize::from(MAX_SIDE) + 1).collect();
        let widest = rows.iter().map(|(_, row)| row.chars().count()).max();
        let width = widest.ok_or(MapError { line: 1, column: 1, fault: MapFault::Empty })?;
        let mut terrain = Self::new(width.min(MAX_SIDE.into()) as u8, rows.len() as u8);
        for (row, &(line, characters)) in (0..).zip(&rows) {
            for (column, character) in (0..).zip(characters.chars()) {
                let error = |fault| MapError { line, column: usize::from(column) + 1, fault };
                match Tile::from_letter(character) {
                    None => return Err(error(MapFault::UnknownTile(character))),
                    Some(_) if row == MAX_SIDE => return Err(error(MapFault::TooTall)),
                    Some(_) if column == MAX_SIDE => return Err(error(MapFault::TooWide)),
                    Some(tile) => terrain.set(Cell::new(column, row), tile),
                }
            }
        }
        Ok(terrain)
    }
}

impl Terrain {
    /// The rows as text, with no spaces at their ends. Reading them gives this very map.
    pub fn text_rows(&self) -> impl Iterator<Item = String> {
        let is_void = |column, row| self.tile(Cell::new(column, row)) == Tile::Void;
        let is_last_column_void = (0..self.height()).all(move |row| is_void(self.width() - 1, row));
        (0..self.height()).map(move |row| {
            let mut text: String = (0..self.width()).map(|column| self.tile(Cell::new(column, row)).letter()).collect();
            // The reader would drop an empty row, and take the width from the longest.
            if text.trim_end().is_empty() || row == 0 && is_last_column_void {
                text.pop();
                text.push(VISIBLE_VOID);
            }
            text.truncate(text.trim_end().len());
            text
        })
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text_rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Terrain {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
