# The smallest home, under a steep roof.
entrance: 1
key: &key
  C: cobblestone
  P: planks
  L: log[axis=y]
  "=": log[axis=x]
  G: glass
  ">": shingle_stairs[facing=east,half=bottom]
  "<": shingle_stairs[facing=west,half=bottom]
  "Y": hay
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  h: bed[facing=north,part=head]
  f: bed[facing=north,part=foot]
  s: wall_torch[facing=south]
  a: air
  b: air
choices: &choices
  a: {draw: table, blocks: [air, table, air]}
  b: {draw: table, blocks: [air, air, table]}
layers:
  - |
    CCCC
    CPPC
    CPPC
    CPPC
    CPCC
  - |
    LPPL
    PahP
    P.fP
    P.bP
    LdPL
  - |
    LPPL
    P..P
    G..G
    P..P
    LDGL
  - |
    LPPL
    P.sP
    P..P
    P..P
    L==L
  - |
    >PP<
    >..<
    >..<
    >..<
    >PP<
  - |
    .><.
    .><.
    .><.
    .><.
    .><.
# Lower, and thatched.
variant:
  key: *key
  choices: *choices
  layers:
    - |
      CCCC
      CPPC
      CPPC
      CPPC
      CPCC
    - |
      LPPL
      PahP
      P.fP
      P.bP
      LdPL
    - |
      LPPL
      P.sP
      G..G
      P..P
      LDGL
    - |
      YPPY
      Y..Y
      Y..Y
      Y..Y
      Y==Y
    - |
      .YY.
      .YY.
      .YY.
      .YY.
      .YY.
    - |
      ....
      ....
      ....
      ....
      ....
