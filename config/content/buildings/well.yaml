# The first ten layers are underground, where a "." leaves the ground alone.
key:
  C: cobblestone
  o: cobblestone_slab[half=bottom]
  "!": fence[facing=north,join=post]
  x: gravel
  "~": water
layers:
  - |
    ......
    .CCCC.
    .C~~C.
    .C~~C.
    .CCCC.
    ......
  - |
    ......
    .CCCC.
    .C~~C.
    .C~~C.
    .CCCC.
    ......
  - |
    ......
    .CCCC.
    .C~~C.
    .C~~C.
    .CCCC.
    ......
  - |
    ......
    .CCCC.
    .C~~C.
    .C~~C.
    .CCCC.
    ......
  - |
    ......
    .CCCC.
    .C~~C.
    .C~~C.
    .CCCC.
    ......
  - |
    ......
    .CCCC.
    .C~~C.
    .C~~C.
    .CCCC.
    ......
  - |
    ......
    .CCCC.
    .C~~C.
    .C~~C.
    .CCCC.
    ......
  - |
    ......
    .CCCC.
    .C~~C.
    .C~~C.
    .CCCC.
    ......
  - |
    ......
    .CCCC.
    .C~~C.
    .C~~C.
    .CCCC.
    ......
  - |
    ......
    .CCCC.
    .C~~C.
    .C~~C.
    .CCCC.
    ......
  - |
    xxxxxx
    xCCCCx
    xC~~Cx
    xC~~Cx
    xCCCCx
    xxxxxx
  - |
    ......
    .CCCC.
    .C..C.
    .C..C.
    .CCCC.
    ......
  - |
    ......
    .!..!.
    ......
    ......
    .!..!.
    ......
  - |
    ......
    .!..!.
    ......
    ......
    .!..!.
    ......
  - |
    ......
    .oooo.
    .oCCo.
    .oCCo.
    .oooo.
    ......
