# Presses ingots into plates. Its conveyors run from left to right; mirrored, the other way.
trigger: [1, 1, 0]
master: [1, 1, 0]
mirror: true
key:
  F: steel_frame
  L: light_machinery
  C: control_panel
  H: heavy_machinery
  E: conveyor[facing=east]
layers:
  - |
    FCF
  - |
    EHE
  - |
    .L.
sound: press
look:
  F: press_base
  H: press_ram
  L: press_cylinder
  C: machine_panel
working_look:
  H: press_ram_working
  L: press_cylinder_working
  C: machine_panel_working
ports:
  - {at: [0, 1, 0], face: west, mode: input}
  - {at: [1, 2, 0], face: up, mode: input}
  - {at: [2, 1, 0], face: east, mode: output}
fuels: {charcoal: 1600, coal: 1600, coke: 3200, fuel_oil: 9600}
recipes:
  iron_plate: {takes: {iron_ingot: 1}, ticks: 60}
  copper_plate: {takes: {copper_ingot: 1}, ticks: 60}
  steel_plate: {takes: {steel_ingot: 1}, ticks: 60}
  aluminium_plate: {takes: {aluminium_ingot: 1}, ticks: 60}
  titanium_plate: {takes: {titanium_ingot: 1}, ticks: 60}
