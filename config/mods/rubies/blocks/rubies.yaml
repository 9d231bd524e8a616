ruby_ore:
  dig: {ticks: 120, tool: pickaxe, tier: 2}
  drops:
    rough_ruby: [1, 2]
    cobblestone: {chance: 50}
ruby_block:
  name: Block of ruby
  light: 5
  material: glass
  dig: {ticks: 100, tool: pickaxe, tier: 2}
# How the middle of a formed gem cutter looks.
cutting_wheel: {placeable: false, tiles: {side: cutting_wheel, top: steel_plating, bottom: steel_plating}}
