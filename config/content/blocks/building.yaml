# What villagers and players build with. Shapes are written facing north.
cobblestone: {tags: [stone], dig: {ticks: 80, tool: pickaxe}}
stone_bricks: {tags: [stone], dig: {ticks: 80, tool: pickaxe}}
smooth_sandstone: {tags: [stone], dig: {ticks: 80, tool: pickaxe}}
planks: {tags: [planks], dig: {ticks: 50, tool: axe}}
acacia_planks: {tags: [planks], dig: {ticks: 50, tool: axe}}
plaster: {dig: {ticks: 80, tool: pickaxe}}
glass: {material: glass, layer: cutout, dig: {ticks: 10}}

# Stairs rise toward their facing.
planks_stairs:
  dig: {ticks: 50, tool: axe}
  tiles: planks
  states: &stair_states {facing: [north, east, south, west], half: [bottom, top]}
  when: &stairs
    half=bottom: {boxes: [[0, 0, 0, 16, 8, 16], [0, 8, 0, 16, 16, 8]]}
    half=top: {boxes: [[0, 8, 0, 16, 16, 16], [0, 0, 0, 16, 8, 8]]}
acacia_stairs: {tiles: acacia_planks, states: *stair_states, when: *stairs, dig: {ticks: 50, tool: axe}}
cobblestone_stairs: {tiles: cobblestone, states: *stair_states, when: *stairs, dig: {ticks: 80, tool: pickaxe}}
sandstone_stairs: {tiles: smooth_sandstone, states: *stair_states, when: *stairs, dig: {ticks: 80, tool: pickaxe}}
shingle_stairs: {tiles: shingles, states: *stair_states, when: *stairs, dig: {ticks: 50, tool: axe}}
birch_stairs: {tiles: birch_planks, states: *stair_states, when: *stairs, dig: {ticks: 50, tool: axe}}
spruce_stairs: {tiles: spruce_planks, states: *stair_states, when: *stairs, dig: {ticks: 50, tool: axe}}
stone_stairs: {tiles: stone, states: *stair_states, when: *stairs, dig: {ticks: 80, tool: pickaxe}}
stone_brick_stairs: {tiles: stone_bricks, states: *stair_states, when: *stairs, dig: {ticks: 80, tool: pickaxe}}
brick_stairs: {tiles: bricks, states: *stair_states, when: *stairs, dig: {ticks: 80, tool: pickaxe}}
dark_brick_stairs: {tiles: dark_bricks, states: *stair_states, when: *stairs, dig: {ticks: 80, tool: pickaxe}}
plaster_stairs: {tiles: plaster, states: *stair_states, when: *stairs, dig: {ticks: 80, tool: pickaxe}}

planks_slab:
  dig: {ticks: 50, tool: axe}
  tiles: planks
  states: &halves {half: [bottom, top]}
  when: &slab
    half=bottom: {boxes: [[0, 0, 0, 16, 8, 16]]}
    half=top: {boxes: [[0, 8, 0, 16, 16, 16]]}
acacia_slab: {tiles: acacia_planks, states: *halves, when: *slab, dig: {ticks: 50, tool: axe}}
cobblestone_slab: {tiles: cobblestone, states: *halves, when: *slab, dig: {ticks: 80, tool: pickaxe}}
sandstone_slab: {tiles: smooth_sandstone, states: *halves, when: *slab, dig: {ticks: 80, tool: pickaxe}}
shingle_slab: {tiles: shingles, states: *halves, when: *slab, dig: {ticks: 50, tool: axe}}
birch_slab: {tiles: birch_planks, states: *halves, when: *slab, dig: {ticks: 50, tool: axe}}
spruce_slab: {tiles: spruce_planks, states: *halves, when: *slab, dig: {ticks: 50, tool: axe}}
stone_slab: {tiles: stone, states: *halves, when: *slab, dig: {ticks: 80, tool: pickaxe}}
stone_brick_slab: {tiles: stone_bricks, states: *halves, when: *slab, dig: {ticks: 80, tool: pickaxe}}
brick_slab: {tiles: bricks, states: *halves, when: *slab, dig: {ticks: 80, tool: pickaxe}}
dark_brick_slab: {tiles: dark_bricks, states: *halves, when: *slab, dig: {ticks: 80, tool: pickaxe}}
plaster_slab: {tiles: plaster, states: *halves, when: *slab, dig: {ticks: 80, tool: pickaxe}}

