# What the land is made of. docs/content.md explains the keys.
bedrock:
stone: {tags: [stone]}
dirt:
grass: {tiles: {top: grass_top, side: grass_side, bottom: dirt}}
dry_grass: {tiles: {top: dry_grass_top, side: dry_grass_side, bottom: dirt}}
snowy_grass: {tiles: {top: snow, side: snowy_grass_side, bottom: dirt}}
sand:
sandstone: {tiles: {top: sandstone_top, side: sandstone, bottom: sandstone_top}, tags: [stone]}
gravel:
snow:
ice:
water:
  shape: liquid
  states:
    flow: [none, 1, 2, 3, 4, 5, 6, 7, falling_1, falling_2, falling_3, falling_4, falling_5,
           falling_6, falling_7, falling_8]
  when:
    flow=1: {boxes: [[0, 0, 0, 16, 2, 16]], placeable: false}
    flow=2: {boxes: [[0, 0, 0, 16, 4, 16]], placeable: false}
    flow=3: {boxes: [[0, 0, 0, 16, 6, 16]], placeable: false}
    flow=4: {boxes: [[0, 0, 0, 16, 8, 16]], placeable: false}
    flow=5: {boxes: [[0, 0, 0, 16, 10, 16]], placeable: false}
    flow=6: {boxes: [[0, 0, 0, 16, 12, 16]], placeable: false}
    flow=7: {boxes: [[0, 0, 0, 16, 14, 16]], placeable: false}
    flow=falling_1: {placeable: false}
    flow=falling_2: {placeable: false}
    flow=falling_3: {placeable: false}
    flow=falling_4: {placeable: false}
    flow=falling_5: {placeable: false}
    flow=falling_6: {placeable: false}
    flow=falling_7: {placeable: false}
    flow=falling_8: {placeable: false}
oil:

coal_ore: {tags: [ore]}
iron_ore: {tags: [ore]}
copper_ore: {tags: [ore]}
gold_ore: {tags: [ore]}
hematite: {tags: [ore]}
titanomagnetite: {tags: [ore]}
gibbsite: {tags: [ore]}

log:
  tiles: {top: log_top, side: log, bottom: log_top}
  states: &axes {axis: [y, x, z]}
  tags: [logs]
birch_log: {tiles: {top: birch_log_top, side: birch_log, bottom: birch_log_top}, states: *axes, tags: [logs]}
spruce_log: {tiles: {top: spruce_log_top, side: spruce_log, bottom: spruce_log_top}, states: *axes, tags: [logs]}
acacia_log: {tiles: {top: acacia_log_top, side: acacia_log, bottom: acacia_log_top}, states: *axes, tags: [logs]}
leaves: {layer: cutout, tags: [leaves]}
birch_leaves: {layer: cutout, tags: [leaves]}
acacia_leaves: {layer: cutout, tags: [leaves]}
spruce_leaves: {tags: [leaves]}

cactus: {tiles: {top: cactus_top, side: cactus, bottom: cactus_top}, boxes: [[1, 0, 1, 15, 16, 15]]}
tall_grass: &plant {shape: cross, boxes: [[2, 0, 2, 14, 13, 14]], replaceable: true, tags: [plants]}
dry_tall_grass: *plant
fern: *plant
dead_bush: *plant
red_flower: *plant
yellow_flower: *plant
blue_flower: *plant
reeds: {shape: cross, boxes: [[2, 0, 2, 14, 16, 14]], tags: [plants]}
