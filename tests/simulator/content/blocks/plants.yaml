# Quick to grow, and worth as much as before: a sprout is two stalks.
bean:
  tiles: wheat
  shape: cross
  tags: [standing]
  dig: {ticks: 0}
  states: {age: [0, 1, 2]}
  when:
    age=0: {grows: {into: "bean[age=1]", ticks: 20}}
    age=1: {grows: {into: "bean[age=2]", ticks: 20}}
sprout:
  tiles: sapling
  shape: cross
  tags: [standing]
  dig: {ticks: 0}
  grows: {ticks: 20, trees: [{shape: pole, trunk: stalk, leaves: air, height: [2, 2]}]}
stalk: {tiles: log, dig: {ticks: 2}}
