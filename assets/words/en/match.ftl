### What is said about a match as it is played, and what its parts are called.

## Items: a name, and what it does

item_bomb = Bomb
item_bomb_does = One more bomb at once
item_range = Fire
item_range_does = Blasts reach further
item_speed = Speed
item_speed_does = Run faster
item_kick = Kick
item_kick_does = Walk into a bomb to kick it
item_throw = Throw
item_throw_does = Action throws your bomb
item_remote = Remote
item_remote_does = Bombs wait for Action
item_pierce = Pierce
item_pierce_does = Blasts go through stones
item_line = Line
item_line_does = Press twice for a row
item_shield = Shield
item_shield_does = Survive one hit
item_ghost = Ghost
item_ghost_does = Walk through stones a while
item_life = Life
item_life_does = One more life
item_skull = Skull
item_skull_does = A curse. Pass it on by touch!
item_time_plus = +5 s
item_time_plus_does = More time for you
item_time_minus = −5 s
item_time_minus_does = Less time for you
item_rival_plus = Rivals +5 s
item_rival_plus_does = More time for the others
item_rival_minus = Rivals −5 s
item_rival_minus_does = Less time for the others
item_clone_rival = Rivals +1 clone
item_clone_rival_does = Another clone chases the others
item_clone_less = −1 clone
item_clone_less_does = One of your clones is gone

## Curses, called out as they take hold

curse_reversed = Backwards!
curse_slow = Slow!
curse_fast = Too fast!
curse_no_bombs = No bombs!
curse_constant_bombs = Can't stop!
curse_short_fuse = Short fuse!

## Enemies: a name, and what it does

enemy_drifter = Drifter
enemy_drifter_does = Wanders about
enemy_chomper = Chomper
enemy_chomper_does = Eats bombs, then naps
enemy_mimic = Mimic
enemy_mimic_does = Looks just like a stone
enemy_hunter = Hunter
enemy_hunter_does = Chases what it sees
enemy_wisp = Wisp
enemy_wisp_does = Floats through stones
enemy_digger = Digger
enemy_digger_does = Eats stones
enemy_spinner = Spinner
enemy_spinner_does = Leaves sticky webs
enemy_splitter = Splitter
enemy_splitter_does = Splits in two when hit
enemy_splitling = Splitling
enemy_splitling_does = Small and quick
enemy_boar = Boar
enemy_boar_does = Boss: charges, then is dazed
enemy_mole = Mole
enemy_mole_does = Boss: comes up from below
enemy_drake = Drake
enemy_drake_does = Boss: breathes a cross of fire

## Modes: a name, and a line that invites

mode_battle = Battle
mode_battle_blurb = Blast the stones, grab what they hide, and be the last bunny standing.
mode_maze = Maze
mode_maze_blurb = Clear each stage of its creatures, together. Three bosses are waiting.
mode_chase = Chase
mode_chase_blurb = Your own past is after you. Keep moving, hop over it, and outlast the rest.

## Bots and presets

level_idle = Idle
level_easy = Easy
level_normal = Normal
level_hard = Hard
preset_classic = Classic
preset_quick = Quick
preset_chaos = Chaos

## A round

match_round = Round { $number }
match_stage = Stage { $number }
match_stage_in_world = { $world }-{ $stage }
# The seeded stages that follow the designed ones.
match_deep_stage = Deep { $depth }
# The cup's match, and then its round or stage.
match_round_in_cup = { $cup } • { $round }
# Where there is room for two lines of about ten letters. The first goes above the round.
match_cup_short = Cup { $number } of { $of }
match_decider_short = Deciding round
match_seed = Seed: { $seed }
match_go = Go!
match_hurry = Hurry!
match_another_clone = Another clone!
# Points out the only player at this machine, online.
match_you = You
match_name_in_team = { $name } • { $team }

## For a player who is out: a line over the arena, and then a few words on their card

advice_riding = Ride the wall and lob bombs. Hit a rival to get back in!
advice_floating = Float to a friend to get back in!
advice_haunting = Pick up { $count ->
        [one] an item
       *[other] { $count } items
    } to get back in!
advice_too_late = The walls are closing. You play again next round.
advice_out = You play again next round.
# The same two, when this round may be the match's last.
advice_too_late_at_end = The walls are closing. Cheer the others on!
advice_out_at_end = You are out. Cheer the others on!
reminder_riding = Lob bombs!
reminder_floating = Find a friend!
match_gathered = { $count }/{ $needed }
match_items_to_go = { $count } to go!
match_revenge = Revenge!
match_rescued = Rescued!
match_back_in = Back in!
match_bots_alone = Only bots are left. The round ends within { $seconds } s.
match_turn_phone = Turn your phone for a larger view

## Each mode's way back into a round, for Rules and Help: a name, and how it works

way_back_riding = Revenge
way_back_riding_line = Out? Ride the wall and lob bombs in. Hit a rival to take their place.
way_back_floating = Rescue
way_back_floating_line = Out in Maze? Float your bubble to a friend, who brings you back.
way_back_haunting = Second chance
way_back_haunting_line = Out in Chase? Pick up { $count ->
        [one] an item
       *[other] { $count } items
    } to come back.
rules_fair_spawns = Fair starts
rules_fair_spawns_hint = Rivals start far apart, and get new places in each round.
help_together = All together
help_for_one = Help
help_for_one_line = A shield and more lives for a small player. Pick it on their card, before the match.
help_emblem = Whose bomb?
help_emblem_line = Each bomb has its bunny's colour and sign.
help_bots_alone = No waiting
help_bots_alone_line = Once people can only watch bots, the round ends within seconds.

## The demo, on a touch screen

demo_jump_in = Jump in
demo_invitation_touch = Tap anywhere else for the menu

## How it ended

outcome_game_over = Game over
outcome_stage_clear = Stage clear!
outcome_draw = Draw!
outcome_tie = It's a tie!
outcome_round_won = { $name } wins the round!
outcome_match_won = { $name } wins the match!
outcome_round_won_by_team = Team { $team } wins the round!
outcome_match_won_by_team = Team { $team } wins the match!

## A new seed is one word from each list and a number, such as "brave turnip 42". Spaces divide the words.

seed_first_words =
    brave bouncy cosy crunchy dizzy fluffy fuzzy golden happy hungry jolly lucky mighty misty muddy nimble noisy quiet
    shiny sleepy sneaky snowy speedy sunny tiny wild windy wise
seed_second_words =
    acorn apple badger berry burrow cabbage carrot daisy fern hedge lettuce meadow mole moon mushroom otter parsnip
    pebble pond pumpkin radish robin thistle turnip whisker willow
