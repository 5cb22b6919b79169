### The names of players.

bunny_clover = Clover
bunny_pepper = Pepper
bunny_ginger = Ginger
bunny_sky = Sky
bunny_minty = Minty
bunny_sunny = Sunny
bunny_poppy = Poppy
bunny_plum = Plum
# The second player with this name is number 2.
name_numbered = { $name } { $number }
list_separator = {", "}
list_end = { $others } and { $last }
