# The cup, and the line-up.

## Faults in choices.toml

cup_wrong_length = a cup has 3, 5 or 7 matches
cup_unknown_arena = a cup has no arena `{ $name }`
