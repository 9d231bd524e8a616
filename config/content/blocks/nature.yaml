# What the land is made of. docs/content.md explains the keys.
bedrock: {dig: {ticks: never}}
stone: {tags: [stone], dig: {ticks: 60, tool: pickaxe, tier: 1}}
dirt: {tags: [soil], tilled_as: farmland, dig: {ticks: 15, tool: shovel}}
grass:
  material: grass
  tiles: {top: grass_top, side: grass_side, bottom: dirt}
  tags: [soil]
  tilled_as: farmland
  spreads: &over_dirt {over: dirt, ticks: 1800}
  dig: {ticks: 15, tool: shovel}
dry_grass:
  material: grass
  tiles: {top: dry_grass_top, side: dry_grass_side, bottom: dirt}
  tags: [soil]
  tilled_as: farmland
  spreads: *over_dirt
  dig: {ticks: 15, tool: shovel}
snowy_grass:
  material: snow
  tiles: {top: snow, side: snowy_grass_side, bottom: dirt}
  tags: [soil]
  tilled_as: farmland
  spreads: *over_dirt
  dig: {ticks: 15, tool: shovel}
sand: {material: sand, tags: [falls], dig: {ticks: 15, tool: shovel}}
sandstone: {tiles: {top: sandstone_top, side: sandstone, bottom: sandstone_top}, tags: [stone], dig: {ticks: 60, tool: pickaxe, tier: 1}}
gravel: {material: gravel, tags: [falls], dig: {ticks: 15, tool: shovel}}
snow: {material: snow, dig: {ticks: 15, tool: shovel}}
ice: {material: glass, dig: {ticks: 20, tool: pickaxe}}
water: {flows: {reach: 7, ticks: 5, renews: true}}
oil: {dig: {ticks: 40, tool: shovel}}

coal_ore: {tags: [ore], dig: {ticks: 90, tool: pickaxe, tier: 1}}
iron_ore: {tags: [ore], dig: {ticks: 120, tool: pickaxe, tier: 2}}
copper_ore: {tags: [ore], dig: {ticks: 120, tool: pickaxe, tier: 2}}
gold_ore: {tags: [ore], dig: {ticks: 150, tool: pickaxe, tier: 3}}
hematite: {tags: [ore], dig: {ticks: 120, tool: pickaxe, tier: 2}}
titanomagnetite: {tags: [ore], dig: {ticks: 240, tool: pickaxe, tier: 4}}
gibbsite: {tags: [ore], dig: {ticks: 150, tool: pickaxe, tier: 3}}

log:
  dig: {ticks: 60, tool: axe}
  tiles: {top: log_top, side: log, bottom: log_top}
  states: &axes {axis: [y, x, z]}
  tags: [logs]
birch_log: {tiles: {top: birch_log_top, side: birch_log, bottom: birch_log_top}, states: *axes, tags: [logs], dig: {ticks: 60, tool: axe}}
spruce_log: {tiles: {top: spruce_log_top, side: spruce_log, bottom: spruce_log_top}, states: *axes, tags: [logs], dig: {ticks: 60, tool: axe}}
acacia_log: {tiles: {top: acacia_log_top, side: acacia_log, bottom: acacia_log_top}, states: *axes, tags: [logs], dig: {ticks: 60, tool: axe}}
leaves:
  layer: cutout
  tags: [leaves]
  dig: {ticks: 6, drops: false}
  also_drops: {sapling: {chance: 12}}
  held_by: ["#logs"]
  placed_as: leaves[placed=true]
  states: {placed: [none, true]}
  when: {placed=true: {held_by: [], also_drops: {}}}
birch_leaves:
  layer: cutout
  tags: [leaves]
  dig: {ticks: 6, drops: false}
  also_drops: {birch_sapling: {chance: 12}}
  held_by: ["#logs"]
  placed_as: birch_leaves[placed=true]
  states: {placed: [none, true]}
  when: {placed=true: {held_by: [], also_drops: {}}}
acacia_leaves:
  layer: cutout
  tags: [leaves]
  dig: {ticks: 6, drops: false}
  also_drops: {acacia_sapling: {chance: 12}}
  held_by: ["#logs"]
  placed_as: acacia_leaves[placed=true]
  states: {placed: [none, true]}
  when: {placed=true: {held_by: [], also_drops: {}}}
spruce_leaves:
  tags: [leaves]
  dig: {ticks: 6, drops: false}
  also_drops: {spruce_sapling: {chance: 12}}
  held_by: ["#logs"]
  placed_as: spruce_leaves[placed=true]
  states: {placed: [none, true]}
  when: {placed=true: {held_by: [], also_drops: {}}}

cactus:
  tiles: {top: cactus_top, side: cactus, bottom: cactus_top}
  boxes: [[1, 0, 1, 15, 16, 15]]
  tags: [plants, standing]
  stands_on: [sand, cactus]
  grows: {height: 3, ticks: 9000}
  dig: {ticks: 10}
tall_grass: &grass
  shape: cross
  boxes: [[2, 0, 2, 14, 13, 14]]
  replaceable: true
  tags: [plants, standing]
  dig: {ticks: 0, drops: false}
  also_drops: {wheat_seeds: {chance: 25}}
dry_tall_grass: *grass
fern: *grass
dead_bush: {shape: cross, boxes: [[2, 0, 2, 14, 13, 14]], replaceable: true, tags: [plants, standing], dig: {ticks: 0, drops: false}}
red_flower: &flower {shape: cross, boxes: [[2, 0, 2, 14, 13, 14]], replaceable: true, tags: [plants, standing], dig: {ticks: 0}}
yellow_flower: *flower
blue_flower: *flower
reeds:
  shape: cross
  boxes: [[2, 0, 2, 14, 16, 14]]
  tags: [plants, standing]
  stands_on: ["#soil", sand, gravel, reeds]
  grows: {height: 3, ticks: 6000}
  dig: {ticks: 0}
