version: 1.0.0
description: Dig the floor from under the others, and be the last one standing
optional_needs: [shop]
settings:
  centre: {default: [2000, 230, 2000], help: "The middle of the floor, as x, y, z. What is there is replaced"}
  radius: {default: 8, range: [3, 40], help: From the middle to the wall}
  countdown: {default: 10, range: [1, 120], help: Seconds from the second player's coming to the start}
  round: {default: 180, range: [10, 3600], help: Seconds after which a round is a draw}
  prize: {default: 10, range: [0, 1000000], help: "Money for the winner, if the mod shop is there"}
  prize_minutes: {default: 10, range: [0, 10080], help: The least time from one prize to the next}
