-- What is in the shop. A player pays `buy` for a lot of `count`, and gets `sell` for one.
return {
  {item = "bread", count = 4, buy = 6, sell = 2},
  {item = "torch", count = 8, buy = 4},
  {item = "sapling", count = 1, buy = 3},
  {item = "iron_pickaxe", count = 1, buy = 60},
  {item = "coal", count = 8, buy = 16, sell = 6},
  {item = "iron_ingot", count = 1, buy = 15, sell = 5},
  {item = "wheat", count = 16, sell = 4},
  {item = "wool", count = 4, sell = 3},
}
