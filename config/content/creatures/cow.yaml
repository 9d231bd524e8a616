size: [0.9, 1.4]
health: 10
speed: [1.1, 3]
drops: {raw_beef: [1, 3], leather: [1, 2]}
feed: &feed [wheat]
appears: {in: herds, biomes: [plains, savanna, forest], herd: [2, 4]}
behaviours:
  - flee
  - follow: {items: *feed}
  - graze: {blocks: [grass, dry_grass, snowy_grass]}
  - wander
