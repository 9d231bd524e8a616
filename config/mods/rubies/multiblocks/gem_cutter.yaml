# A workbench between two blocks of glass, on stone bricks. Strike the workbench.
trigger: [1, 1, 0]
master: [1, 1, 0]
key:
  S: stone_bricks
  G: glass
  W: workbench
layers:
  - SSS
  - GWG
look: {W: cutting_wheel}
ports:
  - {at: [1, 1, 0], face: up, mode: input}
  - {at: [2, 0, 0], face: east, mode: output}
fuels: {coal: 1600, charcoal: 1600}
recipes:
  ruby: {takes: {rough_ruby: 1, sand: 1}, ticks: 200}
