model: pig
size: [0.9, 0.9]
health: 10
speed: [1, 3]
appears: {in: herds, biomes: [marsh], weight: 1000}
behaviours: [wander]
