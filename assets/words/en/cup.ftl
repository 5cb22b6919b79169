# The cup, and the line-up.

## The line-up

line_up_heading = Line-up
line_up_with_teams = In teams…
line_up_without_teams = No teams…
line_up_link_hint = Make teams, and give each bot a level of its own.
line_up_no_team = No team
line_up_team_hint = Moves this bunny to the next team. One with no team plays alone.
line_up_skill_hint = Changes how well this one bot plays.
line_up_all_skills_hint = Sets all the bots at once.
line_up_mixed_skills = Mixed

## Setting a cup up

cup_name = Cup
cup_blurb = A few matches, a table of points, and a champion.
cup_heading = The cup
cup_matches = Matches
cup_length_link = { $count }…
cup_modes = Games
cup_styles = Styles
cup_arenas = Arenas for
cup_arenas_hint = Each game has its own arenas. One that is too small for everybody is not drawn.
cup_arena_generated = Surprise
cup_arena_seats = { $arena }: up to { $count } bunnies
cup_tick_hint = Matches are drawn from what is ticked.
cup_keep_one = At least one has to stay ticked.
cup_alone = A cup needs at least two bunnies.

## A cup's matches

cup_match = { $mode } • { $arena } • { $style }
cup_place_by_lasting = Win, or last as long as you can.
cup_place_by_enemies = Clear it together, and beat the most enemies.
cup_progress_match = Cup match { $number } of { $of }
cup_progress_decider = The cup's deciding round
cup_progress_over = The cup is won

## The table

cup_to_table = On to the table
cup_table = The table
cup_next = Next: match { $number } of { $of }
cup_scoring = A point for playing, and one for each bunny that you beat.
cup_gained = +{ $points }
cup_away = Away
cup_covered = Away, so a bot will cover
cup_tie = A tie at the top!
cup_tie_detail = Everybody plays one more round. Of { $names }, whoever does best takes the cup.
cup_won = { $name } wins the cup!
cup_won_detail = Three cheers for the champion!
cup_shared = The cup is shared!
cup_shared_detail = Three cheers for { $names }!
cup_play_next = Play it!
cup_players_hint = Join, leave, or change a name, a bunny or help. Everybody keeps their points.
cup_another = Another cup
cup_something_else = Something else
cup_abandon = Abandon the cup
cup_abandon_question = Abandon the cup?
cup_abandon_detail = It ends here with no champion, and everybody's points are lost.
cup_abandon_yes = Yes, abandon it
cup_abandoned = The host has abandoned the cup.
cup_abandon_no = No, play on
latecomer_phones_hint = P to add phones

## The results of a deciding round

cup_contender = Played for the cup
cup_still_tied = Still a tie at the top!
cup_decider_won = This was the deciding round between { $names }, and of them { $name } did best.
cup_decider_shared = This was the deciding round between { $names }, and the best of them share the cup.
cup_decider_tied = This was the deciding round between { $names }. Those who are level play another.

## Faults in choices.toml

cup_wrong_length = a cup has 3, 5 or 7 matches
cup_unknown_arena = a cup has no arena `{ $name }`
