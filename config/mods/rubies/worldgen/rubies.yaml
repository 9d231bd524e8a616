# The veins appear in an existing world too, where its land is untouched. The shrines need a new one.
veins:
  ruby_ore: {count: 2, size: 5, y: [4, 24]}
structures:
  ruby_shrine: {spacing: 320, chance: 0.5, biomes: [desert, savanna, snowy_plains], sunk: 1}
