# An open forge with an anvil and a quenching trough, beside the smith's room.
entrance: 2
key:
  C: cobblestone
  S: stone_bricks
  P: planks
  L: log[axis=y]
  "=": log[axis=x]
  G: glass
  ">": planks_stairs[facing=east,half=bottom]
  "<": planks_stairs[facing=west,half=bottom]
  "}": cobblestone_stairs[facing=east,half=bottom]
  "{": cobblestone_stairs[facing=west,half=bottom]
  o: cobblestone_slab[half=bottom]
  T: table
  W: workbench
  O: lantern
  A: anvil[facing=east]
  d: door[facing=south,half=bottom,open=true]
  D: door[facing=south,half=top,open=true]
  h: bed[facing=north,part=head]
  f: bed[facing=north,part=foot]
  c: chest[facing=south]
  F: furnace[facing=south]
  s: wall_torch[facing=south]
  e: wall_torch[facing=east]
  "|": fence[facing=north,join=straight]
  "~": water
layers:
  - |
    CCCCCCCCCC
    CPPPCSSSSC
    CPPPCSSSSC
    CPPPPSSSSC
    CPPPCSSS~C
    CPPPCSSS~C
    CCPCCCCCCC
  - |
    LCCCLSSSSS
    ChccCSFOFS
    Cf..C....C
    C........|
    C...C.A..|
    CT.WC....|
    LCdCL....L
  - |
    LPGPLSSSSS
    P...PS}.{S
    P...P....C
    G.........
    P...P.....
    P...P.....
    LPDPL....L
  - |
    LPPPLSSSSS
    P.s.PSSSSS
    P...P....C
    P...P.....
    P...Pe....
    P...P.....
    L=O=L====L
  - |
    >PPP<oSSSo
    >...<oSSSo
    >...<ooooo
    >...<ooooo
    >...<ooooo
    >...<ooooo
    >PGP<ooooo
  - |
    .>P<...S..
    .>P<..}S{.
    .>P<......
    .>P<......
    .>P<......
    .>P<......
    .>P<......
