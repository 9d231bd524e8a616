# A hall with a hearth, a wing with two beds, and a garden in the corner.
entrance: 4
key:
  C: cobblestone
  M: plaster
  "(": planks_stairs[facing=west,half=bottom]
  ")": planks_stairs[facing=east,half=bottom]
  S: stone_bricks
  P: planks
  L: log[axis=y]
  "=": log[axis=x]
  G: glass
  "^": shingle_stairs[facing=north,half=bottom]
  v: shingle_stairs[facing=south,half=bottom]
  ">": shingle_stairs[facing=east,half=bottom]
  "<": shingle_stairs[facing=west,half=bottom]
  T: table
  W: workbench
  B: bookshelf
  O: lantern
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  h: bed[facing=north,part=head]
  f: bed[facing=north,part=foot]
  c: chest[facing=south,loot=house]
  k: chest[facing=west,loot=house]
  F: furnace[facing=south]
  i: torch
  s: wall_torch[facing=south]
  w: wall_torch[facing=west]
  "-": fence[facing=east,join=straight]
  "|": fence[facing=north,join=straight]
  "7": fence[facing=south,join=corner]
  g: grass
  x: gravel
  "*": red_flower
  "+": yellow_flower
  "%": leaves
layers:
  - |
    CCCCCCCCC
    CPPPPCggC
    CPPPPCggC
    CPPPPCggC
    CPPPPCggC
    CPPPPCxgC
    CCPPCCPCC
    CPPPPPPSC
    CPPPPPPPC
    CPPPPPPPC
    CPPPPPPPC
    CCCCPCCCC
  - |
    LCCCCL--7
    ChcchC*%|
    Cf..fC.+|
    C....C+.|
    CB...C.*|
    CB..kC..|
    LM..MLdCL
    CW.....FC
    C.......C
    C(T)....C
    C(T)...kC
    LCCLdLCCL
  - |
    LMGGML..i
    M....M...
    G....G...
    G....G...
    MB...M...
    M....M...
    LM..MLDCL
    M......CM
    G.......G
    G.......G
    M.......M
    LGGLDLGGL
  - |
    LMMMML...
    Ms..sM...
    M....M...
    M....M...
    M....M...
    M....M...
    L=======L
    Ms.....CM
    M.......M
    M......wM
    M.......M
    L===O===L
  - |
    >MMMM<...
    >....<...
    >....<...
    >....<...
    >....<...
    >....<...
    >MMMM<vvv
    M......CM
    M.......M
    M.......M
    M.......M
    ^^^^^^^^^
  - |
    .>GG<....
    .>..<....
    .>..<....
    .>..<....
    .>..<....
    .>..<....
    .>..<....
    v>..<vvCv
    G.......G
    G.......G
    ^^^^^^^^^
    .........
  - |
    ..><.....
    ..><.....
    ..><.....
    ..><.....
    ..><.....
    ..><.....
    ..><.....
    ..><...C.
    vvvvvvvvv
    ^^^^^^^^^
    .........
    .........
