# What machines are built from.
coke_brick: &brick {dig: {ticks: 100, tool: pickaxe}}
blast_brick: *brick
kiln_brick: *brick
reinforced_brick: &metal {dig: {ticks: 140, tool: pickaxe}}
steel_frame: *metal
steel_plating: *metal
light_machinery: *metal
heavy_machinery: *metal
control_panel: *metal
crucible: *metal

# Each passes items on toward its facing.
hopper:
  dig: {ticks: 100, tool: pickaxe}
  states: {facing: [down, north, east, south, west]}
  boxes: [[0, 10, 0, 16, 16, 16], [4, 4, 4, 12, 10, 12], [6, 4, 0, 10, 8, 4]]
  when:
    facing=down: {boxes: [[0, 10, 0, 16, 16, 16], [4, 4, 4, 12, 10, 12], [6, 0, 6, 10, 4, 10]]}
conveyor:
  dig: {ticks: 40, tool: pickaxe}
  states: &facings {facing: [north, east, south, west]}
  boxes: [[0, 0, 0, 16, 4, 16]]

# How formed machines look. No world holds these; they appear in meshes alone.
coke_oven_wall: &look {placeable: false}
blast_furnace_wall: *look
kiln_wall: *look
reinforced_wall: *look
machine_casing: *look
machine_gears: *look
machine_gears_working: *look
machine_panel: *look
machine_panel_working: *look
coke_oven_hatch: &hatch {states: *facings, placeable: false}
coke_oven_hatch_working: *hatch
blast_furnace_hatch: *hatch
blast_furnace_hatch_working: *hatch
kiln_hatch: *hatch
kiln_hatch_working: *hatch
reinforced_hatch: *hatch
reinforced_hatch_working: *hatch
