version: 1.0.0
description: Money, and shopkeepers who buy and sell for it
settings:
  starting_money: {default: 20, range: [0, 1000000], help: What a newcomer has}
