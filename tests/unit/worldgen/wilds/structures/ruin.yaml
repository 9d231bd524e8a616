key: {B: stone_bricks, _: air, G: gold_ore, C: "chest[facing=south,loot=ruin]"}
layers:
  - |
    GBBBBBBBB
    BBBBBBBBB
    BBBBBBBBB
    BBBBBBBBB
    BBBBBBBBB
  - |
    BBBBBBBBB
    B_C_____B
    B_______B
    B_______B
    BBBB_BBB.
  - |
    BBBBBB.BB
    B_______B
    B_______.
    ________.
    BB._.....
  - |
    BB.......
    B........
    .........
    .........
    .........
