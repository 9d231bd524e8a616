weight: 30
quota: [1, 2]
sunk: 1
entrance: 2
draws: {banner: 2}
choices:
  W: {draw: banner, blocks: [red_wool, blue_wool]}
key:
  B: stone_bricks
  P: planks
  W: red_wool
  C: chest[facing=south,loot=ruin]
  f: bed[facing=north,part=foot]
  h: bed[facing=north,part=head]
layers:
  - "BBBBB\nBBBBB\nBBBBB\nBBBBB\nBBBBB"
  - "BBBBB\nBPPPB\nBPPPB\nBPPPB\nBBBBB"
  - "BBBBB\nBh.CB\nBf..B\nB...B\nBB.BB"
  - "BBBBB\nB...B\nB...B\nB...B\nBB.BB"
  - "BBBBB\nB...B\nB...B\nB...B\nBBBBB"
  - "WWWWW\nW...W\nW...W\nW...W\nWWWWW"
  - "BBBBB\nBPPPB\nBPPPB\nBPPPB\nBBBBB"
  - "B.B.B\n.....\nB...B\n.....\nB.B.B"
