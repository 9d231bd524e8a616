# A lantern on a post, on a low plinth.
key:
  C: cobblestone
  o: cobblestone_slab[half=bottom]
  O: lantern
  "!": fence[facing=north,join=post]
layers:
  - |
    oCo
    ooo
  - |
    .!.
    ...
  - |
    .!.
    ...
  - |
    .O.
    ...
