# Marks where a player died. It stops nobody, so it blocks no doorway.
gravestone:
  tags: [player_grave, fixed]
  material: stone
  tiles: {side: gravestone, top: gravestone_top, bottom: gravestone_top}
  boxes: [[1, 0, 4, 15, 2, 12], [3, 2, 6, 13, 12, 10], [5, 12, 6, 11, 14, 10]]
  collides: false
  placeable: false
  light: 6
  dig: {ticks: 10, drops: false}
