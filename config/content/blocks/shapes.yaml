# More to build with: materials, walls, panes, gates and trapdoors. Shapes are written facing north.
birch_planks: {tags: [planks], dig: &wood {ticks: 50, tool: axe}}
spruce_planks: {tags: [planks], dig: *wood}
clay: {dig: {ticks: 15, tool: shovel}}
bricks: {dig: &stone {ticks: 80, tool: pickaxe}}
dark_bricks: {dig: *stone}

# Walls and panes join as the fences of building.yaml do.
cobblestone_wall:
  dig: *stone
  tags: [fences]
  tiles: cobblestone
  states: &joins {facing: [north, east, south, west], join: [post, end, straight, corner, tee, cross]}
  when: &wall
    join=post: {boxes: [&pillar [4, 0, 4, 12, 16, 12]]}
    join=end: {boxes: [*pillar, &north [5, 0, 0, 11, 16, 4]]}
    join=straight: {boxes: [[5, 0, 0, 11, 16, 16]]}
    join=corner: {boxes: [*pillar, *north, &east [12, 0, 5, 16, 16, 11]]}
    join=tee: {boxes: [*pillar, *north, *east, &west [0, 0, 5, 4, 16, 11]]}
    join=cross: {boxes: [*pillar, *north, *east, *west, [5, 0, 12, 11, 16, 16]]}
stone_brick_wall: {tiles: stone_bricks, tags: [fences], states: *joins, when: *wall, dig: *stone}
sandstone_wall: {tiles: smooth_sandstone, tags: [fences], states: *joins, when: *wall, dig: *stone}
brick_wall: {tiles: bricks, tags: [fences], states: *joins, when: *wall, dig: *stone}
dark_brick_wall: {tiles: dark_bricks, tags: [fences], states: *joins, when: *wall, dig: *stone}

glass_pane:
  material: glass
  dig: {ticks: 10}
  tiles: {side: glass, top: pane_edge, bottom: pane_edge}
  layer: cutout
  states: *joins
  when: &pane
    join=post: {boxes: [[7, 0, 7, 9, 16, 9]]}
    join=end: {boxes: [&half_pane [7, 0, 0, 9, 16, 9]]}
    join=straight: {boxes: [[7, 0, 0, 9, 16, 16]]}
    join=corner: {boxes: [*half_pane, [9, 0, 7, 16, 16, 9]]}
    join=tee: {boxes: [&across [0, 0, 7, 16, 16, 9], &north_pane [7, 0, 0, 9, 16, 7]]}
    join=cross: {boxes: [*across, *north_pane, [7, 0, 9, 9, 16, 16]]}
iron_bars:
  material: metal
  dig: {ticks: 100, tool: pickaxe}
  tiles: {side: iron_bars, top: bars_edge, bottom: bars_edge}
  layer: cutout
  states: *joins
  when: *pane

# A shut gate runs from west to east. It swings toward its facing.
gate:
  dig: *wood
  tags: [gates, fences]
  tiles: planks
  states: &gate_states {facing: [north, east, south, west], open: [false, true]}
  when: &gate
    open=false:
      boxes: [&left [0, 4, 7, 2, 16, 9], &right [14, 4, 7, 16, 16, 9], [2, 6, 7, 14, 9, 9], [2, 12, 7, 14, 15, 9], [6, 9, 7, 10, 12, 9]]
    open=true:
      collides: false
      boxes: [*left, [0, 6, 1, 2, 9, 7], [0, 12, 1, 2, 15, 7], [0, 9, 1, 2, 12, 3],
              *right, [14, 6, 1, 16, 9, 7], [14, 12, 1, 16, 15, 7], [14, 9, 1, 16, 12, 3]]
acacia_gate: {tiles: acacia_planks, tags: [gates, fences], states: *gate_states, when: *gate, dig: *wood}
birch_gate: {tiles: birch_planks, tags: [gates, fences], states: *gate_states, when: *gate, dig: *wood}
spruce_gate: {tiles: spruce_planks, tags: [gates, fences], states: *gate_states, when: *gate, dig: *wood}

# An open trapdoor stands where a ladder of its facing would, and is climbed like one.
trapdoor:
  dig: *wood
  layer: cutout
  states: &trapdoor_states {facing: [north, east, south, west], half: [bottom, top], open: [false, true]}
  when: &trapdoor
    half=bottom: {boxes: [[0, 0, 0, 16, 2, 16]]}
    half=top: {boxes: [[0, 14, 0, 16, 16, 16]]}
    open=true: {boxes: [[0, 0, 14, 16, 16, 16]], climbable: true}
acacia_trapdoor: {layer: cutout, states: *trapdoor_states, when: *trapdoor, dig: *wood}
birch_trapdoor: {layer: cutout, states: *trapdoor_states, when: *trapdoor, dig: *wood}
spruce_trapdoor: {layer: cutout, states: *trapdoor_states, when: *trapdoor, dig: *wood}

# These three need no support.
small_lantern:
  material: metal
  dig: {ticks: 10}
  tiles: {side: small_lantern, top: bars_edge, bottom: bars_edge}
  collides: false
  light: 15
  states: {half: [bottom, top]}
  when:
    half=bottom: {boxes: [[5, 0, 5, 11, 7, 11], [6, 7, 6, 10, 9, 10]]}
    half=top: {boxes: [[5, 0, 5, 11, 7, 11], [6, 7, 6, 10, 9, 10], [7, 9, 7, 9, 16, 9]]}
rope: {material: cloth, boxes: [[7, 0, 7, 9, 16, 9]], collides: false, climbable: true, dig: {ticks: 3}}
vines:
  material: plant
  dig: {ticks: 3}
  layer: cutout
  states: {facing: [north, east, south, west]}
  boxes: [[0, 0, 15, 16, 16, 16]]
  collides: false
  climbable: true
