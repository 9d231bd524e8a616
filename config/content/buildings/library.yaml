# Shelves and desks, with a reading loft up a ladder.
entrance: 4
key:
  C: cobblestone
  P: planks
  L: log[axis=y]
  "=": log[axis=x]
  I: log[axis=z]
  G: glass
  "^": planks_stairs[facing=north,half=bottom]
  v: planks_stairs[facing=south,half=bottom]
  ">": planks_stairs[facing=east,half=bottom]
  "<": planks_stairs[facing=west,half=bottom]
  T: table
  B: bookshelf
  O: lantern
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  c: chest[facing=south]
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
    C<T...T>C
    LCCLdLCCL
  - |
    LPPPPPPPL
    PHBBBBBBP
    G.......G
    G.......G
    P.......P
    LGGLDLGGL
  - |
    LPPPPPPPL
    PHBBBBBBP
    Ge.....wG
    G.......G
    P.......P
    LGGLOLGGL
  - |
    L=======L
    IHPPPPPPI
    IPPPPPPPI
    IPPPPPPPI
    IPPPPPPPI
    L=======L
  - |
    LPGPPPGPL
    P...c.BBP
    P......BP
    P......BP
    P.<T....P
    LPGLPLGPL
  - |
    vvvvvvvvv
    P.......P
    G......iG
    G.......G
    P.......P
    ^^^^^^^^^
  - |
    .........
    vvvvvvvvv
    P.......P
    P.......P
    ^^^^^^^^^
    .........
  - |
    .........
    .........
    vvvvvvvvv
    ^^^^^^^^^
    .........
    .........
