# How formed machines look. An idle tile and its working one mostly share their pixels: colours 0
# to 3 are the metal, and 4 to 7 what lies behind it, cold or alight.

# Coke oven
coke_oven_hatch:
  - coke_oven_wall
  - colours: &cold [1f2025, 44464f, 5d606b, 8d9098, 121015, 18161b, 201d22, 2c282c]
    at: [1, 1]
    pixels: &oven_door |
      .000000000000.
      02222222222220
      02311111111320
      02100000000110
      02044144144010
      02045154154010
      02055155155010
      02056165165010
      02066176166010
      02067177176010
      02122222222110
      02311133111310
      01111111111110
      .000000000000.
coke_oven_hatch_working:
  - coke_oven_wall
  - colours: &alight [2c1a16, 5a4440, 7c5c4e, b8957a, c2381a, f07820, ffc23c, fff4b8]
    at: [1, 1]
    pixels: *oven_door
flue:
  - colours: *cold
    at: [2, 2]
    pixels: &flue |
      ..00000000..
      .0332222330.
      032444444210
      024455554410
      024556655410
      024567765410
      024567765410
      024556655410
      024455554410
      032444444110
      .0311111130.
      ..00000000..
flue_working: [{colours: *alight, at: [2, 2], pixels: *flue}]
coke_oven_flue: [coke_brick, flue]
coke_oven_flue_working: [coke_brick, flue_working]

# Blast furnace
blast_furnace_wall:
  - blast_brick
  - colours: [2c2d33, 44464f, 8d9098, 16141e50]
    pixels: |
      13.............0
      23.............1
      13.............0
      13.............0
blast_furnace_hatch:
  - blast_furnace_wall
  - colours: *cold
    at: [1, 1]
    pixels: &arch |
      ....000000....
      ..0023223200..
      .023244442320.
      .024444444420.
      02444454444410
      03444454445430
      02454555445410
      02455565455410
      03555666556530
      02566676666510
      02667777776610
      03171717171730
      02222222222210
      00000000000000
blast_furnace_hatch_working: [blast_furnace_wall, {colours: *alight, at: [1, 1], pixels: *arch}]
blast_furnace_flue: [blast_brick, flue]
blast_furnace_flue_working: [blast_brick, flue_working]

# Alloy kiln
kiln_top: [{noise: [d2ac72, dab67e, dab67e, e2c08a], blotch: [4, 4], grain: 40}]
kiln_wall:
  - kiln_brick
  - colours: [dab67e, e2c08a, 8a4424, c06a38, eb9d62, 5c341650]
    pixels: |
      00110001
      33433343
      22222222
      55555555
      ........
      ........
      ........
      ........
      ........
      ........
      ........
      ........
      ........
      ........
      ........
      ........
kiln_hatch:
  - kiln_wall
  - colours: [5c3416, 8a4424, a85a30, c9804a, 121015, 18161b, 201d22, 3a3230]
    at: [2, 5]
    pixels: &mouth |
      ...032230...
      ..32444423..
      .0244444420.
      .3444454443.
      024454554420
      324555655423
      024566665420
      325667766523
      026777777620
      111111111111
kiln_hatch_working:
  - kiln_wall
  - colours: [5c3416, a85a30, c9804a, eb9d62, c2381a, f07820, ffc23c, fff4b8]
    at: [2, 5]
    pixels: *mouth

# Improved blast furnace
reinforced_wall:
  - blast_brick
  - colours: [2c3038, 5c6471, 6c7583, 8f99a8, c2cad6, 16141e60]
    pixels: |
      22222221
      22422241
      22122211
      22222221
      00000000
      55555555
      ........
      ........
      ........
      ........
      ........
      33333333
      22222221
      22422241
      22122211
      22222221
reinforced_top: [{noise: [646d7a, 6c7583, 747d8b], blotch: [8, 2], grain: 20}, riveted_edge]
reinforced_hatch:
  - reinforced_top
  - colours: *cold
    at: [2, 2]
    pixels: &grate |
      000000000000
      033333333330
      024444444410
      024555555410
      021111111110
      025566665510
      025666666510
      021111111110
      026677776610
      026777777610
      032222222230
      000000000000
