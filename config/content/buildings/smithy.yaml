# An open forge with an anvil and a quenching trough, beside the smith's room.
entrance: 2
key:
  C: cobblestone
  M: plaster
  S: stone_bricks
  P: planks
  L: log[axis=y]
  "=": log[axis=x]
  I: log[axis=z]
  G: glass
  ">": shingle_stairs[facing=east,half=bottom]
  "<": shingle_stairs[facing=west,half=bottom]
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
  c: chest[facing=south,loot=smithy]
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
    LMGMLSSSSS
    M...MS}.{S
    M...M....C
    G.........
    M...M.....
    M...M.....
    LMDML....L
  - |
    LMMMLSSSSS
    M.s.MSSSSS
    M...M....C
    M...M.....
    M...Me....
    M...M.....
    L=O=L====L
  - |
    >MMM<oSSSo
    >...<oSSSo
    >...<ooooo
    >...<ooooo
    >...<ooooo
    >...<ooooo
    >MGM<ooooo
  - |
    .>I<...S..
    .>I<..}S{.
    .>I<......
    .>I<......
    .>I<......
    .>I<......
    .>I<......
