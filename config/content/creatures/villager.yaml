size: [0.6, 1.8]
health: 20
speed: [2, 3.4]
variants:
  farmer: {buildings: [large_farm, small_farm, hut]}
  librarian: {buildings: [library]}
  priest: {buildings: [church]}
  smith: {buildings: [smithy]}
  butcher: {buildings: [butcher]}
  engineer: {buildings: [large_house, cottage]}
appears: {in: villages}
behaviours:
  - flee
  - trade
  - schedule