# The server joins these to their neighbours. Facing north, an end reaches north, a straight north
# and south, a corner north and east, and a tee north, east and west.
fence:
  dig: {ticks: 50, tool: axe}
  tags: [fences]
  tiles: planks
  states: &fence_states {facing: [north, east, south, west], join: [post, end, straight, corner, tee, cross]}
  when: &fence
    join=post: {boxes: [&post [6, 0, 6, 10, 16, 10]]}
    join=end: {boxes: [*post, &low [7, 6, 0, 9, 9, 6], &high [7, 12, 0, 9, 15, 6]]}
    join=straight: {boxes: [*post, *low, *high, [7, 6, 10, 9, 9, 16], [7, 12, 10, 9, 15, 16]]}
    join=corner: {boxes: [*post, *low, *high, [10, 6, 7, 16, 9, 9], [10, 12, 7, 16, 15, 9]]}
    join=tee: {boxes: [*post, *low, *high, &low_across [0, 6, 7, 16, 9, 9], &high_across [0, 12, 7, 16, 15, 9]]}
    join=cross: {boxes: [*post, [7, 6, 0, 9, 9, 16], [7, 12, 0, 9, 15, 16], *low_across, *high_across]}
acacia_fence: {tiles: acacia_planks, tags: [fences], states: *fence_states, when: *fence, dig: {ticks: 50, tool: axe}}
birch_fence: {tiles: birch_planks, tags: [fences], states: *fence_states, when: *fence, dig: {ticks: 50, tool: axe}}
spruce_fence: {tiles: spruce_planks, tags: [fences], states: *fence_states, when: *fence, dig: {ticks: 50, tool: axe}}

# A shut door stands on the side of its cell that it faces.
door:
  tags: [doors, standing]
  dig: {ticks: 50, tool: axe}
  layer: cutout
  states: {facing: [north, east, south, west], half: [bottom, top], open: [false, true]}
  when:
    half=bottom: {tiles: {side: door_bottom, top: planks, bottom: planks}}
    half=top: {tiles: {side: door_top, top: planks, bottom: planks}, placeable: false}
    open=false: {boxes: [[0, 0, 0, 16, 16, 2]]}
    open=true: {boxes: [[0, 0, 0, 2, 16, 16]]}

# A ladder or wall torch has its wall behind it.
ladder:
  material: wood
  tags: [hanging]
  dig: {ticks: 10}
  layer: cutout
  states: &facings {facing: [north, east, south, west]}
  boxes: [[0, 0, 15, 16, 16, 16]]
  collides: false
  climbable: true
torch: {material: wood, tags: [standing], tiles: {side: torch, top: torch_top}, boxes: [[7, 0, 7, 9, 10, 9]], collides: false, light: 14, dig: {ticks: 0}}
wall_torch:
  material: wood
  tags: [hanging]
  dig: {ticks: 0}
  tiles: {side: wall_torch, top: wall_torch_top}
  states: *facings
  boxes: [[7, 3, 14, 9, 13, 16]]
  collides: false
  light: 14
lantern: {material: glass, light: 15, dig: {ticks: 10}}

bookshelf: {tiles: {top: planks, side: bookshelf, bottom: planks}, dig: {ticks: 50, tool: axe}}
workbench: {tiles: {top: workbench_top, side: workbench, bottom: planks}, dig: {ticks: 50, tool: axe}}
# A chest with `loot` is stocked from that table of loot.yaml when it is first touched.
chest:
  dig: {ticks: 50, tool: axe}
  tiles: {front: chest_front, side: chest, top: chest_top, bottom: chest_top}
  states: {facing: [north, east, south, west], loot: [none, house, smithy]}
  when: {loot=house: {placeable: false}, loot=smithy: {placeable: false}}
furnace: {tiles: {front: furnace_front, side: furnace}, states: *facings, dig: {ticks: 80, tool: pickaxe}}
hay: {material: plant, tiles: {top: hay_top, side: hay, bottom: hay_top}, dig: {ticks: 10}}
table: {tiles: planks, boxes: [[6, 0, 6, 10, 13, 10], [0, 13, 0, 16, 16, 16]], dig: {ticks: 50, tool: axe}}
anvil: {material: metal, states: *facings, boxes: [[3, 0, 3, 13, 4, 13], [6, 4, 5, 10, 10, 11], [3, 10, 0, 13, 16, 16]], dig: {ticks: 80, tool: pickaxe}}
bell: {material: metal, boxes: [[4, 3, 4, 12, 5, 12], [5, 5, 5, 11, 12, 11], [7, 12, 7, 9, 16, 9]], dig: {ticks: 80, tool: pickaxe}}
bed:
  tags: [beds]
  dig: {ticks: 10}
  states: {facing: [north, east, south, west], part: [foot, head]}
  boxes: [[0, 0, 0, 16, 8, 16]]
  when:
    part=foot: {tiles: {top: blanket, side: bed_side, bottom: planks}}
    part=head: {tiles: {top: pillow, side: bed_side, bottom: planks}}
