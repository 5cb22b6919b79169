### What can be wrong with a map, a rule, a setup, a scenario or a replay. These follow a file's name and a colon.

## Placing a bomb

bomb_not_walkable = the cell is not walkable
bomb_occupied = the cell already has a bomb
bomb_at_limit = the owner has no bomb left
bomb_pool_full = an arena holds at most { $most } bombs
