# A cube of 27 blast bricks. Each ingot of steel burns one coke.
trigger: [1, 1, 2]
master: [1, 1, 1]
mirror: false
key:
  B: blast_brick
  H: blast_brick
  T: blast_brick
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
    BTB
    BBB
sound: {sound: fire, pitch: 65}
look:
  B: blast_furnace_wall
  H: blast_furnace_hatch[facing=south]
  T: blast_furnace_flue
working_look:
  H: blast_furnace_hatch_working[facing=south]
  T: blast_furnace_flue_working
fuels: {coke: 800}
recipes:
  steel: {takes: {iron_ingot: 1}, gives: {steel_ingot: 1, slag: 1}, ticks: 800}
