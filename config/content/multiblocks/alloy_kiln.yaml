# A cube of 8 kiln bricks, struck at the top right of a side.
trigger: [1, 1, 1]
master: [0, 0, 1]
mirror: false
key:
  B: kiln_brick
  H: kiln_brick
layers:
  - |
    BB
    HH
  - |
    BB
    BB
sound: fire
look:
  B: kiln_wall
  H: kiln_hatch[facing=south]
working_look:
  H: kiln_hatch_working[facing=south]
fuels: {"#planks": 300, "#logs": 300, charcoal: 1600, coal: 1600, coke: 3200, fuel_oil: 4800}
recipes:
  red_gold: {takes: {gold_ingot: 1, copper_ingot: 1}, gives: {red_gold_ingot: 2}, ticks: 200}
  bronze: {takes: {copper_ingot: 3, aluminium_ingot: 1}, gives: {bronze_ingot: 4}, ticks: 400}
