# The recipe `planks` takes any log; these keep the colour of the wood. A furnace fires clay to bricks.
birch_planks: {takes: {birch_log: 1}, count: 4}
spruce_planks: {takes: {spruce_log: 1}, count: 4}
clay: {takes: {dirt: 1, sand: 1}, count: 2}
dark_bricks: {takes: {stone_bricks: 4, black_dye: 1}, count: 4, at: workbench}

birch_stairs: {takes: {birch_planks: 3}, count: 4, at: workbench}
spruce_stairs: {takes: {spruce_planks: 3}, count: 4, at: workbench}
stone_stairs: {takes: {stone: 3}, count: 4, at: workbench}
stone_brick_stairs: {takes: {stone_bricks: 3}, count: 4, at: workbench}
brick_stairs: {takes: {bricks: 3}, count: 4, at: workbench}
dark_brick_stairs: {takes: {dark_bricks: 3}, count: 4, at: workbench}
plaster_stairs: {takes: {plaster: 3}, count: 4, at: workbench}

birch_slab: {takes: {birch_planks: 1}, count: 2, at: workbench}
spruce_slab: {takes: {spruce_planks: 1}, count: 2, at: workbench}
stone_slab: {takes: {stone: 1}, count: 2, at: workbench}
stone_brick_slab: {takes: {stone_bricks: 1}, count: 2, at: workbench}
brick_slab: {takes: {bricks: 1}, count: 2, at: workbench}
dark_brick_slab: {takes: {dark_bricks: 1}, count: 2, at: workbench}
plaster_slab: {takes: {plaster: 1}, count: 2, at: workbench}

cobblestone_wall: {takes: {cobblestone: 1}, at: workbench}
stone_brick_wall: {takes: {stone_bricks: 1}, at: workbench}
sandstone_wall: {takes: {smooth_sandstone: 1}, at: workbench}
brick_wall: {takes: {bricks: 1}, at: workbench}
dark_brick_wall: {takes: {dark_bricks: 1}, at: workbench}

birch_fence: {takes: {birch_planks: 4, stick: 2}, count: 3, at: workbench}
spruce_fence: {takes: {spruce_planks: 4, stick: 2}, count: 3, at: workbench}
gate: {takes: {planks: 2, stick: 4}, at: workbench}
acacia_gate: {takes: {acacia_planks: 2, stick: 4}, at: workbench}
birch_gate: {takes: {birch_planks: 2, stick: 4}, at: workbench}
spruce_gate: {takes: {spruce_planks: 2, stick: 4}, at: workbench}
trapdoor: {takes: {planks: 3}, count: 2, at: workbench}
acacia_trapdoor: {takes: {acacia_planks: 3}, count: 2, at: workbench}
birch_trapdoor: {takes: {birch_planks: 3}, count: 2, at: workbench}
spruce_trapdoor: {takes: {spruce_planks: 3}, count: 2, at: workbench}

glass_pane: {takes: {glass: 3}, count: 8, at: workbench}
iron_bars: {takes: {iron_ingot: 3}, count: 8, at: workbench}
small_lantern: {takes: {torch: 4, iron_ingot: 1}, count: 4, at: workbench}
rope: {takes: {reeds: 3}, count: 2}
vines: {takes: {rope: 4, green_dye: 1}, count: 4}
