# A tool digs its kind of block `speed` times as fast as a hand, and lasts for `uses` blocks.
wooden_pickaxe: {tool: pickaxe, tier: 1, speed: 2, uses: 60}
wooden_axe: {tool: axe, tier: 1, speed: 2, uses: 60, damage: 3}
wooden_shovel: {tool: shovel, tier: 1, speed: 2, uses: 60}

stone_pickaxe: {tool: pickaxe, tier: 2, speed: 4, uses: 130}
stone_axe: {tool: axe, tier: 2, speed: 4, uses: 130, damage: 4}
stone_shovel: {tool: shovel, tier: 2, speed: 4, uses: 130}

iron_pickaxe: {tool: pickaxe, tier: 3, speed: 6, uses: 250}
iron_axe: {tool: axe, tier: 3, speed: 6, uses: 250, damage: 5}
iron_shovel: {tool: shovel, tier: 3, speed: 6, uses: 250}

bronze_pickaxe: {tool: pickaxe, tier: 3, speed: 9, uses: 600}
bronze_axe: {tool: axe, tier: 3, speed: 9, uses: 600, damage: 5}
bronze_shovel: {tool: shovel, tier: 3, speed: 9, uses: 600}

steel_pickaxe: {tool: pickaxe, tier: 4, speed: 8, uses: 900}
steel_axe: {tool: axe, tier: 4, speed: 8, uses: 900, damage: 6}
steel_shovel: {tool: shovel, tier: 4, speed: 8, uses: 900}

titanium_pickaxe: {tool: pickaxe, tier: 5, speed: 12, uses: 2400}
titanium_axe: {tool: axe, tier: 5, speed: 12, uses: 2400, damage: 7}
titanium_shovel: {tool: shovel, tier: 5, speed: 12, uses: 2400}

# It wears by one use for each machine that it forms.
hammer: {tool: hammer, uses: 100}
