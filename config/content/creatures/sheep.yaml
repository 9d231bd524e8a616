size: [0.9, 1.2]
health: 8
speed: [1.2, 3.2]
drops: {raw_mutton: [1, 2]}
feed: &feed [wheat]
variants:
  white: {weight: 80, fleece: {wool: [1, 3]}}
  grey: {weight: 8, fleece: {grey_wool: [1, 3]}}
  brown: {weight: 7, fleece: {brown_wool: [1, 3]}}
  black: {weight: 5, fleece: {black_wool: [1, 3]}}
appears: {in: herds, biomes: [plains, savanna, snowy_plains, snowy_peaks], herd: [3, 5], weight: 12}
behaviours:
  - flee
  - follow: {items: *feed}
  - graze: {blocks: [grass, dry_grass, snowy_grass]}
  - wander
