# A nave with pews and an altar, behind a tower with a ladder to the bell.
entrance: 2
key:
  C: cobblestone
  u: planks_stairs[facing=south,half=bottom]
  S: stone_bricks
  P: planks
  G: glass
  "^": shingle_stairs[facing=north,half=bottom]
  v: shingle_stairs[facing=south,half=bottom]
  ">": shingle_stairs[facing=east,half=bottom]
  "<": shingle_stairs[facing=west,half=bottom]
  "_": shingle_slab[half=bottom]
  o: cobblestone_slab[half=bottom]
  O: lantern
  Q: bell
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  J: ladder[facing=north]
  i: torch
  "n": wall_torch[facing=north]
  e: wall_torch[facing=east]
  w: wall_torch[facing=west]
  "-": fence[facing=east,join=straight]
  "|": fence[facing=north,join=straight]
layers:
  - |
    CCCCC
    CSSSC
    CSSSC
    CSSSC
    CSSSC
    CSSSC
    CSSSC
    CSSSC
    CCSCC
  - |
    SCCCS
    CoSoC
    C...C
    Cu.uC
    S...S
    Cu.uC
    C...C
    C..JC
    SCdCS
  - |
    SCGCS
    C.i.C
    G...G
    C...C
    S...S
    C...C
    G...G
    C..JC
    SCDCS
  - |
    SCGCS
    C...C
    G...G
    Ce.wC
    SC.CS
    C...C
    G...G
    Cn.JC
    SSSSS
  - |
    >CGC<
    >...<
    >...<
    >...<
    SCCCS
    C...C
    C...C
    C..JC
    SCOCS
  - |
    .>C<.
    .>.<.
    .>.<.
    .>.<.
    SCCCS
    C...C
    C...C
    C..JC
    SCGCS
  - |
    .._..
    .._..
    .._..
    .._..
    SCCCS
    C...C
    G...G
    C..JC
    SCGCS
  - |
    .....
    .....
    .....
    .....
    SSSSS
    SPPPS
    SPPPS
    SPPJS
    SSSSS
  - |
    .....
    .....
    .....
    .....
    S---S
    |...|
    |...|
    |...|
    S---S
  - |
    .....
    .....
    .....
    .....
    S...S
    .....
    ..Q..
    .....
    S...S
  - |
    .....
    .....
    .....
    .....
    vvvvv
    >PPP<
    >POP<
    >PPP<
    ^^^^^
  - |
    .....
    .....
    .....
    .....
    .....
    .vvv.
    .>P<.
    .^^^.
    .....
