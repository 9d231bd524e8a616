# What machines are built from, and how they look once formed.
coke_brick:
coke_oven_wall: {placeable: false}
coke_oven_hatch:
  tiles: {front: coke_oven_hatch, side: coke_oven_wall}
  states: {facing: [north, east, south, west]}
  placeable: false
