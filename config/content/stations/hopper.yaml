# It also takes from whatever is above it.
slots: 5
moves: hopper
sides: [down]
