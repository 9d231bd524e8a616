# Wool, which carpets show too, and dyes.
weave:
  - colours: [ffffff14, 00000014]
    pixels: |
      00.1
      .1..
      .100
      ...1
wool: [{noise: [d8d6d1, e6e4de, e7e5df], blotch: [2, 2], grain: 50}, weave]
light_grey_wool: [{noise: [93938f, 9c9c98, a0a09c], blotch: [2, 2], grain: 50}, weave]
grey_wool: [{noise: [4b5055, 50555a, 575c61], blotch: [2, 2], grain: 50}, weave]
black_wool: [{noise: [202026, 222228, 2b2b31], blotch: [2, 2], grain: 50}, weave]
brown_wool: [{noise: [6d4527, 74492a, 7a5033], blotch: [2, 2], grain: 50}, weave]
red_wool: [{noise: [a13031, ab3334, ae3b3c], blotch: [2, 2], grain: 50}, weave]
orange_wool: [{noise: [d4781d, e2801f, e38528], blotch: [2, 2], grain: 50}, weave]
yellow_wool: [{noise: [e0ba37, eec63a, efc842], blotch: [2, 2], grain: 50}, weave]
lime_wool: [{noise: [75b02b, 7cbb2e, 81be36], blotch: [2, 2], grain: 50}, weave]
green_wool: [{noise: [476b24, 4c7226, 53782f], blotch: [2, 2], grain: 50}, weave]
cyan_wool: [{noise: [1d858b, 1f8e94, 289398], blotch: [2, 2], grain: 50}, weave]
light_blue_wool: [{noise: [51a4d1, 56aede, 5db1df], blotch: [2, 2], grain: 50}, weave]
blue_wool: [{noise: [364095, 39449e, 414ba2], blotch: [2, 2], grain: 50}, weave]
purple_wool: [{noise: [73319e, 7a34a8, 7f3cab], blotch: [2, 2], grain: 50}, weave]
magenta_wool: [{noise: [b147a9, bc4cb4, bf53b7], blotch: [2, 2], grain: 50}, weave]
pink_wool: [{noise: [dd8ba5, eb94b0, ec98b3], blotch: [2, 2], grain: 50}, weave]

white_dye:
  - colours: [73726f, b8b6b2, e6e4de, eeece8, 3d2a18, 74512d, a07a46]
    at: [2, 3]
    pixels: &dye |
      .....00.....
      ....0330....
      ...033220...
      ..03322210..
      .0322222110.
      444444444444
      466666665554
      .4665555554.
      ..45555554..
      ...444444...
light_grey_dye: [{colours: [4e4e4c, 7d7d7a, 9c9c98, babab7, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
grey_dye: [{colours: [282a2d, 404448, 50555a, 84888c, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
black_dye: [{colours: [111114, 1b1b20, 222228, 646469, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
brown_dye: [{colours: [3a2415, 5d3a22, 74492a, 9e806a, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
red_dye: [{colours: [561a1a, 89292a, ab3334, c47071, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
orange_dye: [{colours: [714010, b56619, e2801f, eba662, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
yellow_dye: [{colours: [77631d, be9e2e, eec63a, f3d775, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
lime_dye: [{colours: [3e5e17, 639625, 7cbb2e, a3cf6d, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
green_dye: [{colours: [263913, 3d5b1e, 4c7226, 829c67, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
cyan_dye: [{colours: [10474a, 197276, 1f8e94, 62b0b4, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
light_blue_dye: [{colours: [2b576f, 458bb2, 56aede, 89c6e8, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
blue_dye: [{colours: [1c224f, 2e367e, 39449e, 747cbb, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
purple_dye: [{colours: [3d1a54, 622a86, 7a34a8, a271c2, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
magenta_dye: [{colours: [5e265a, 963d90, bc4cb4, d082ca, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
pink_dye: [{colours: [764a58, bc768d, eb94b0, f1b4c8, 3d2a18, 74512d, a07a46], at: [2, 3], pixels: *dye}]
