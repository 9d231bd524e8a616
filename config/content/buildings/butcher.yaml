# A shop with a counter and a smoking oven, and a pen behind it.
entrance: 2
key:
  C: cobblestone
  S: stone_bricks
  P: planks
  L: log[axis=y]
  "=": log[axis=x]
  G: glass
  "^": planks_stairs[facing=north,half=bottom]
  v: planks_stairs[facing=south,half=bottom]
  "<": planks_stairs[facing=west,half=bottom]
  T: table
  W: workbench
  "Y": hay
  O: lantern
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  c: chest[facing=south]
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
    C<T...cFC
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
    LPGPDPCCL
    P......CP
    G.......G
    G.......G
    P....i..P
    LPDPLGGGL
  - |
    .........
    .........
    .........
    .........
    .........
    L=======L
    P.s....CP
    P.......P
    P......wP
    P.......P
    L=O=====L
  - |
    .........
    .........
    .........
    .........
    .........
    vvvvvvvvv
    P......CP
    P.......P
    P.......P
    P.......P
    ^^^^^^^^^
  - |
    .........
    .........
    .........
    .........
    .........
    .........
    vvvvvvvCv
    P.......P
    P.......P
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
