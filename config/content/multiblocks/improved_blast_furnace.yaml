# A cube of 27 reinforced bricks under a hopper: the blast furnace, faster and with ports.
trigger: [1, 1, 2]
master: [1, 1, 1]
mirror: false
key:
  B: reinforced_brick
  H: reinforced_brick
  V: hopper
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
  - |
    ...
    .V.
    ...
sound: {sound: fire, pitch: 70}
look:
  B: reinforced_wall
  H: reinforced_hatch[facing=south]
working_look:
  H: reinforced_hatch_working[facing=south]
ports:
  - {at: [1, 3, 1], face: up, mode: input}
  - {at: [0, 0, 1], face: west, mode: input}
  - {at: [2, 0, 1], face: east, mode: output}
  - {at: [1, 0, 0], face: north, mode: output}
fuels: {coke: 200}
recipes:
  steel: {takes: {iron_ingot: 1}, gives: {steel_ingot: 1, slag: 1}, ticks: 200}
