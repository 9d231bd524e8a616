# Eating one restores `food` points of the 20 that a player has. Carrots and potatoes are in farming.yaml.
bread: {food: 5}
baked_potato: {food: 5}
rotten_flesh: {food: 1}

raw_mutton: {food: 2, tags: [raw_meat]}
raw_beef: {food: 3, tags: [raw_meat]}
raw_pork: {food: 3, tags: [raw_meat]}
raw_chicken: {food: 2, tags: [raw_meat]}
cooked_mutton: {food: 6}
cooked_beef: {food: 8}
cooked_pork: {food: 8}
cooked_chicken: {food: 6}