reinforced_hatch_working: [reinforced_top, {colours: *alight, at: [2, 2], pixels: *grate}]

# Shared by the steel machines
machine_casing: [{noise: [3c414c, 424854, 484f5c], blotch: [8, 2], grain: 20}, riveted_edge]
warning_stripes:
  - colours: [e6b422, 24252b, 10121870]
    at: [0, 11]
    pixels: |
      2222222222222222
      0000111100001111
      0001111000011110
      0011110000111100
      0111100001111000
machine_panel:
  - machine_casing
  - colours: [17181d, 8f99a8, 1c2a26, 2c443a, b8362e, 27402a, 54481e]
    at: [2, 2]
    pixels: &panel |
      000000000000
      022222222220
      022232222220
      022323222320
      033222323230
      022222232220
      000000000000
      .111111111..
      ............
      .44..66..55.
      .44..66..55.
machine_panel_working:
  - machine_casing
  - colours: [17181d, 8f99a8, 17703a, c8ffb8, 542220, 5cf060, ffd75e]
    at: [2, 2]
    pixels: *panel

# Crusher
crusher_casing:
  - {noise: [3d6a4a, 437351, 437351, 4b7d59], blotch: [4, 4], grain: 25}
  - riveted_edge
  - colours: [10121860, ffffff28]
    at: [5, 5]
    pixels: |
      000000
      111111
      000000
      111111
      000000
      111111
machine_gears:
  - {noise: [1b1d23, 22252c], grain: 30}
  - riveted_edge
  - colours: [17181d, 4c535f, 7c8594, aab3c0]
    at: [1, 1]
    pixels: |
      ......33......
      ..3...22...3..
      .323.3223.323.
      ..1232222321..
      ...22211222...
      ..3221111223..
      33221100112233
      11221100112211
      ..1221111221..
      ...22211222...
      ..3212222123..
      .321.1221.123.
      ..1...22...1..
      ......11......
machine_gears_working:
  - {noise: [c2481a, e8741e, f7a030], blotch: [2, 2], grain: 30}
  - riveted_edge
  - colours: [17181d, 6c7583, aab3c0, eef2f8]
    at: [1, 1]
    pixels: |
      ...33....33...
      ...12....21...
      ....233332....
      33.32222223.33
      11322211222311
      ..2221111222..
      ..2211001122..
      ..2211001122..
      ..2221111222..
      33122211222133
      11.12222221.11
      ....211112....
      ...32....23...
      ...11....11...
crusher_jaws:
  - colours: [17181d, 4c535f, 8f99a8, c2cad6]
    pixels: |
      1111
      2222
      3221
      3221
      0320
      0320
      0000
      0000
      0000
      0000
      2003
      2003
      2132
      2132
      2222
      1111
  - &jaw_posts
    colours: [2c4c36, 4b7d59]
    pixels: "1..............0"
crusher_jaws_working:
  - colours: [c2481a, 4c535f, 8f99a8, c2cad6, ffc23c]
    pixels: |
      1111
      1111
      2222
      2222
      3221
      3221
      0324
      4320
      2443
      2003
      2132
      2132
      2222
      2222
      1111
      1111
  - *jaw_posts
  - colours: [fff4b8, f7a030]
    at: [2, 2]
    pixels: |
      .0........0.
      ..1...0..1..
      ......1.....
      ............
      ............
      ............
      ............
      ............
      ....1.......
      .1..0....1..
      0.........0.

# Metal press
press_casing: [{noise: [35589c, 3a60a6, 3a60a6, 4169b0], blotch: [4, 4], grain: 25}, riveted_edge]
press_base: [press_casing, warning_stripes]
press_ram:
  - colours: &press [17181d, 2a467c, 4169b0, 6c7583, aab3c0, eef2f8, e6b422, f07820, fff4b8]
    pixels: |
      2100004543000021
      2104444444443021
      2106600660066021
      2103333333333021
      2100000000000021
      2100000000000021
      2100000000000021
      2100000000000021
      2100000000000021
      2100000000000021
      2100000000000021
      2100000000000021
      2104444444443021
      2133333333333321
      2222222222222221
      1111111111111111
