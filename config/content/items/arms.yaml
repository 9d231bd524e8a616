# A weapon takes `damage` from a health of 20, and lasts for `uses` blows or shots.
wooden_sword: {tags: [swords], damage: 4, uses: 60}
stone_sword: {tags: [swords], damage: 5, uses: 130}
iron_sword: {tags: [swords], damage: 6, uses: 250}
bronze_sword: {tags: [swords], damage: 7, uses: 600}
steel_sword: {tags: [swords], damage: 8, uses: 900}
titanium_sword: {tags: [swords], damage: 9, uses: 2400}

bow: {tags: [bows], damage: 6, uses: 380}
arrow: {tags: [arrows]}

# Each point of `armour` stops 4% of a blow. A suit has 7, 13, 15, 17 or 20.
leather_helmet: {tags: [helmets], armour: 1, uses: 70}
leather_chestplate: {tags: [chestplates], armour: 3, uses: 100}
leather_leggings: {tags: [leggings], armour: 2, uses: 90}
leather_boots: {tags: [boots], armour: 1, uses: 80}

iron_helmet: {tags: [helmets], armour: 2, uses: 160}
iron_chestplate: {tags: [chestplates], armour: 5, uses: 240}
iron_leggings: {tags: [leggings], armour: 4, uses: 220}
iron_boots: {tags: [boots], armour: 2, uses: 200}

bronze_helmet: {tags: [helmets], armour: 2, uses: 260}
bronze_chestplate: {tags: [chestplates], armour: 6, uses: 380}
bronze_leggings: {tags: [leggings], armour: 5, uses: 360}
bronze_boots: {tags: [boots], armour: 2, uses: 310}

steel_helmet: {tags: [helmets], armour: 3, uses: 350}
steel_chestplate: {tags: [chestplates], armour: 6, uses: 510}
steel_leggings: {tags: [leggings], armour: 5, uses: 480}
steel_boots: {tags: [boots], armour: 3, uses: 420}

titanium_helmet: {tags: [helmets], armour: 3, uses: 660}
titanium_chestplate: {tags: [chestplates], armour: 8, uses: 960}
titanium_leggings: {tags: [leggings], armour: 6, uses: 900}
titanium_boots: {tags: [boots], armour: 3, uses: 780}
