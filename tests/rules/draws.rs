//! The tables that items and curses are drawn from.

use std::collections::BTreeSet;

use warren::sim::{Curse, Event, Item, Mode, RuleValue, Rules};

use crate::game::{Game, play};

fn items_shown(game: &Game) -> BTreeSet<Item> {
    let shown = |&(_, event)| if let Event::ItemAppeared { item, .. } = event { Some(item) } else { None };
    game.events.iter().filter_map(shown).collect()
}

/// What a row of thirty stones hides, each of which is broken by a bomb below it.
fn hidden(items: &str) -> BTreeSet<Item> {
    let map = format!("{}#S\n{}#S", "*".repeat(30), ".".repeat(30));
    let bombs: String = (0..30).map(|column| format!("{{ at = [{column}, 1], fuse = 1 }},")).collect();
    items_shown(&play(&map, &format!("rules.item_percent = 100\nbomb = [{bombs}]\n[rules.items]\n{items}")))
}

#[test]
fn a_weight_of_0_turns_an_item_off_and_any_other_turns_it_on() {
    let all_off_but = |kept: &str| -> String {
        Item::ALL.iter().map(|item| format!("{item} = {}\n", u8::from(item.name() == kept))).collect()
    };
    assert!(hidden("").contains(&Item::Bomb) && !hidden("").contains(&Item::Life));
    assert!(!hidden("bomb = 0").contains(&Item::Bomb));
    assert_eq!(hidden(&all_off_but("life")), [Item::Life].into());
    assert_eq!(hidden(&all_off_but("nothing")), [].into());
}

#[test]
fn chase_drops_items_from_the_same_table() {
    let game = play("S....", "mode = 'chase'\nrules.clones = 0\nrules.item_every = 9\nrules.items.speed = 65535");
    assert_eq!(items_shown(&game), [Item::Speed].into());
}

#[test]
fn a_skull_brings_only_the_curses_that_have_a_weight() {
    for kept in Curse::ALL.map(Some).into_iter().chain([None]) {
        let off = Curse::ALL.iter().filter(|&&curse| Some(curse) != kept);
        let rules: String = off.map(|curse| format!("rules.curses.{curse} = 0\n")).collect();
        let game = play("S#S", &format!("{rules}player = [{{ powers = ['skull'] }}, {{}}]"));
        assert_eq!(game.bunny(0, 0).curse(), kept);
    }
}

#[test]
fn a_rule_is_written_with_a_number_or_a_word() {
    let read = |text: &str| text.parse::<RuleValue>().map(|rule| rule.to_string()).map_err(|error| error.to_string());
    assert_eq!(read(" Items.Kick = 0"), Ok("items.kick=0".into()));
    assert_eq!(read("goal=LAST"), Ok("goal=last".into()));
    for (text, cause) in [
        ("goal=1", "in `goal`, `1` is not one of last, clear"),
        ("fuse=long", "invalid type: `fuse` takes a whole number"),
        ("items.kick=-1", "`items.kick` is from 0 to 65535"),
        ("items.kcik=1", "in `items`, `kcik` is not one of bomb, range"),
        ("items=1", "there is no rule `items`"),
        ("fuse.long=1", "there is no rule `fuse.long`"),
    ] {
        assert!(read(text).is_err_and(|error| error.starts_with(cause)), "{text}: {:?}", read(text));
    }
}

#[test]
fn a_stored_table_is_whole_so_that_what_it_lacks_stays_off() {
    let mut rules = Rules::of(Mode::Battle);
    rules.set("items.bomb", 0).unwrap();
    let stored = serde_json::to_value(rules).unwrap();
    assert!(stored["items"].get("bomb").is_none() && stored["items"]["range"] == 22);
    assert_eq!(serde_json::from_value::<Rules>(stored).unwrap(), rules);
}
