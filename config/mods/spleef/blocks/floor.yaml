spleef_floor:
  name: Brittle snow
  tiles: snow
  material: snow
  dig: {ticks: 2}
  drops: []
