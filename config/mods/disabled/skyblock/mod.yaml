version: 1.0.0
description: A void, and a small island for each player. It needs a new world
settings:
  kit: {default: [lava_bucket, water_bucket, sapling, wheat_seeds, bread, bread], help: What is in each island's chest}
  restarts: {default: 2, range: [0, 100], help: "How often a player may start over, with a new island and its kit"}
