# A cube of 27 coke bricks, struck in the middle of a side. It needs no fuel.
trigger: [1, 1, 2]
master: [1, 1, 1]
mirror: false
key:
  B: coke_brick
  H: coke_brick
  T: coke_brick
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
sound: {sound: fire, pitch: 80}
look:
  B: coke_oven_wall
  H: coke_oven_hatch[facing=south]
  T: coke_oven_flue
working_look:
  H: coke_oven_hatch_working[facing=south]
  T: coke_oven_flue_working
recipes:
  coke: {takes: {coal: 1}, gives: {coke: 1, creosote: 1}, ticks: 600}
  charcoal: {takes: {"#logs": 1}, ticks: 300}
  fuel_oil: {takes: {oil: 1}, gives: {fuel_oil: 8, creosote: 2}, ticks: 600}
