# A line more for a chest of the stock game.
loot:
  smithy:
    rough_ruby: {chance: 30}
