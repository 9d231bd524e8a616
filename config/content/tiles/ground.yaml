# Soil, rock, ores and liquids. docs/meshes.md explains the layers.
missing:
  - colours: [d63fc8, 241a2b]
    pixels: |
      00001111
      00001111
      00001111
      00001111
      11110000
      11110000
      11110000
      11110000

bedrock:
  - {noise: [1f1e24, 323139, 323139, 4a4952, 6a6972], blotch: [4, 2], grain: 35}
stone:
  - {noise: [74767c, 7e8085, 7e8085, 87898d, 87898d, 929497], blotch: [4, 2], grain: 25}
dirt:
  - {noise: [6b4a32, 79553a, 79553a, 856042, 916b4a], blotch: [2, 2], grain: 40}
  - colours: [5a3d2a, 9c8a78]
    pixels: |
      ...........1....
      ...1.......0....
      ...0............
      ................
      ........11......
      ........00......
      ................
      1.............1.
      0....1........0.
      .....0..........
      ................
    at: [0, 3]

grass_top:
  - {noise: [558f3a, 5e9a3f, 5e9a3f, 67a444, 67a444, 73b04c], blotch: [2, 2], grain: 55}
grass_side:
  - dirt
  - colours: [67a444, 5e9a3f, 4b8235, 1e140c50]
    at: [0, 0]
    pixels: &turf |
      0010001000100010
      1001101101001101
      1211211212112112
      2322321232123223
      3.33.223.322.33.
      .....33...33....
dry_grass_top:
  - {noise: [98973f, a3a146, a3a146, aeaa4e, aeaa4e, bcb65b], blotch: [2, 2], grain: 55}
dry_grass_side:
  - dirt
  - {colours: [aeaa4e, a3a146, 88883a, 1e140c50], at: [0, 0], pixels: *turf}
snow:
  - {noise: [e3ebf3, edf2f7, edf2f7, f4f7fa, f4f7fa, fcfdfe], blotch: [4, 4], grain: 40}
snowy_grass_side:
  - dirt
  - {colours: [f8fafc, edf2f7, d0dce8, 1e140c50], at: [0, 0], pixels: *turf}
farmland:
  - {noise: [4e3423, 573b28, 61432d], blotch: [2, 1], grain: 40}
  - colours: [ffe0b020, 140a0450]
    pixels: |
      0
      .
      .
      1

sand:
  - {noise: [d3c28b, dbcb96, dbcb96, e1d29f, e1d29f, e9dcad], blotch: [4, 2], grain: 60}
sandstone_top:
  - {noise: [d0ba80, d7c28a, d7c28a, dec994], blotch: [4, 4], grain: 35}
sandstone:
  - {noise: [c2a96f, cfb87e, d7c28a, d7c28a, e0cc98], blotch: [8, 1], grain: 20}
  - colours: [6b4a1e38, fff6d830]
    pixels: |
      1111111111111111
      ................
      ................
      000000....000000
      111111000011111.
      ......1111......
      ................
      ..0000000....000
gravel:
  - {noise: [6a6663, 7b7672, 87817b, 948d86, a6a09a], blotch: [2, 2], grain: 25}
  - {noise: [8d705860, clear, clear, clear, clear, clear, 30303840], blotch: [2, 1]}
ice:
  - {noise: [9cc4ec, a5cbef, a5cbef, afd3f3], blotch: [8, 4], grain: 15}
  - colours: [ffffff80, ffffff38]
    at: [2, 2]
    pixels: |
      ...1........
      ..0.........
      .0..1.......
      1..1........
      ............
      ............
      ...........1
      ..........0.
      .........0..
      ....1...0..1
      ...1...1..1.
water:
  - {noise: [2c62b8b8, 306ac0b8, 306ac0b8, 3572c6b8, 3572c6b8, 4484d2bc], blotch: [4, 1], grain: 10}
oil:
  - {noise: [121015, 18151c, 18151c, 201c27, 2b2536], blotch: [8, 2], grain: 10}
  - colours: [4a3d6e, 2f5560]
    at: [2, 3]
    pixels: |
      .001........
      ............
      ............
      ............
      ........1100
      ............
      ............
      ............
      ...10.......

# An ore's colours are its shadow on the stone, then dark, middle and light.
coal_ore:
  - stone
  - colours: [00000030, 1b1b20, 2c2c33, 484852]
    pixels: &nuggets |
      ................
      ..........32....
      ..332....3221...
      .32221....110...
      ..1110..........
      ...00...........
      .......332......
      ......32221..32.
      .......1110..10.
      ..32....00......
      .3221...........
      ..110......332..
      ......32..32221.
      ......10...1110.
      ............00..
      ................
iron_ore: [stone, {colours: [00000030, 9c6f52, c79a78, e8c7a8], pixels: *nuggets}]
copper_ore: [stone, {colours: [2f8f7890, a5522c, d4763e, f2a86e], pixels: *nuggets}]
gold_ore: [stone, {colours: [00000030, b8861c, ecc230, fff09a], pixels: *nuggets}]
hematite:
  - {noise: [5a2a28, 73332d, 873d33, 873d33, 9d4d3c], blotch: [8, 2], grain: 25}
  - {colours: [00000030, 4a3a40, 6e5a60, a8949a], pixels: *nuggets}
titanomagnetite:
  - {noise: [272b35, 303644, 3a4252, 464f62], blotch: [2, 4], grain: 30}
  - {colours: [00000040, 4f5d78, 71839f, b4c4da], pixels: *nuggets}
gibbsite:
  - {noise: [b3ab8e, c2bb9f, cec9b0, dad7c2], blotch: [4, 4], grain: 35}
  - {colours: [00000018, b88a62, d2ab84, f3efe2], pixels: *nuggets}
