size: [0.4, 0.7]
health: 4
speed: [1, 3]
drops: {raw_chicken: 1, feather: [1, 2]}
feed: &feed [wheat_seeds]
appears: {in: herds, biomes: [forest, plains, savanna, desert], herd: [3, 5], weight: 8}
behaviours:
  - flee
  - follow: {items: *feed}
  - graze: {blocks: [grass, dry_grass, snowy_grass]}
  - wander
