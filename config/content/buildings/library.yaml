# Shelves and desks, with a reading loft up a ladder.
entrance: 4
key:
  C: cobblestone
  M: plaster
  "(": planks_stairs[facing=west,half=bottom]
  ")": planks_stairs[facing=east,half=bottom]
  P: planks
  L: log[axis=y]
  "=": log[axis=x]
  I: log[axis=z]
  G: glass
  "^": shingle_stairs[facing=north,half=bottom]
  v: shingle_stairs[facing=south,half=bottom]
  T: table
  B: bookshelf
  O: lantern
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  c: chest[facing=south,loot=house]
  H: ladder[facing=south]
  i: torch
  e: wall_torch[facing=east]
  w: wall_torch[facing=west]
layers:
  - |
    CCCCCCCCC
    CPPPPPPPC
    CPPPPPPPC
    CPPPPPPPC
    CPPPPPPPC
    CCCCPCCCC
  - |
    LCCCCCCCL
    CHBBBBBBC
    C.......C
    C.......C
    C(T...T)C
    LCCLdLCCL
  - |
    LMMMMMMML
    MHBBBBBBM
    G.......G
    G.......G
    M.......M
    LGGLDLGGL
  - |
    LMMMMMMML
    MHBBBBBBM
    G.......G
    G.......G
    Me.....wM
    LGGLOLGGL
  - |
    L=======L
    IHPPPPPPI
    IPPPPPPPI
    IPPPPPPPI
    IPPPPPPPI
    L=======L
  - |
    LMGMMMGML
    M...c.BBM
    M......BM
    M......BM
    M.(T....M
    LMGLMLGML
  - |
    vvvvvvvvv
    M.......M
    G......iG
    G.......G
    M.......M
    ^^^^^^^^^
  - |
    .........
    vvvvvvvvv
    M.......M
    M.......M
    ^^^^^^^^^
    .........
  - |
    .........
    .........
    vvvvvvvvv
    ^^^^^^^^^
    .........
    .........
