size: [0.9, 0.9]
health: 10
speed: [1.2, 3.2]
drops: {raw_pork: [1, 3]}
feed: &feed [carrots, potatoes]
appears: {in: herds, biomes: [forest, plains], herd: [2, 4]}
behaviours:
  - flee
  - follow: {items: *feed}
  - graze: {blocks: [grass, dry_grass, snowy_grass]}
  - wander
