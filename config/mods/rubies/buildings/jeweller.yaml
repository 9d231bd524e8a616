# One to a village at most. The road is to the south, and a smith lives here.
weight: 15
quota: [1, 1]
like: smithy
entrance: 3
key:
  C: cobblestone
  P: planks
  B: bricks
  L: log[axis=y]
  G: glass
  R: ruby_block
  T: table
  W: workbench
  O: lantern
  c: chest[facing=south,loot=jeweller]
  h: bed[facing=north,part=head]
  f: bed[facing=north,part=foot]
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  ">": shingle_stairs[facing=east,half=bottom]
  "<": shingle_stairs[facing=west,half=bottom]
layers:
  - |
    CCCCCCC
    CPPPPPC
    CPPPPPC
    CPPPPPC
    CPPPPPC
    CCCPCCC
  - |
    LBBBBBL
    Bh.OWcB
    Bf....B
    B.....B
    BT...TB
    LBBdBBL
  - |
    LBGBGBL
    B.....B
    G.....G
    G.....G
    B.....B
    LGBDBGL
  - |
    LBBBBBL
    B.....B
    B.....B
    B.....B
    B.....B
    LBBBBBL
  - |
    >BBBBB<
    >.....<
    >.....<
    >.....<
    >.....<
    >BBRBB<
  - |
    .>BBB<.
    .>...<.
    .>...<.
    .>...<.
    .>...<.
    .>BBB<.
  - |
    ..>P<..
    ..>P<..
    ..>P<..
    ..>P<..
    ..>P<..
    ..>P<..
