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
water: {shape: liquid}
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
