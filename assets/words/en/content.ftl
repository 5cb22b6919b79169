### The names of the built-in stages, by id, and the advice that is shown with each.

stage_with_id = { $id } { $name }

built_in_stage_1_1 = First Steps
built_in_stage_1_1_hint = Drop a bomb, then hide round a corner!
built_in_stage_1_2 = Snack Time
built_in_stage_1_2_hint = Let the Chomper eat a bomb, then bomb it while it sleeps!
built_in_stage_1_3 = Hide and Seek
built_in_stage_1_3_hint = The Hunter chases you when it sees you, so hide behind a wall!
built_in_stage_1_4 = Stone Garden
built_in_stage_1_4_hint = Some stones wake up when you come close!
built_in_stage_1_5 = Boar Field
built_in_stage_1_5_hint = Dodge the Boar, then bomb it while it is dizzy!
built_in_stage_2_1 = Down the Hole
built_in_stage_2_1_hint = The Digger eats stones and lets the others out!
built_in_stage_2_2 = Sticky Steps
built_in_stage_2_2_hint = Webs slow you down, but a bomb burns them away!
built_in_stage_2_3 = Glow Lake
built_in_stage_2_3_hint = Look out, the Wisp floats right through stones!
built_in_stage_2_4 = Old Mine
built_in_stage_2_4_hint = Clear one room at a time, and keep a way out!
built_in_stage_2_5 = Mole Hall
built_in_stage_2_5_hint = Run from the mound, then bomb the Mole while it rests!
built_in_stage_3_1 = Snowball Fight
built_in_stage_3_1_hint = Hit a Splitter and it turns into two quick little ones!
built_in_stage_3_2 = Thin Ice
built_in_stage_3_2_hint = Hunters can see a long way down the icy paths!
built_in_stage_3_3 = Whisper Woods
built_in_stage_3_3_hint = Wisps hide among the stones, and some stones are awake!
built_in_stage_3_4 = Ice Castle
built_in_stage_3_4_hint = Be quick, before the Digger opens every door!
built_in_stage_3_5 = Drake Peak
built_in_stage_3_5_hint = Hide when the Drake breathes in, and bomb it while it rests!

## The built-in maps, by the name that `--map` takes

built_in_map_arena = Arena
built_in_map_bowling = Bowling
built_in_map_bridges = Bridges
built_in_map_burrow = Burrow
built_in_map_clover = Clover
built_in_map_garden = Garden
built_in_map_lagoon = Lagoon
built_in_map_manor = Manor
built_in_map_orchard = Orchard
built_in_map_plaza = Plaza
built_in_map_pond = Pond
built_in_map_stadium = Stadium
built_in_map_bricks = Bricks
built_in_map_fountain = Fountain
built_in_map_lattice = Lattice
built_in_map_petals = Petals
built_in_map_pinwheel = Pinwheel
built_in_map_factory = Factory
built_in_map_meadow = Meadow
built_in_map_canals = Canals
built_in_map_runway = Runway
built_in_map_castle = Castle
built_in_map_hive = Hive
built_in_map_rings = Rings
built_in_map_stairs = Stairs
built_in_map_kite = Kite
