# What the generator makes. A new world keeps a copy of this file and of buildings/, so edits
# change new worlds only. docs/worldgen.md explains the keys.
#
# Lengths are in blocks. A chance is written 0.2 or 51/255. Each noise has mean 0 and standard
# deviation 1, and thresholds on it are in those units.
sea_level: 63

# Each octave has half the wavelength of the one before, and `gain` times its weight.
noises:
  temperature: {wavelength: 1100, octaves: 6, gain: 0.44}
  humidity: {wavelength: 820, octaves: 6, gain: 0.46}
  hills: {wavelength: 150, octaves: 4, gain: 0.42}
  ranges: {wavelength: 640, octaves: 3, gain: 0.45}
  crags: {wavelength: 190, octaves: 5, gain: 0.47}
  rivers: {wavelength: 900, octaves: 5, gain: 0.42}
  islands: {wavelength: 170, octaves: 3, gain: 0.45}
  groves: {wavelength: 110, octaves: 2, gain: 0.5}
  detail: {wavelength: 14, octaves: 2, gain: 0.5}
  tunnels: {wavelength: 66, octaves: 2, gain: 0.38}
  caverns: {wavelength: 52, octaves: 2, gain: 0.5}

climate: {cold_below: -0.5, hot_above: 0.55, dry_below: -0.34, wet_above: 0.68, blend: 0.4}
water: {shallows_depth: 5, beach_height: 1.3, river_width: 0.04, river_depth: 4, islands_above: 1.3}
mountains: {height: 94, foothills: 14, cliff_height: 13, snow_line: 134}
caves: {tunnel_width: 0.28, caverns_above: 1.8, roof: 4, entrance_chance: 0.3}

# `height` is above the sea, or below it for an ocean. `mountains` is how wide the ranges are.
# A tree's chance is per 4x4 columns, a plant's per column, and that of flowers per chunk.
biomes:
  snowy_peaks:
    height: 14
    hills: 4
    mountains: 1.25
    top: snow
    soil: dirt
    trees: {spruce: 0.08, boulder: 0.01}
  snowy_plains:
    height: 8
    hills: 3.4
    mountains: 0.25
    top: snowy_grass
    soil: dirt
    trees: {spruce: 0.1, tall_spruce: 0.03, boulder: 0.004}
    plants: {fern: 0.02}
  frozen_ocean:
    height: -22
    hills: 3
    top: snowy_grass
    soil: dirt
    trees: {spruce: 0.08}
  plains:
    height: 7
    hills: 3
    top: grass
    soil: dirt
    trees: {oak: 0.008, great_oak: 0.003, bush: 0.008}
    plants: {tall_grass: 0.13}
    flowers: {red_flower: 0.2, yellow_flower: 0.25, blue_flower: 0.12}
    reeds: 0.14
  forest:
    height: 11
    hills: 5.5
    mountains: 0.27
    top: grass
    soil: dirt
    trees: {oak: 0.24, birch: 0.1, great_oak: 0.04, bush: 0.04, boulder: 0.004}
    plants: {tall_grass: 0.06, fern: 0.03}
    flowers: {red_flower: 0.12, blue_flower: 0.15}
    reeds: 0.1
  ocean:
    height: -28
    hills: 3.5
    top: grass
    soil: dirt
    trees: {oak: 0.12, bush: 0.05}
    plants: {tall_grass: 0.1}
    flowers: {yellow_flower: 0.2}
  desert:
    height: 9
    hills: 3
    top: sand
    soil: sand
    trees: {cactus: 0.045}
    plants: {dead_bush: 0.006}
    reeds: 0.2
  savanna:
    height: 9
    hills: 3.4
    top: dry_grass
    soil: dirt
    trees: {acacia: 0.035, dry_bush: 0.012}
    plants: {dry_tall_grass: 0.17}
    flowers: {yellow_flower: 0.06}
    reeds: 0.14
  warm_ocean:
    height: -16
    hills: 2.5
    top: grass
    soil: dirt
    trees: {palm: 0.14}
    plants: {tall_grass: 0.08, fern: 0.04}
    flowers: {red_flower: 0.2}

trees:
  oak: {shape: round, trunk: "log[axis=y]", leaves: leaves, height: [4, 6]}
  birch: {shape: round, trunk: "birch_log[axis=y]", leaves: birch_leaves, height: [6, 8]}
  great_oak: {shape: spreading, trunk: "log[axis=y]", leaves: leaves, height: [7, 10]}
  spruce: {shape: cone, trunk: "spruce_log[axis=y]", leaves: spruce_leaves, height: [6, 9]}
  tall_spruce: {shape: cone, trunk: "spruce_log[axis=y]", leaves: spruce_leaves, height: [11, 14]}
  acacia: {shape: umbrella, trunk: "acacia_log[axis=y]", leaves: acacia_leaves, height: [5, 7]}
  palm: {shape: palm, trunk: "acacia_log[axis=y]", leaves: leaves, height: [5, 8]}
  bush: {shape: mound, trunk: "log[axis=y]", leaves: leaves, height: [1, 1]}
  dry_bush: {shape: mound, trunk: "acacia_log[axis=y]", leaves: acacia_leaves, height: [1, 1]}
  boulder: {shape: mound, trunk: stone, leaves: cobblestone, height: [1, 2]}
  cactus: {shape: pole, trunk: cactus, leaves: air, height: [1, 3]}

# `count` veins a chunk, each a walk of `size` steps that starts between the two heights.
veins:
  coal_ore: {count: 22, size: 16, y: [24, 150]}
  iron_ore: {count: 12, size: 12, y: [3, 60]}
  copper_ore: {count: 5, size: 13, y: [24, 64]}
  gold_ore: {count: 2, size: 8, y: [2, 15]}

deposits:
  cell: 64
  accept: 192/255
  skip: 0.4
  minerals:
    chances: {hematite: 51/255, titanomagnetite: 25/255, gibbsite: 13/255}
    spacing: 8
    columns: [2, 5]
    depth: [3, 6]
  oil:
    chances: {plains: 0.14, desert: 0.2, savanna: 0.06, forest: 0.03, snowy_plains: 0.04}
    spacing: 63
    columns: [1, 7]
    depth: [3, 6]

villages:
  road: gravel
  bridge: planks
  foundation: cobblestone
  steps: cobblestone_stairs[facing=north,half=bottom]
  # Buildings are written in the materials of the plains. Other biomes swap these blocks.
  materials:
    savanna:
      log: acacia_log
      planks: acacia_planks
      planks_stairs: acacia_stairs
      plaster: acacia_planks
      shingle_stairs: planks_stairs
      shingle_slab: planks_slab
      fence: acacia_fence
      grass: dry_grass
    desert:
      cobblestone: sandstone
      stone_bricks: smooth_sandstone
      log: sandstone
      planks: smooth_sandstone
      planks_stairs: sandstone_stairs
      cobblestone_stairs: sandstone_stairs
      plaster: smooth_sandstone
      shingle_stairs: sandstone_stairs
      shingle_slab: sandstone_slab
      cobblestone_slab: sandstone_slab
      grass: dry_grass
