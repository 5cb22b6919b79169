### What can be wrong with a map, a rule, a setup, a scenario or a replay. These follow a file's name and a colon.

## Placing a bomb

bomb_not_walkable = the cell is not walkable
bomb_occupied = the cell already has a bomb
bomb_at_limit = the owner has no bomb left
bomb_pool_full = an arena holds at most { $most } bombs

## Maps

map_fault_at = line { $line }, column { $column }: { $fault }
map_is_empty = the map is empty
map_unknown_tile = { $letter } is not a tile: use . floor, S spawn, * breakable, # solid, < > ^ v belt, or a space or _ for void
map_too_wide = a map has at most { $most } columns
map_too_tall = a map has at most { $most } rows

## Names, buttons, seeds and rules

unknown_name = `{ $text }` is not one of { $names }
unknown_button = { $letter } is not a button: use U D L R B A or -
unknown_version = simulation { $number } is from a newer Warren
seed_is_wrong = a seed is a whole number or words, of 1 to { $most } characters
rule_unknown = there is no rule `{ $name }`; the rules are { $names }
rule_out_of_range = `{ $name }` is from { $least } to { $most }
rule_not_a_number = invalid type: `{ $name }` takes a whole number
rule_wrong_word = in `{ $name }`, { $fault }
rule_malformed = write a rule as NAME=VALUE, such as fuse=120

## Setups. A cell is written as [column, row], and a mode as on the command line.

setup_seat_count = { $mode } is for { $least } to { $most } players, not { $count }
setup_one_side = a { $mode } needs two sides, and all are in one team
setup_stage_count = a match has 1 to { $most } stages
setup_name = a name is at most { $most } visible characters
setup_too_many_powers = a player starts with at most { $most } powers
setup_caption = a stage's name and hint are at most { $most } visible characters
setup_world = a stage's world is from 0 to { $last }
setup_too_few_spawns = the match needs { $needed } { $needed ->
        [one] spawn
       *[other] spawns
    } (S), and the map has { $found }
setup_not_a_floor = { $cell } is not a floor
setup_no_bombs = there are no bombs in { $mode }
setup_too_many_bombs = a stage has at most { $most } bombs
setup_two_bombs = { $cell } already has a bomb
setup_owner = the owner is not a seat
setup_two_items = { $cell } already has an item
setup_no_enemies = there are no enemies in { $mode }
setup_too_many_enemies = a stage has at most { $most } enemies
setup_no_safe_first_bomb = this map cannot be won in Maze: no player has room to hide from a first bomb
setup_no_room_for_enemies = this map is too small for Maze: wherever players can bomb, an enemy would reach them before a first bomb goes off

## Scenarios

scenario_too_long = a scenario is at most { $most } ticks, which is 24 hours
scenario_unknown_stage = `stage` is from 1 to { $last }
scenario_two_maps = give `map` or `map_file`, not both
scenario_bot_and_inputs = a player has `bot` or `inputs`, not both
script_wrong_repeat = `{ $word }` is not a repeat such as R*16

## Replays

replay_is_other_file = not a Warren replay: the first 8 bytes, from byte 0, are not its mark
replay_too_new = recorded by a newer Warren (format { $format }, simulation { $simulation }): update to play it
replay_unknown_setup = its match cannot be played, and may be from a newer Warren: { $cause }
replay_no_header = cut short inside its header, at byte { $byte }: there is no match in it
replay_damaged = damaged at byte { $byte }, after tick { $tick }: { $cause }
replay_diverged = the match plays differently from its recording in the second before tick { $tick }
damage_check_value = the check value does not match
damage_setup = the setup cannot be unpacked
damage_chunk_length = a chunk's length fails its check
damage_tick_count = a chunk has the wrong number of ticks
damage_inputs = a chunk's inputs cannot be read
damage_too_long = a replay is at most 24 hours long
damage_after_end = there are bytes after the end mark
