# A cube of 27 coke bricks, struck in the middle of a side.
trigger: [1, 1, 2]
master: [1, 1, 1]
mirror: false
key:
  B: coke_brick
  H: coke_brick
look:
  B: coke_oven_wall
  H: coke_oven_hatch[facing=south]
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
