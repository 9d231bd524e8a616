key: {S: stone_bricks, W: "stone_brick_wall[facing=north,join=post]", o: "stone_brick_slab[half=bottom]", R: ruby_ore}
layers:
  - "SSSSS\nSSSSS\nSSSSS\nSSSSS\nSSSSS"
  - "W...W\n.....\n..S..\n.....\nW...W"
  - "W...W\n.....\n..R..\n.....\nW...W"
  - "W...W\n.....\n.....\n.....\nW...W"
  - "SoooS\no...o\no...o\no...o\nSoooS"
