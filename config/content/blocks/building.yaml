# What villagers and players build with. Shapes are written facing north.
cobblestone: {tags: [stone]}
stone_bricks: {tags: [stone]}
smooth_sandstone: {tags: [stone]}
planks: {tags: [planks]}
acacia_planks: {tags: [planks]}
plaster:
glass: {layer: cutout}

# Stairs rise toward their facing.
planks_stairs:
  tiles: planks
  states: &stair_states {facing: [north, east, south, west], half: [bottom, top]}
  when: &stairs
    half=bottom: {boxes: [[0, 0, 0, 16, 8, 16], [0, 8, 0, 16, 16, 8]]}
    half=top: {boxes: [[0, 8, 0, 16, 16, 16], [0, 0, 0, 16, 8, 8]]}
acacia_stairs: {tiles: acacia_planks, states: *stair_states, when: *stairs}
cobblestone_stairs: {tiles: cobblestone, states: *stair_states, when: *stairs}
sandstone_stairs: {tiles: smooth_sandstone, states: *stair_states, when: *stairs}
shingle_stairs: {tiles: shingles, states: *stair_states, when: *stairs}

planks_slab:
  tiles: planks
  states: &halves {half: [bottom, top]}
  when: &slab
    half=bottom: {boxes: [[0, 0, 0, 16, 8, 16]]}
    half=top: {boxes: [[0, 8, 0, 16, 16, 16]]}
acacia_slab: {tiles: acacia_planks, states: *halves, when: *slab}
cobblestone_slab: {tiles: cobblestone, states: *halves, when: *slab}
sandstone_slab: {tiles: smooth_sandstone, states: *halves, when: *slab}
shingle_slab: {tiles: shingles, states: *halves, when: *slab}

# Rails run from the post toward the facing: an end that way, a straight both ways, and a corner
# that way and a quarter turn clockwise from it.
fence:
  tiles: planks
  states: &fence_states {facing: [north, east, south, west], join: [post, end, straight, corner]}
  when: &fence
    join=post: {boxes: [&post [6, 0, 6, 10, 16, 10]]}
    join=end: {boxes: [*post, &low [7, 6, 0, 9, 9, 6], &high [7, 12, 0, 9, 15, 6]]}
    join=straight: {boxes: [*post, *low, *high, [7, 6, 10, 9, 9, 16], [7, 12, 10, 9, 15, 16]]}
    join=corner: {boxes: [*post, *low, *high, [10, 6, 7, 16, 9, 9], [10, 12, 7, 16, 15, 9]]}
acacia_fence: {tiles: acacia_planks, states: *fence_states, when: *fence}

# A shut door stands on the side of its cell that it faces.
door:
  layer: cutout
  states: {facing: [north, east, south, west], half: [bottom, top], open: [false, true]}
  when:
    half=bottom: {tiles: {side: door_bottom, top: planks, bottom: planks}}
    half=top: {tiles: {side: door_top, top: planks, bottom: planks}}
    open=false: {boxes: [[0, 0, 0, 16, 16, 2]]}
    open=true: {boxes: [[0, 0, 0, 2, 16, 16]]}

# A ladder or wall torch has its wall behind it.
ladder:
  layer: cutout
  states: &facings {facing: [north, east, south, west]}
  boxes: [[0, 0, 15, 16, 16, 16]]
  collides: false
  climbable: true
torch: {tiles: {side: torch, top: torch_top}, boxes: [[7, 0, 7, 9, 10, 9]], collides: false, light: 14}
wall_torch:
  tiles: {side: wall_torch, top: wall_torch_top}
  states: *facings
  boxes: [[7, 3, 14, 9, 13, 16]]
  collides: false
  light: 14
lantern: {light: 15}

bookshelf: {tiles: {top: planks, side: bookshelf, bottom: planks}}
workbench: {tiles: {top: workbench_top, side: workbench, bottom: planks}}
chest: {tiles: {front: chest_front, side: chest, top: chest_top, bottom: chest_top}, states: *facings}
furnace: {tiles: {front: furnace_front, side: furnace}, states: *facings}
hay: {tiles: {top: hay_top, side: hay, bottom: hay_top}}
table: {tiles: planks, boxes: [[6, 0, 6, 10, 13, 10], [0, 13, 0, 16, 16, 16]]}
anvil: {states: *facings, boxes: [[3, 0, 3, 13, 4, 13], [6, 4, 5, 10, 10, 11], [3, 10, 0, 13, 16, 16]]}
bell: {boxes: [[4, 3, 4, 12, 5, 12], [5, 5, 5, 11, 12, 11], [7, 12, 7, 9, 16, 9]]}
bed:
  states: {facing: [north, east, south, west], part: [foot, head]}
  boxes: [[0, 0, 0, 16, 8, 16]]
  when:
    part=foot: {tiles: {top: blanket, side: bed_side, bottom: planks}}
    part=head: {tiles: {top: pillow, side: bed_side, bottom: planks}}

farmland: {tiles: {top: farmland, side: dirt}}
wheat: &crop {shape: cross, boxes: [[0, 0, 0, 16, 14, 16]], tags: [plants]}
carrots: *crop
potatoes: *crop
