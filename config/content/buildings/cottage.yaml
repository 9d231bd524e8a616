# One room under a gable.
entrance: 2
key: &key
  C: cobblestone
  M: plaster
  P: planks
  L: log[axis=y]
  "=": log[axis=x]
  I: log[axis=z]
  G: glass
  ">": shingle_stairs[facing=east,half=bottom]
  "<": shingle_stairs[facing=west,half=bottom]
  "_": shingle_slab[half=bottom]
  W: workbench
  O: lantern
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  h: bed[facing=north,part=head]
  f: bed[facing=north,part=foot]
  c: chest[facing=south,loot=house]
  H: ladder[facing=south]
  i: torch
  s: wall_torch[facing=south]
  "-": fence[facing=east,join=straight]
  "|": fence[facing=north,join=straight]
  r: fence[facing=east,join=corner]
  "7": fence[facing=south,join=corner]
  j: fence[facing=west,join=corner]
  l: fence[facing=north,join=corner]
layers:
  - |
    CCCCC
    CPPPC
    CPPPC
    CPPPC
    CCPCC
  - |
    LCCCL
    Ch.cC
    Cf..C
    C..WC
    LCdCL
  - |
    LMGML
    M...M
    G...G
    M...M
    LMDML
  - |
    >MMM<
    >.s.<
    >...<
    >...<
    >===<
  - |
    .>M<.
    .>.<.
    .>.<.
    .>.<.
    .>O<.
  - |
    .._..
    .._..
    .._..
    .._..
    .._..
# A ladder leads to a terrace on the roof.
variant:
  key: *key
  layers:
    - |
      CCCCC
      CPPPC
      CPPPC
      CPPPC
      CCPCC
    - |
      LCCCL
      ChcHC
      Cf..C
      C..WC
      LCdCL
    - |
      LGMML
      M..HM
      G...G
      M...M
      LMDML
    - |
      LMMML
      Ms.HM
      M...M
      M...M
      LMOML
    - |
      L===L
      IPPHI
      IPPPI
      IPPPI
      L===L
    - |
      r---7
      |...|
      |...|
      |i..|
      l---j
