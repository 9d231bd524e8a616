# What machines are built from.
coke_brick: &brick {dig: {ticks: 100, tool: pickaxe}}
blast_brick: *brick
kiln_brick: *brick
reinforced_brick: &metal {material: metal, dig: {ticks: 140, tool: pickaxe}}
steel_frame: *metal
steel_plating: *metal
light_machinery: *metal
heavy_machinery: *metal
control_panel: *metal
crucible:
  material: metal
  dig: {ticks: 140, tool: pickaxe}
  tiles: {side: crucible, top: crucible_top, bottom: steel_plating}

# Each passes items on toward its facing.
hopper:
  material: metal
  dig: {ticks: 100, tool: pickaxe}
  tiles: {side: hopper, top: hopper_top, bottom: hopper_top}
  states: {facing: [down, north, east, south, west]}
  boxes: [[0, 10, 0, 16, 16, 16], [4, 4, 4, 12, 10, 12], [6, 4, 0, 10, 8, 4]]
  when:
    facing=down: {boxes: [[0, 10, 0, 16, 16, 16], [4, 4, 4, 12, 10, 12], [6, 0, 6, 10, 4, 10]]}
conveyor:
  material: metal
  dig: {ticks: 40, tool: pickaxe}
  states: &facings {facing: [north, east, south, west]}
  boxes: [[0, 0, 0, 16, 4, 16]]
  when:
    facing=north: {tiles: {side: conveyor_side, top: conveyor_north, bottom: machine_casing}}
    facing=east: {tiles: {side: conveyor_side, top: conveyor_east, bottom: machine_casing}}
    facing=south: {tiles: {side: conveyor_side, top: conveyor_south, bottom: machine_casing}}
    facing=west: {tiles: {side: conveyor_side, top: conveyor_west, bottom: machine_casing}}

# How formed machines look. No world holds these; they appear in meshes alone.
coke_oven_wall: {tiles: {side: coke_oven_wall, top: coke_brick}, placeable: false}
coke_oven_flue: {tiles: {side: coke_oven_wall, top: coke_oven_flue}, placeable: false}
coke_oven_flue_working: {tiles: {side: coke_oven_wall, top: coke_oven_flue_working}, placeable: false}
coke_oven_hatch:
  tiles: {front: coke_oven_hatch, side: coke_oven_wall, top: coke_brick}
  states: *facings
  placeable: false
coke_oven_hatch_working:
  tiles: {front: coke_oven_hatch_working, side: coke_oven_wall, top: coke_brick}
  states: *facings
  placeable: false

blast_furnace_wall: {tiles: {side: blast_furnace_wall, top: blast_brick}, placeable: false}
blast_furnace_flue: {tiles: {side: blast_furnace_wall, top: blast_furnace_flue}, placeable: false}
blast_furnace_flue_working: {tiles: {side: blast_furnace_wall, top: blast_furnace_flue_working}, placeable: false}
blast_furnace_hatch:
  tiles: {front: blast_furnace_hatch, side: blast_furnace_wall, top: blast_brick}
  states: *facings
  placeable: false
blast_furnace_hatch_working:
  tiles: {front: blast_furnace_hatch_working, side: blast_furnace_wall, top: blast_brick}
  states: *facings
  placeable: false

kiln_wall: {tiles: {side: kiln_wall, top: kiln_top}, placeable: false}
kiln_hatch:
  tiles: {front: kiln_hatch, side: kiln_wall, top: kiln_top}
  states: *facings
  placeable: false
kiln_hatch_working:
  tiles: {front: kiln_hatch_working, side: kiln_wall, top: kiln_top}
  states: *facings
  placeable: false

reinforced_wall: {tiles: {side: reinforced_wall, top: reinforced_top}, placeable: false}
reinforced_hatch:
  tiles: {front: reinforced_hatch, side: reinforced_wall, top: reinforced_top}
  states: *facings
  placeable: false
reinforced_hatch_working:
  tiles: {front: reinforced_hatch_working, side: reinforced_wall, top: reinforced_top}
  states: *facings
  placeable: false

machine_casing: &look {placeable: false}
machine_gears: *look
machine_gears_working: *look
machine_panel: {tiles: {side: machine_panel, top: machine_casing}, placeable: false}
machine_panel_working: {tiles: {side: machine_panel_working, top: machine_casing}, placeable: false}

crusher_casing: *look
crusher_jaws: *look
crusher_jaws_working: *look

press_base: {tiles: {side: press_base, top: press_casing}, placeable: false}
press_ram: {tiles: {side: press_ram, top: press_casing}, placeable: false}
press_ram_working: {tiles: {side: press_ram_working, top: press_casing}, placeable: false}
press_cylinder: {tiles: {side: press_cylinder, top: hopper_top}, placeable: false}
press_cylinder_working: {tiles: {side: press_cylinder_working, top: hopper_top}, placeable: false}

arc_base: {tiles: {side: arc_base, top: steel_plating}, placeable: false}
arc_wall: {tiles: {side: arc_wall, top: reinforced_top}, placeable: false}
arc_transformer: {tiles: {side: arc_transformer, top: machine_casing}, placeable: false}
arc_window: {tiles: {side: arc_window, top: reinforced_top}, placeable: false}
arc_window_working: {tiles: {side: arc_window_working, top: reinforced_top}, placeable: false}
arc_coil: {tiles: {side: arc_coil, top: arc_coil_top}, placeable: false}
arc_coil_working: {tiles: {side: arc_coil_working, top: arc_coil_top_working}, placeable: false}
arc_tap:
  tiles: {front: arc_tap, side: arc_base, top: steel_plating}
  states: *facings
  placeable: false
arc_tap_working:
  tiles: {front: arc_tap_working, side: arc_base, top: steel_plating}
  states: *facings
  placeable: false

furnace_working: {tiles: {front: furnace_front_working, side: furnace}, states: *facings, placeable: false}
