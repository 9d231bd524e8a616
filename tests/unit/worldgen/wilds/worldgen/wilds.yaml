veins:
  ruby_ore: {count: 3, size: 6, y: [2, 40]}
biomes:
  marsh:
    within: forest
    share: 0.4
    height: 1
    hills: 1.5
    mountains: 0
    top: peat
    soil: peat
    trees: {bush: 0.05}
  heath:
    within: plains
    temperature: [-0.5, -0.1]
    top: dry_grass
  reef: {within: warm_ocean, share: 0.5, size: 128, height: -5}
trees:
  toadstool: {structure: toadstool, biomes: {marsh: 0.06}}
  poplar: {shape: cone, trunk: "birch_log[axis=y]", leaves: leaves, height: [12, 14], biomes: {heath: 0.02}}
structures:
  ruin: {spacing: 48, chance: 0.7, sunk: 1, biomes: [plains, forest, desert]}
  camp: {structure: ruin, spacing: 40, chance: 0.5}
  vault: {structure: ruin, place: underground, spacing: 64, y: [10, 50]}
  wreck: {structure: ruin, place: sea_floor, spacing: 64, sunk: 1}
  islet: {structure: ruin, place: sky, spacing: 128, chance: 0.5}
