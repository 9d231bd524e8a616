# Grinds ore to twice the grit. The control panel is at the front left; mirrored, at the right.
trigger: [2, 1, 2]
master: [2, 1, 1]
mirror: true
key:
  F: steel_frame
  L: light_machinery
  C: control_panel
  V: hopper
  J: light_machinery
layers:
  - |
    FFLFF
    FLLLF
    FFLFF
  - |
    FFFFL
    FFLFL
    CFJF.
  - |
    .VVV.
    .VVV.
    .VVV.
sound: crusher
look:
  F: crusher_casing
  L: machine_gears
  J: crusher_jaws
  C: machine_panel
working_look:
  L: machine_gears_working
  J: crusher_jaws_working
  C: machine_panel_working
ports:
  - {at: [2, 2, 1], face: up, mode: input}
  - {at: [0, 0, 1], face: west, mode: input}
  - {at: [4, 0, 1], face: east, mode: output}
fuels: {charcoal: 1600, coal: 1600, coke: 3200, fuel_oil: 9600}
recipes:
  iron_grit: {takes: {iron_ore: 1}, count: 2, ticks: 80}
  iron_grit_from_hematite: {takes: {hematite: 1}, gives: {iron_grit: 4}, ticks: 80}
  copper_grit: {takes: {copper_ore: 1}, count: 2, ticks: 80}
  gold_grit: {takes: {gold_ore: 1}, count: 2, ticks: 80}
  aluminium_grit: {takes: {gibbsite: 1}, count: 2, ticks: 80}
  titanium_grit: {takes: {titanomagnetite: 1}, count: 2, ticks: 160}
  gravel: {takes: {cobblestone: 1}, ticks: 40}
  sand: {takes: {gravel: 1}, ticks: 40}
