wooden_hoe: {takes: {"#planks": 2, stick: 2}, at: workbench}
stone_hoe: {takes: {"#stone": 2, stick: 2}, at: workbench}
iron_hoe: {takes: {iron_ingot: 2, stick: 2}, at: workbench}
bronze_hoe: {takes: {bronze_ingot: 2, stick: 2}, at: workbench}
steel_hoe: {takes: {steel_ingot: 2, stick: 2}, at: workbench}
titanium_hoe: {takes: {titanium_plate: 2, stick: 2}, at: workbench}

bucket: {takes: {iron_ingot: 3}, at: workbench}
palm_sapling: {takes: {sapling: 1, sand: 1}}

bread: {takes: {wheat: 3}}
shears: {takes: {iron_ingot: 2}, at: workbench}
lead: {takes: {string: 3, leather: 1}, count: 2}
lead_from_rope: {takes: {rope: 4}, gives: {lead: 1}}
name_tag: {takes: {leather: 1, string: 1, black_dye: 1}, at: workbench}
