wooden_sword: {takes: {"#planks": 2, stick: 1}, at: workbench}
stone_sword: {takes: {"#stone": 2, stick: 1}, at: workbench}
iron_sword: {takes: {iron_ingot: 2, stick: 1}, at: workbench}
bronze_sword: {takes: {bronze_ingot: 2, stick: 1}, at: workbench}
steel_sword: {takes: {steel_ingot: 2, stick: 1}, at: workbench}
titanium_sword: {takes: {titanium_plate: 2, stick: 1}, at: workbench}

bow: {takes: {stick: 3, string: 3}, at: workbench}
arrow: {takes: {"#stone": 1, stick: 1, feather: 1}, count: 4, at: workbench}
arrow_from_bone: {takes: {bone: 1, stick: 1, feather: 1}, gives: {arrow: 6}, at: workbench}

leather_helmet: {takes: {leather: 5}, at: workbench}
leather_chestplate: {takes: {leather: 8}, at: workbench}
leather_leggings: {takes: {leather: 7}, at: workbench}
leather_boots: {takes: {leather: 4}, at: workbench}

iron_helmet: {takes: {iron_ingot: 5}, at: workbench}
iron_chestplate: {takes: {iron_ingot: 8}, at: workbench}
iron_leggings: {takes: {iron_ingot: 7}, at: workbench}
iron_boots: {takes: {iron_ingot: 4}, at: workbench}

bronze_helmet: {takes: {bronze_ingot: 5}, at: workbench}
bronze_chestplate: {takes: {bronze_ingot: 8}, at: workbench}
bronze_leggings: {takes: {bronze_ingot: 7}, at: workbench}
bronze_boots: {takes: {bronze_ingot: 4}, at: workbench}

steel_helmet: {takes: {steel_ingot: 5}, at: workbench}
steel_chestplate: {takes: {steel_ingot: 8}, at: workbench}
steel_leggings: {takes: {steel_ingot: 7}, at: workbench}
steel_boots: {takes: {steel_ingot: 4}, at: workbench}

titanium_helmet: {takes: {titanium_plate: 5}, at: workbench}
titanium_chestplate: {takes: {titanium_plate: 8}, at: workbench}
titanium_leggings: {takes: {titanium_plate: 7}, at: workbench}
titanium_boots: {takes: {titanium_plate: 4}, at: workbench}
