# Without `gives`, a recipe gives `count` (or 1) of the item that it is named after.
planks: {takes: {"#logs": 1}, count: 4}
acacia_planks: {takes: {acacia_log: 1}, count: 4}
stick: {takes: {"#planks": 2}, count: 4}
workbench: {takes: {"#planks": 4}}
torch: {takes: {stick: 1, coal: 1}, count: 4}
torch_from_charcoal: {takes: {stick: 1, charcoal: 1}, gives: {torch: 4}}
wall_torch: {takes: {torch: 1}}
sandstone: {takes: {sand: 4}}
hay: {takes: {wheat: 9}}

chest: {takes: {"#planks": 8}, at: workbench}
furnace: {takes: {"#stone": 8}, at: workbench}
door: {takes: {"#planks": 2}, at: workbench}
ladder: {takes: {stick: 7}, count: 3, at: workbench}
table: {takes: {"#planks": 2, stick: 1}, at: workbench}
bookshelf: {takes: {"#planks": 6, reeds: 3}, at: workbench}
bed: {takes: {"#planks": 3, hay: 1}, at: workbench}
fence: {takes: {planks: 4, stick: 2}, count: 3, at: workbench}
acacia_fence: {takes: {acacia_planks: 4, stick: 2}, count: 3, at: workbench}
stone_bricks: {takes: {stone: 4}, count: 4, at: workbench}
smooth_sandstone: {takes: {sandstone: 4}, count: 4, at: workbench}
plaster: {takes: {sand: 3, slag: 1}, count: 8, at: workbench}
lantern: {takes: {torch: 1, glass: 1, copper_plate: 1}, count: 2, at: workbench}
anvil: {takes: {iron_ingot: 8}, at: workbench}
bell: {takes: {bronze_ingot: 4}, at: workbench}

planks_stairs: {takes: {planks: 3}, count: 4, at: workbench}
acacia_stairs: {takes: {acacia_planks: 3}, count: 4, at: workbench}
shingle_stairs: {takes: {"#planks": 3, stick: 1}, count: 4, at: workbench}
cobblestone_stairs: {takes: {cobblestone: 3}, count: 4, at: workbench}
sandstone_stairs: {takes: {smooth_sandstone: 3}, count: 4, at: workbench}
planks_slab: {takes: {planks: 1}, count: 2, at: workbench}
acacia_slab: {takes: {acacia_planks: 1}, count: 2, at: workbench}
shingle_slab: {takes: {"#planks": 2, stick: 1}, count: 4, at: workbench}
cobblestone_slab: {takes: {cobblestone: 1}, count: 2, at: workbench}
sandstone_slab: {takes: {smooth_sandstone: 1}, count: 2, at: workbench}
