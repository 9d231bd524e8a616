# A hall with a hearth, a wing with two beds, and a garden in the corner.
entrance: 4
key:
  C: cobblestone
  S: stone_bricks
  P: planks
  L: log[axis=y]
  "=": log[axis=x]
  G: glass
  "^": planks_stairs[facing=north,half=bottom]
  v: planks_stairs[facing=south,half=bottom]
  ">": planks_stairs[facing=east,half=bottom]
  "<": planks_stairs[facing=west,half=bottom]
  T: table
  W: workbench
  B: bookshelf
  O: lantern
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  h: bed[facing=north,part=head]
  f: bed[facing=north,part=foot]
  c: chest[facing=south]
  k: chest[facing=west]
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
    LP..PLdCL
    CW.....FC
    C.......C
    C<T>....C
    C<T>...kC
    LCCLdLCCL
  - |
    LPGGPL..i
    P....P...
    G....G...
    G....G...
    PB...P...
    P....P...
    LP..PLDCL
    P......CP
    G.......G
    G.......G
    P.......P
    LGGLDLGGL
  - |
    LPPPPL...
    Ps..sP...
    P....P...
    P....P...
    P....P...
    P....P...
    L=======L
    Ps.....CP
    P.......P
    P......wP
    P.......P
    L===O===L
  - |
    >PPPP<...
    >....<...
    >....<...
    >....<...
    >....<...
    >....<...
    PPPPPPvvv
    P......CP
    P.......P
    P.......P
    P.......P
    ^^^^^^^^^
  - |
    .>GG<....
    .>..<....
    .>..<....
    .>..<....
    .>..<....
    .>..<....
    .>..<....
    vP..PvvCv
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
    vvPPvvvvv
    ^^^^^^^^^
    .........
    .........
