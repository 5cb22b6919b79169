### The window's menus, by screen.

## On any screen

menu_on = On
menu_off = Off
menu_done = Done
menu_leave = Leave
menu_seed = Seed: { $seed }
# Stands between the facts of one line.
menu_separator = {"   •   "}
menu_hint_keys = Arrows to move   •   Enter to choose   •   Esc to go back
menu_hint_pad = A to choose   •   B to go back
menu_hint_rest = Let go of the buttons for a moment…
percent = { $number }%

## Devices, keys and buttons

device_keys = Keys { $number }
device_pad = Pad { $number }
device_touch = Touch
control_up = Up
control_down = Down
control_left = Left
control_right = Right
control_bomb = Bomb
control_action = Action
key_up = Up arrow
key_down = Down arrow
key_left = Left arrow
key_right = Right arrow
key_space = Space
key_enter = Enter
key_left_shift = Left Shift
key_right_shift = Right Shift
key_left_control = Left Control
key_right_control = Right Control
key_left_alt = Left Alt
key_right_alt = Right Alt
# The mark is one such as a comma.
key_with_small_mark = {"["}{ $mark }]
key_on_number_pad = Num { $key }
moves_arrows = Arrows
moves_keys = { $up } { $left } { $down } { $right }
moves_pad = Stick or d-pad
moves_touch = Left thumb moves
buttons_touch = Right thumb bombs
buttons_short = { $bomb }  •  { $action }
buttons_long =
    { $bomb }: bomb
    { $action }: action
pad_too_many = Only { $most } pads can play.
pad_back = Pad { $number } is back.
pad_unplugged = Pad { $number } is unplugged. Its seat is kept for it.

## What can be wrong in settings.toml. These follow the file's name and a colon.

stored_unknown_button = { $name } is not a key such as "KeyW" or a button such as "South"
stored_bad_percent = { $number } is not from { $least } to 100
stored_too_many = there are at most { $most } of these

## The title and the demo

title_play = Play
title_online = Play online
title_help = How to play
title_replays = Replays
title_scores = Best scores
title_settings = Settings
title_quit = Quit
demo_invitation = Press your bomb button to jump in, or any other for the menu
demo_joined = { $device } has { $name }. Pause to hand it back.

## The card of a seat

card_bot = { $skill } bot
card_team = Team { $team }

## Setting up a match

setup_heading = Set up the match
setup_room_heading = The room's match
setup_start = Start!
setup_mode = Game
setup_stage = Stage
setup_stage_hint = Clear a stage, and you can start at the next.
setup_map = Map
setup_map_from_seed = From the seed
setup_map_given = Your own
setup_map_hint = Maps of your own go in { $folder }
setup_bots = Bots
setup_skill = Bot skill
setup_rules = Rules
setup_rules_style = { $style }…
setup_rules_own = Your own…
setup_seed = Seed
setup_seed_hint = A number or words. The same seed gives the same map and items, on any machine.
setup_seed_refused = That is no seed: { $reason }
setup_die_hint = Roll a new seed.
setup_small_map = This map has room for { $count ->
        [one] one bunny
       *[other] { $count } bunnies
    }.
setup_obstacle = This cannot be played: { $reason }

## Rules

rules_style = Style
rules_style_hint = Classic is the usual game, Quick has short rounds, and Chaos has more of everything. Your own changes stay.
rules_wins = Rounds to win
rules_endless = Endless
rules_round_time = Round time
rules_clock = Clock
rules_lives = Lives
rules_bombs = Bombs
rules_range = Fire
rules_speed = Speed
rules_items = Stones with items
rules_clones = Clones
rules_clone_every = New clone every
rules_item_every = Item every
rules_never = Never
rules_undo = Undo my changes
rules_undo_question = Undo your changes?
rules_undo_detail = Every rule goes back to what { $style } has.
rules_undo_yes = Undo them
rules_undo_no = Keep them

## A match, and its pause menu

match_watching = You are watching
match_get_ready = Get ready!
pause_heading = Paused
pause_online_heading = Menu
pause_online_hint = The match goes on. A bot minds your bunny until you are back.
pause_resume = Carry on
pause_hand_back = Hand { $name } back
pause_hand_back_hint = A bot plays it again. Your bomb button brings you back in.
pause_restart = Start again
pause_restart_question = Start this match again?
pause_leave_question = Leave this match?
pause_end_detail = It ends here, for everybody.
pause_restart_yes = Yes, start again
pause_leave_yes = Yes, leave
pause_end_no = No, keep it

## Results

results_rematch = Rematch
results_rematch_hint = The same match again, on the same seed.
results_new_seed = New seed
results_lobby = Lobby
results_change = Change the match
results_points = { $points ->
        [one] 1 point
       *[other] { $points } points
    }
# Part of the run was played by somebody else.
results_own_points = { $points } of them yours
results_best = Best: { $points }
results_new_best = Your best!

## Play online, and the lobby

