# What players sow and plant. A crop without an age is ripe.
farmland:
  tiles: {top: farmland, side: dirt}
  tags: [soil]
  dig: {ticks: 15, tool: shovel}
  watered_as: farmland[wet=true]
  states: {wet: [none, true]}
  when: {wet=true: {tiles: {top: wet_farmland, side: dirt}}}

wheat:
  shape: cross
  boxes: [[0, 0, 0, 16, 14, 16]]
  tags: [plants, standing]
  stands_on: [farmland]
  dig: {ticks: 0}
  also_drops: {wheat_seeds: {count: [1, 2]}}
  states: {age: [none, 0, 1, 2, 3]}
  when:
    age=0:
      tiles: wheat_0
      boxes: [[0, 0, 0, 16, 5, 16]]
      grows: {into: "wheat[age=1]", ticks: 2000}
      dig: {ticks: 0, drops: false}
      also_drops: {wheat_seeds: {}}
    age=1:
      tiles: wheat_1
      boxes: [[0, 0, 0, 16, 8, 16]]
      grows: {into: "wheat[age=2]", ticks: 2000}
      dig: {ticks: 0, drops: false}
      also_drops: {wheat_seeds: {}}
    age=2:
      tiles: wheat_2
      boxes: [[0, 0, 0, 16, 11, 16]]
      grows: {into: "wheat[age=3]", ticks: 2000}
      dig: {ticks: 0, drops: false}
      also_drops: {wheat_seeds: {}}
    age=3:
      tiles: wheat_3
      boxes: [[0, 0, 0, 16, 14, 16]]
      grows: {into: wheat, ticks: 2000}
      dig: {ticks: 0, drops: false}
      also_drops: {wheat_seeds: {}}
carrots:
  shape: cross
  boxes: [[0, 0, 0, 16, 14, 16]]
  tags: [plants, standing]
  stands_on: [farmland]
  dig: {ticks: 0}
  also_drops: {carrots: {count: [1, 3]}}
  states: {age: [none, 0, 1, 2, 3]}
  when:
    age=0:
      tiles: carrots_0
      boxes: [[0, 0, 0, 16, 5, 16]]
      grows: {into: "carrots[age=1]", ticks: 2000}
      also_drops: {}
    age=1:
      tiles: carrots_1
      boxes: [[0, 0, 0, 16, 8, 16]]
      grows: {into: "carrots[age=2]", ticks: 2000}
      also_drops: {}
    age=2:
      tiles: carrots_2
      boxes: [[0, 0, 0, 16, 11, 16]]
      grows: {into: "carrots[age=3]", ticks: 2000}
      also_drops: {}
    age=3:
      tiles: carrots_3
      boxes: [[0, 0, 0, 16, 14, 16]]
      grows: {into: carrots, ticks: 2000}
      also_drops: {}
potatoes:
  shape: cross
  boxes: [[0, 0, 0, 16, 14, 16]]
  tags: [plants, standing]
  stands_on: [farmland]
  dig: {ticks: 0}
  also_drops: {potatoes: {count: [1, 3]}}
  states: {age: [none, 0, 1, 2, 3]}
  when:
    age=0:
      tiles: potatoes_0
      boxes: [[0, 0, 0, 16, 5, 16]]
      grows: {into: "potatoes[age=1]", ticks: 2000}
      also_drops: {}
    age=1:
      tiles: potatoes_1
      boxes: [[0, 0, 0, 16, 8, 16]]
      grows: {into: "potatoes[age=2]", ticks: 2000}
      also_drops: {}
    age=2:
      tiles: potatoes_2
      boxes: [[0, 0, 0, 16, 11, 16]]
      grows: {into: "potatoes[age=3]", ticks: 2000}
      also_drops: {}
    age=3:
      tiles: potatoes_3
      boxes: [[0, 0, 0, 16, 14, 16]]
      grows: {into: potatoes, ticks: 2000}
      also_drops: {}

sapling:
  shape: cross
  boxes: [[2, 0, 2, 14, 14, 14]]
  tags: [plants, standing, saplings]
  stands_on: ["#soil"]
  dig: {ticks: 0}
  grows:
    ticks: 9000
    trees:
      - &oak {shape: round, trunk: "log[axis=y]", leaves: leaves, height: [4, 6]}
      - *oak
      - *oak
      - {shape: spreading, trunk: "log[axis=y]", leaves: leaves, height: [7, 10]}
birch_sapling:
  shape: cross
  boxes: [[2, 0, 2, 14, 14, 14]]
  tags: [plants, standing, saplings]
  stands_on: ["#soil"]
  dig: {ticks: 0}
  grows:
    ticks: 9000
    trees:
      - {shape: round, trunk: "birch_log[axis=y]", leaves: birch_leaves, height: [6, 8]}
spruce_sapling:
  shape: cross
  boxes: [[2, 0, 2, 14, 14, 14]]
  tags: [plants, standing, saplings]
  stands_on: ["#soil", snow]
  dig: {ticks: 0}
  grows:
    ticks: 9000
    trees:
      - &spruce {shape: cone, trunk: "spruce_log[axis=y]", leaves: spruce_leaves, height: [6, 9]}
      - *spruce
      - {shape: cone, trunk: "spruce_log[axis=y]", leaves: spruce_leaves, height: [11, 14]}
acacia_sapling:
  shape: cross
  boxes: [[2, 0, 2, 14, 14, 14]]
  tags: [plants, standing, saplings]
  stands_on: ["#soil"]
  dig: {ticks: 0}
  grows:
    ticks: 9000
    trees:
      - {shape: umbrella, trunk: "acacia_log[axis=y]", leaves: acacia_leaves, height: [5, 7]}
palm_sapling:
  shape: cross
  boxes: [[2, 0, 2, 14, 14, 14]]
  tags: [plants, standing, saplings]
  stands_on: ["#soil", sand]
  dig: {ticks: 0}
  grows:
    ticks: 9000
    trees:
      - {shape: palm, trunk: "acacia_log[axis=y]", leaves: leaves, height: [5, 8]}
