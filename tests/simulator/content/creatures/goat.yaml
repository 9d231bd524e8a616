# It always yields the same, and does not graze, so it is worth just its meat and its fleece.
model: sheep
size: [0.6, 0.9]
health: 6
speed: [3, 5]
drops: {goat_meat: 2}
feed: [goat_feed]
variants:
  white: {fleece: {goat_hair: 1}}
  black: {fleece: {goat_hair: 3}}
behaviours:
  - follow
  - wander: {range: 3}
