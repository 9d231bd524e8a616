# A cube of 27 blast bricks. Each ingot of steel burns one coke.
trigger: [1, 1, 2]
master: [1, 1, 1]
mirror: false
key:
  B: blast_brick
  H: blast_brick
layers:
  - |
    BBB
    BBB
    BBB
  - |
    BBB
    BBB
    BHB
  - |
    BBB
    BBB
    BBB
look:
  B: blast_furnace_wall
  H: blast_furnace_hatch[facing=south]
working_look:
  H: blast_furnace_hatch_working[facing=south]
fuels: {coke: 800}
recipes:
  steel: {takes: {iron_ingot: 1}, gives: {steel_ingot: 1, slag: 1}, ticks: 800}
