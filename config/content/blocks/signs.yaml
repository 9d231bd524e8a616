# Text goes on the side of the largest box that the block faces.
sign:
  tags: [signs, standing]
  tiles: {side: sign, top: wall_sign, bottom: wall_sign}
  dig: {ticks: 20, tool: axe}
  states: &facings {facing: [north, east, south, west]}
  boxes: [[0, 7, 7, 16, 16, 9], [7, 0, 7, 9, 7, 9]]
  collides: false
wall_sign:
  tags: [signs, hanging]
  dig: {ticks: 20, tool: axe}
  states: *facings
  boxes: [[0, 4, 14, 16, 13, 16]]
  collides: false
