# What machines are built from, in the order in which a player gets there.
coke_brick: {takes: {"#stone": 8, dirt: 1, coal: 1}, count: 9, at: workbench}
kiln_brick: {takes: {"#stone": 4, sand: 2}, count: 4, at: workbench}
blast_brick: {takes: {"#stone": 8, coke: 1, iron_ingot: 1}, count: 9, at: workbench}
reinforced_brick: {takes: {blast_brick: 3, steel_ingot: 1}, count: 3, at: workbench}

hopper: {takes: {iron_ingot: 3, "#planks": 2}, at: workbench}
conveyor: {takes: {iron_ingot: 1, "#planks": 2, creosote: 1}, count: 4, at: workbench}
light_conveyor: {takes: {aluminium_plate: 1, creosote: 1}, gives: {conveyor: 16}, at: workbench}

steel_frame: {takes: {steel_ingot: 1, stick: 4}, count: 4, at: workbench}
light_machinery: {takes: {iron_ingot: 2, copper_ingot: 1}, count: 2, at: workbench}
heavy_machinery: {takes: {steel_ingot: 2, red_gold_ingot: 1, creosote: 1}, count: 2, at: workbench}
control_panel: {takes: {iron_ingot: 2, red_gold_ingot: 1, glass: 1}, at: workbench}
steel_plating: {takes: {steel_plate: 1, iron_plate: 1}, count: 4, at: workbench}
crucible: {takes: {steel_plate: 4, blast_brick: 4}, at: workbench}
