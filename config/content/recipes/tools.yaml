# Tools. Wooden ones too need a workbench within reach.
wooden_pickaxe: {takes: {"#planks": 3, stick: 2}, at: workbench}
wooden_axe: {takes: {"#planks": 3, stick: 2}, at: workbench}
wooden_shovel: {takes: {"#planks": 1, stick: 2}, at: workbench}

stone_pickaxe: {takes: {"#stone": 3, stick: 2}, at: workbench}
stone_axe: {takes: {"#stone": 3, stick: 2}, at: workbench}
stone_shovel: {takes: {"#stone": 1, stick: 2}, at: workbench}

iron_pickaxe: {takes: {iron_ingot: 3, stick: 2}, at: workbench}
iron_axe: {takes: {iron_ingot: 3, stick: 2}, at: workbench}
iron_shovel: {takes: {iron_ingot: 1, stick: 2}, at: workbench}

bronze_pickaxe: {takes: {bronze_ingot: 3, stick: 2}, at: workbench}
bronze_axe: {takes: {bronze_ingot: 3, stick: 2}, at: workbench}
bronze_shovel: {takes: {bronze_ingot: 1, stick: 2}, at: workbench}

steel_pickaxe: {takes: {steel_ingot: 3, stick: 2}, at: workbench}
steel_axe: {takes: {steel_ingot: 3, stick: 2}, at: workbench}
steel_shovel: {takes: {steel_ingot: 1, stick: 2}, at: workbench}

titanium_pickaxe: {takes: {titanium_plate: 3, stick: 2}, at: workbench}
titanium_axe: {takes: {titanium_plate: 3, stick: 2}, at: workbench}
titanium_shovel: {takes: {titanium_plate: 1, stick: 2}, at: workbench}

hammer: {takes: {iron_ingot: 2, stick: 2}, at: workbench}