press_ram_working:
  - colours: *press
    pixels: |
      2100004543000021
      2100004543000021
      2100004543000021
      2100004543000021
      2100004543000021
      2100004543000021
      2180004543000821
      2104444444443021
      2106600660066021
      2173333333333721
      2788888888888871
      2177788888877721
      2104444444443021
      2133333333333321
      2222222222222221
      1111111111111111
press_cylinder:
  - press_casing
  - colours: [17181d, c2cad6, eeeadc, b8362e, 3f7c40]
    at: [3, 3]
    pixels: |
      ..000000..
      .01111110.
      0122222210
      0142222310
      0102222310
      0120022210
      0122002210
      0122222210
      .01111110.
      ..000000..
press_cylinder_working:
  - press_casing
  - colours: [17181d, ffc23c, fff4b8, e02820, 3f7c40]
    at: [3, 3]
    pixels: |
      ..000000..
      .01111110.
      0122222210
      0142223310
      0142233310
      0122032210
      0122002210
      0122222210
      .01111110.
      ..000000..

# Arc furnace
arc_base: [machine_casing, warning_stripes]
arc_wall:
  - {noise: [c4c6c8, cdcfd0, cdcfd0, d6d7d6], blotch: [2, 8], grain: 20}
  - colours: [10121858, 10121820, ffffff60]
    pixels: |
      2222222222222220
      2.1...1...1...10
      2..............0
      2..............0
      2..............0
      2..............0
      2..............0
      2..............0
      2..............0
      2..............0
      2..............0
      2..............0
      2..............0
      2..............0
      2.1...1...1...10
      0000000000000000
  - colours: [8a4424, c06a38, eb9d62, 10121838]
    at: [0, 6]
    pixels: |
      2222222222222222
      1111111111111111
      0000000000000000
      3333333333333333
arc_window:
  - arc_wall
  - colours: [1f2025, 44464f, 5d606b, 8d9098, 14161f, 181b27, 1c2030, 1c2030]
    at: [2, 1]
    pixels: &arc |
      .0000000000.
      032221122230
      024441144410
      024457754410
      024567654410
      025676544410
      025777765410
      024556776510
      024456765410
      024567654410
      025677765410
      026777777610
      031111111130
      .0000000000.
arc_window_working:
  - arc_wall
  - colours: [1f2025, 44506f, 5d709b, a8c0e8, 2a3cc0, 3c84f0, 8cdcff, ffffff]
    at: [2, 1]
    pixels: *arc
arc_coil:
  - colours: [22252c, 4c535f, 6c7583, 8f99a8, 5e2c18, 9a502a, c06a38, eb9d62]
    pixels: &coil |
      3333333333333332
      1111111111111111
      0000012321100000
      0566777666665550
      0045555555444400
      0566777666665550
      0045555555444400
      0566777666665550
      0045555555444400
      0566777666665550
      0045555555444400
      0566777666665550
      0045555555444400
      0000012321100000
      3333333333333332
      1111111111111111
arc_coil_working:
  - colours: [1c2468, 4c535f, 6c7583, 8f99a8, 2a3cc0, 3c84f0, 8cdcff, ffffff]
    pixels: *coil
arc_coil_top:
  - machine_casing
  - {colours: [22252c, 9a502a, c06a38, eb9d62, 121015, 201d22, 2c282c, 44464f], at: [2, 2], pixels: *flue}
arc_coil_top_working:
  - machine_casing
  - {colours: [22252c, 9a502a, c06a38, eb9d62, 2a3cc0, 3c84f0, 8cdcff, ffffff], at: [2, 2], pixels: *flue}
arc_transformer:
  - machine_casing
  - colours: [17181d, 6c7583, e6b422]
    at: [3, 3]
    pixels: |
      1000002201
      1000022001
      1000220001
      1002200001
      1022222201
      1000022001
      1000220001
      1002200001
      1002000001
      1000000001
arc_tap:
  - machine_casing
  - colours: *cold
    at: [2, 1]
    pixels: &tap |
      ..00000000..
      .0333333330.
      032444444210
      024556655410
      024567765410
      032267762210
      .0026776100.
      ..02577510..
      ..02577510..
      ..02577510..
      000256651000
      034566665430
      022222222210
      000000000000
arc_tap_working: [machine_casing, {colours: *alight, at: [2, 1], pixels: *tap}]
