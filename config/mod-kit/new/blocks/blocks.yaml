# Its picture is tiles/MODNAME_block.png.
MODNAME_block:
  tags: [usable]
  light: 8
  dig: {ticks: 20}
