wooden_hoe: {takes: {"#planks": 2, stick: 2}, at: workbench}
stone_hoe: {takes: {"#stone": 2, stick: 2}, at: workbench}
iron_hoe: {takes: {iron_ingot: 2, stick: 2}, at: workbench}
bronze_hoe: {takes: {bronze_ingot: 2, stick: 2}, at: workbench}
steel_hoe: {takes: {steel_ingot: 2, stick: 2}, at: workbench}
titanium_hoe: {takes: {titanium_plate: 2, stick: 2}, at: workbench}

bucket: {takes: {iron_ingot: 3}, at: workbench}
palm_sapling: {takes: {sapling: 1, sand: 1}}