enter_host = Host a room
enter_host_hint = You get a link to send to your friends.
enter_paste = Paste a link and join
enter_paste_hint = Copy the link that the host sent you, and then pick this.
enter_link = Link
enter_link_blank = ws://…
enter_join = Join
enter_watch = Watch
enter_name = Your name
enter_name_blank = Your bunny's
enter_server = Room server
enter_server_site = This site
enter_server_site_hint = Rooms are on the server that this page came from, unless you give another's address.
enter_server_machine = This machine
enter_server_machine_hint = This machine will do for friends on your network. Across the internet, give a server's address.
lobby_heading = Lobby
lobby_ready_button = Ready!
lobby_wait_button = Wait for me
lobby_ready_count = { $ready } of { $people } ready
lobby_ready_hint = { $ready } of { $people } ready. The match starts when everyone is.
lobby_copy = Copy the link
lobby_players = Who is playing?
lobby_players_hint = Choose your bunny, name and help, or let more people join at this screen.
lobby_style_rules = { $style } rules
lobby_own_rules = Your own rules
lobby_spectators = { $count } watching
lobby_free_seat = Free
lobby_you = You
lobby_connecting = Connecting…
lobby_ping = { $milliseconds } ms
lobby_is_ready = Ready
lobby_is_not_ready = Not ready
lobby_team_hint = Pick a bunny to move it to the next team.
lobby_alone_hint = Send the link to your friends, or change the match to add bots.
lobby_leave_question = Leave the room?
lobby_leave_host_detail = You are its host. If it runs on this machine, its link stops working.
lobby_leave_guest_detail = The others go on without you.
lobby_leave_no = No, stay

## Replays

replays_none = Every match that you play is recorded, and shows up here.
replays_page = Page { $page } of { $pages }
replays_open_file = Open a file…
replays_date = { $day } { $month ->
        [1] Jan
        [2] Feb
        [3] Mar
        [4] Apr
        [5] May
        [6] Jun
        [7] Jul
        [8] Aug
        [9] Sep
        [10] Oct
        [11] Nov
       *[12] Dec
    } { $year }, { $time }
replays_mode_and_length = { $mode }, { $time }
replays_unplayable = Cannot be played
replays_run = { $points ->
        [one] 1 point
       *[other] { $points } points
    }, { $stage }
replays_won = { $name } won
replays_team_won = Team { $team } won
replays_unfinished = Left in round { $round }
replays_delete_question = Delete it for good?
replays_delete_yes = Yes, delete it
replays_delete_no = No, keep it
viewer_speed = { $speed }×
viewer_position = { $time } / { $length }
viewer_take_over = Take over
viewer_too_late = The match is over here. Go back a little first.
take_over_heading = Take over from here
take_over_hint = Pick your bunny. Bots play the others, and it all becomes a new recording.
take_over_fallen = Out for this round

## How to play. Each card has a name and a line.

help_basics = Basics
help_items = Items
help_bomb = Drop a bomb
help_bomb_line = Then run! Get round a corner before it turns red.
help_fire = Mind the fire
help_fire_line = It sets off other bombs, and spares nobody.
help_stones = Break stones
help_stones_line = Some of them hide an item.
help_action_line = Throws, stops or fires a bomb, with the right item.
help_hurry = Hurry
help_hurry_line = When a battle's time is up, the walls close in.
help_win = Win
help_win_line = The last bunny standing takes the round.
help_clones = Keep moving
help_clones_line = Clones follow your every step. A touch costs a life.
help_hop = Hop
help_hop_line = The bomb button hops over a clone.
help_outlast = Outlast
help_outlast_line = You are out when your lives or your clock run out.

## Best scores

scores_heading = Best Maze scores
scores_none =
    No scores yet.
    Pick Play, and then Maze.
scores_rank = { $rank }.
scores_date_and_seed = { $date }  •  { $seed }
scores_none_cleared = No stage cleared yet
scores_cleared = Cleared up to { $stage }

## Settings, and keys and buttons

settings_controls = Keys and buttons
settings_music = Music
settings_effects = Sounds
settings_speed = Game speed
settings_speed_hint = Slows matches on this machine down. Online ones keep their speed.
settings_full_screen = Full screen
settings_full_screen_hint = F11 does this too, on any screen.
settings_shake = Shake
settings_flashing = Flashing
settings_flashing_hint = With it off, nothing blinks and flames are dimmer.
settings_contrast = High contrast
settings_contrast_hint = Darkens the floor and the walls, and keeps a name over each bunny.
remap_player = Player
remap_player_hint = Four people can share the keyboard. Pads are listed when they are plugged in.
remap_waiting = Press it now…
remap_waiting_hint = Esc, Start or a click leaves it as it is.
remap_refused = That one cannot be used.
remap_clash = Clash! { $button } is also { $control }
remap_clash_with_other = Clash! { $button } is also { $control } for { $device }
remap_clash_with_menus = Clash! { $button } also works the menus
remap_reset = Back to the usual
remap_reset_question = Go back to the usual?
remap_reset_detail = What you chose for { $device } is forgotten.
remap_reset_yes = Yes, go back
remap_reset_no = No, keep mine

## What went wrong

trouble_heading = Oh dear
trouble_back = Go back
