### What the commands with no window print. Their help is in the doc comments of `src/cli/`.

command_failed = error: { $cause }
command_has_no_window = this build has no window: see `warren --help` for what it can do
command_too_many_teams = --teams names { $teams } teams for { $players } players

## warren sim --stdin

stdin_fault = standard input, line { $line }: { $cause }
stdin_line_too_long = a line is under { $most } bytes
stdin_word_count = expected { $needed } { $needed ->
        [one] word
       *[other] words
    }, one for each open seat, and found { $found }

## warren tournament

tournament_totals = { $rounds } rounds, { $draws } draws, { $ticks } ticks
tournament_columns = bot        wins   share   early   kills  self-kills

## warren replay

verify_passed = { $file }: ok, { $ticks } ticks, digest { $digest }
verify_passed_cut_short = { $file }: ok, { $ticks } ticks, digest { $digest }, cut short
verify_failures = { $failed } of { $files } files failed
info_match =
    mode      { $mode }
    seed      { $seed }
    length    { $time } ({ $ticks } ticks)
    digest    { $digest }
info_complete = complete  yes
info_cut_short = complete  no
info_seat = seat { $seat }    { $who }  { $wins } won  { $name }
info_person = person
info_bot = { $level } bot
diff_same = the same match: all { $ticks } ticks agree
diff_prefix = the { $ticks } ticks that they share agree; { $longer } goes on
diff_setups = the setups differ, from tick 0
diff_worlds = the inputs agree, but the recorded worlds differ at tick { $tick }
diff_inputs = the inputs first differ at tick { $tick }: `{ $first }` against `{ $second }`
# Buttons that a bot chose.
diff_bot_input = bot:{ $buttons }
diff_failed = the replays differ
