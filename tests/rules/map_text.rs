//! A map comes back exactly from its text, which is how a replay stores it.

use proptest::prelude::*;
use warren::arena::{Terrain, Tile};

/// Any map. Most of it is often void, so that whole rows and columns are.
fn any_map() -> impl Strategy<Value = Terrain> {
    let side = || prop_oneof![0..4u8, 0..=32u8];
    let tile = prop::sample::select(Tile::all().collect::<Vec<_>>());
    let strokes = prop::collection::vec((any::<prop::sample::Index>(), tile), 0..60);
    (side(), side(), strokes).prop_map(|(width, height, strokes)| {
        let mut map = Terrain::new(width, height);
        let cells: Vec<_> = map.cells().collect();
        strokes.into_iter().for_each(|(place, tile)| map.set(*place.get(&cells), tile));
        map
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_map_comes_back_exactly(map in any_map()) {
        prop_assert_eq!(map.to_string().parse(), Ok(map));
        prop_assert_eq!(serde_json::from_value::<Terrain>(serde_json::json!(map)).unwrap(), map);
    }
}

#[test]
fn void_is_written_out_only_where_a_space_would_be_lost() {
    let printed = |text: &str| text.parse::<Terrain>().unwrap().to_string();
    assert_eq!(printed("_S_.\n._\n"), " S .\n.\n");
    assert_eq!(printed("S__\n_\n\n.\n"), "S _\n  _\n.\n");
}
