# A shop with a counter and a smoking oven, and a pen behind it.
entrance: 2
key:
  C: cobblestone
  M: plaster
  "(": planks_stairs[facing=west,half=bottom]
  S: stone_bricks
  P: planks
  L: log[axis=y]
  "=": log[axis=x]
  G: glass
  "^": shingle_stairs[facing=north,half=bottom]
  v: shingle_stairs[facing=south,half=bottom]
  T: table
  W: workbench
  "Y": hay
  O: lantern
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  c: chest[facing=south,loot=house]
  F: furnace[facing=south]
  i: torch
  s: wall_torch[facing=south]
  w: wall_torch[facing=west]
  "-": fence[facing=east,join=straight]
  "|": fence[facing=north,join=straight]
  r: fence[facing=east,join=corner]
  "7": fence[facing=south,join=corner]
  g: grass
  x: gravel
  "~": water
layers:
  - |
    CCCCCCCCC
    CgggggggC
    Cg~~ggggC
    CgggggggC
    CgggxgggC
    CCCCPCCCC
    CPPPPSSSC
    CPPPPSSSC
    CPPPPSSSC
    CPPPPSSSC
    CCPCCCCCC
  - |
    r-------7
    |.....YY|
    |......Y|
    |.......|
    |.......|
    LCCCdCCCL
    C(T...cFC
    C.......C
    C....S..C
    C....S.WC
    LCdCLCCCL
  - |
    i.......i
    .......Y.
    .........
    .........
    .........
    LMGMDMCCL
    M......CM
    G.......G
    G.......G
    M....i..M
    LMDMLGGGL
  - |
    .........
    .........
    .........
    .........
    .........
    L=======L
    M.s....CM
    M.......M
    M......wM
    M.......M
    L=O=====L
  - |
    .........
    .........
    .........
    .........
    .........
    vvvvvvvvv
    M......CM
    M.......M
    M.......M
    M.......M
    ^^^^^^^^^
  - |
    .........
    .........
    .........
    .........
    .........
    .........
    vvvvvvvCv
    M.......M
    M.......M
    ^^^^^^^^^
    .........
  - |
    .........
    .........
    .........
    .........
    .........
    .........
    .......C.
    vvvvvvvvv
    ^^^^^^^^^
    .........
    .........
