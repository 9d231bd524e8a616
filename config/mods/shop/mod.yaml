version: 1.0.0
description: Money, and shopkeepers who buy and sell for it
settings:
  starting_money: {default: 0, range: [0, 1000000], help: "What a newcomer has. Each spare name can buy goods with it, and hand them on"}
