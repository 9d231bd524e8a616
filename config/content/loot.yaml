# What village chests hold. Each line is rolled once: `chance` in 100, and a count from a range.
# A new world keeps its own copy of this file.
house:
  stick: {chance: 60, count: [2, 8]}
  torch: {chance: 60, count: [2, 8]}
  wheat: {chance: 50, count: [1, 7]}
  planks: {chance: 100, count: [2, 12]}
  coal: {chance: 40, count: [1, 4]}
  stone_axe: {chance: 15}
  stone_shovel: {chance: 15}
smithy:
  coal: {chance: 100, count: [3, 10]}
  iron_ingot: {chance: 70, count: [1, 5]}
  copper_ingot: {chance: 40, count: [1, 4]}
  gold_ingot: {chance: 20, count: [1, 2]}
  coke_brick: {chance: 40, count: [3, 9]}
  iron_pickaxe: {chance: 25}
  hammer: {chance: 20}
