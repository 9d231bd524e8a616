# Wins titanium and aluminium from their grit. Strike the crucible, at the foot of the front.
trigger: [2, 0, 4]
master: [2, 1, 2]
mirror: true
key:
  F: steel_frame
  L: light_machinery
  C: control_panel
  H: heavy_machinery
  S: steel_plating
  R: reinforced_brick
  K: crucible
  W: reinforced_brick
layers:
  - |
    FSSSF
    SSSSS
    SSSSS
    SSSSS
    CSKSF
  - |
    F.H.F
    .RRR.
    LRRRL
    .RRR.
    F...F
  - |
    F.H.F
    .RRR.
    LR.RL
    .RWR.
    F...F
  - |
    FFHFF
    .RRR.
    .R.R.
    .RRR.
    .....
  - |
    ..L..
    .FLF.
    .FLF.
    ..F..
    .....
sound: {sound: arc, volume: 80}
look:
  F: machine_casing
  S: arc_base
  H: arc_transformer
  L: arc_coil
  C: machine_panel
  R: arc_wall
  W: arc_window
  K: arc_tap[facing=south]
working_look:
  K: arc_tap_working[facing=south]
  L: arc_coil_working
  W: arc_window_working
  C: machine_panel_working
ports:
  - {at: [2, 4, 2], face: up, mode: input}
  - {at: [0, 0, 2], face: west, mode: input}
  - {at: [4, 0, 2], face: east, mode: output}
  - {at: [2, 0, 0], face: north, mode: output}
fuels: {coke: 400, fuel_oil: 1600}
recipes:
  titanium: {takes: {titanium_grit: 1}, gives: {titanium_ingot: 1, slag: 1}, ticks: 400}
  aluminium: {takes: {aluminium_grit: 1}, gives: {aluminium_ingot: 1}, ticks: 200}
  iron: {takes: {iron_grit: 1}, gives: {iron_ingot: 1}, ticks: 20}
