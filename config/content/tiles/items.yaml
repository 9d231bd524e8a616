# Icons, on a clear ground. A material is five colours: outline, dark, middle, light and glint.
iron_ingot:
  - colours: &iron [4a4a52, 8e8e96, b8b8be, d8d8dc, f8f8fa]
    at: [1, 4]
    pixels: &ingot |
      .....00000000.
      ....0444444440
      ...04333333420
      ..043333334210
      .0433333342110
      04444444421110
      0322222221110.
      022222222110..
      01111111110...
      .000000000....
copper_ingot: [{colours: &copper [52260f, 9a4c26, c66c38, e6935a, ffcb9c], at: [1, 4], pixels: *ingot}]
gold_ingot: [{colours: &gold [664410, c08e1a, e6b82c, f8dc5c, fff8c0], at: [1, 4], pixels: *ingot}]
steel_ingot: [{colours: &steel [1c2028, 3e4654, 5a6576, 7c899c, b0bccc], at: [1, 4], pixels: *ingot}]
aluminium_ingot: [{colours: &aluminium [4e6874, 94b4c0, bcd8e0, dcf0f4, ffffff], at: [1, 4], pixels: *ingot}]
titanium_ingot: [{colours: &titanium [2c2648, 5c5488, 8078b0, a8a2d2, dcd8f6], at: [1, 4], pixels: *ingot}]
red_gold_ingot: [{colours: &red_gold [5c1c1c, b04c40, dc7460, f4a084, ffdcc4], at: [1, 4], pixels: *ingot}]
bronze_ingot: [{colours: &bronze [38280e, 74561e, 9c7a30, bf9e4c, e6d08c], at: [1, 4], pixels: *ingot}]

iron_plate:
  - colours: *iron
    at: [1, 2]
    pixels: &plate |
      .000000000000.
      04444444444430
      04122222222110
      04222243222210
      04222432222210
      04224322232210
      04243222322210
      04232223222210
      04222222222210
      04122222222110
      03111111111110
      .000000000000.
copper_plate: [{colours: *copper, at: [1, 2], pixels: *plate}]
steel_plate: [{colours: *steel, at: [1, 2], pixels: *plate}]
aluminium_plate: [{colours: *aluminium, at: [1, 2], pixels: *plate}]
titanium_plate: [{colours: *titanium, at: [1, 2], pixels: *plate}]

iron_grit:
  - colours: *iron
    at: [1, 4]
    pixels: &grit |
      ......00......
      .....0430.....
      ....034320..3.
      .2.03323210...
      ...04232120...
      ..0332422110..
      .032332212110.
      03423221221110
      02212121111110
      .000000000000.
copper_grit: [{colours: *copper, at: [1, 4], pixels: *grit}]
gold_grit: [{colours: *gold, at: [1, 4], pixels: *grit}]
aluminium_grit: [{colours: *aluminium, at: [1, 4], pixels: *grit}]
titanium_grit: [{colours: *titanium, at: [1, 4], pixels: *grit}]

coal:
  - colours: [0e0e12, 1b1b20, 2c2c33, 484852, 787886]
    at: [2, 3]
    pixels: |
      ....0000....
      ..00343200..
      .0334322210.
      033322232110
      032221342110
      022213322110
      012212221110
      .0111121110.
      ..00111100..
      ....0000....
charcoal:
  - colours: [140f0c, 261d18, 3a2d25, 54443a, 7a685a]
    at: [2, 2]
    pixels: |
      .......000..
      ......03420.
      .....0342210
      ....03213210
      ...034221210
      ..032132110.
      .000221110..
      044302110...
      04213010....
      03113000....
      .0330.......
      ..00........
coke:
  - colours: [22242a, 484c56, 6a707c, 8e95a2, c4cad4]
    at: [2, 2]
    pixels: |
      ...000.00...
      ..03430330..
      .0330332420.
      034332202210
      030324222010
      .03222032110
      033202221110
      03222120110.
      .0210111010.
      ..011101110.
      ...000.000..
slag:
  - colours: [2c2a22, 545240, 747458, 969a74, b8d0b0]
    at: [1, 4]
    pixels: |
      ....000.......
      ...03430.000..
      ..03322103420.
      .032012223210.
      0342112420110.
      03222032211110
      .0112211110110
      ..00011100000.
      .....000......
creosote:
  - colours: [3a4650, a9cbd6, f4fcff, 8a6337, 4a2810, 6e3e16, a06a2a]
    at: [3, 1]
    pixels: |
      ...0000...
      ...0330...
      ..003300..
      ...0210...
      ...0210...
      ..021110..
      .02111110.
      0266666650
      0255555540
      0265555540
      0555555440
      0555554440
      .04444440.
      ..000000..
fuel_oil:
  - colours: [3c1212, 84221e, b0322a, d65444, c2cad6, f8dc5c]
    at: [2, 1]
    pixels: |
      .000.000000.
      .040.033320.
      004000300200
      033333333320
      032222222210
      032222522210
      032225522210
      032255552210
      032255552210
      032225522210
      032222222210
      032222222210
      021111111110
      .0000000000.
stick:
  - colours: &wood [3d2a18, 74512d, a07a46]
    at: [2, 2]
    pixels: |
      .........00.
      ........0210
      ....00.0210.
      ....020210..
      .....0210...
      ....0210....
      ...0210.....
      ..0210......
      .0210.......
      0210........
      010.........
      .0..........

tool_handle:
  - colours: *wood
    at: [1, 4]
    pixels: |
      .........00
      ........021
      .......0210
      ......0210.
      .....0210..
      ....0210...
      ...0210....
      ..0210.....
      .0210......
      0210.......
      .00........
wooden_pickaxe:
  - tool_handle
  - colours: &wooden [3d2a18, 74512d, a07a46, b79057, d2b078]
    at: [3, 1]
    pixels: &pickaxe |
      ..000000....
      .04444330000
      ..0002233430
      .....0012320
      .......02320
      ........0230
      ........0230
      .........030
      .........020
      .........020
      .........010
      ..........0.
stone_pickaxe: [tool_handle, {colours: &stone [2e2f35, 5e6068, 777980, 8c8e92, a8aaae], at: [3, 1], pixels: *pickaxe}]
iron_pickaxe: [tool_handle, {colours: *iron, at: [3, 1], pixels: *pickaxe}]
bronze_pickaxe: [tool_handle, {colours: *bronze, at: [3, 1], pixels: *pickaxe}]
steel_pickaxe: [tool_handle, {colours: *steel, at: [3, 1], pixels: *pickaxe}]
titanium_pickaxe: [tool_handle, {colours: *titanium, at: [3, 1], pixels: *pickaxe}]

wooden_axe:
  - tool_handle
  - colours: *wooden
    at: [4, 0]
    pixels: &axe |
      ....00......
      ...0440.....
      ..04320.....
      .043320.00..
      04332220320.
      04322222210.
      .000012210..
      .....01110..
      ......000...
stone_axe: [tool_handle, {colours: *stone, at: [4, 0], pixels: *axe}]
iron_axe: [tool_handle, {colours: *iron, at: [4, 0], pixels: *axe}]
bronze_axe: [tool_handle, {colours: *bronze, at: [4, 0], pixels: *axe}]
steel_axe: [tool_handle, {colours: *steel, at: [4, 0], pixels: *axe}]
titanium_axe: [tool_handle, {colours: *titanium, at: [4, 0], pixels: *axe}]

wooden_shovel:
  - tool_handle
  - colours: *wooden
    at: [8, 1]
    pixels: &shovel |
      ...0000
      ..04440
      .043320
      0433220
      0332210
      .02210.
      ..000..
stone_shovel: [tool_handle, {colours: *stone, at: [8, 1], pixels: *shovel}]
iron_shovel: [tool_handle, {colours: *iron, at: [8, 1], pixels: *shovel}]
bronze_shovel: [tool_handle, {colours: *bronze, at: [8, 1], pixels: *shovel}]
steel_shovel: [tool_handle, {colours: *steel, at: [8, 1], pixels: *shovel}]
titanium_shovel: [tool_handle, {colours: *titanium, at: [8, 1], pixels: *shovel}]

wooden_hoe:
  - tool_handle
  - colours: *wooden
    at: [4, 1]
    pixels: &hoe |
      ..00000...
      .0444330..
      043222320.
      0200012210
      .0...01110
      ......000.
stone_hoe: [tool_handle, {colours: *stone, at: [4, 1], pixels: *hoe}]
iron_hoe: [tool_handle, {colours: *iron, at: [4, 1], pixels: *hoe}]
bronze_hoe: [tool_handle, {colours: *bronze, at: [4, 1], pixels: *hoe}]
steel_hoe: [tool_handle, {colours: *steel, at: [4, 1], pixels: *hoe}]
titanium_hoe: [tool_handle, {colours: *titanium, at: [4, 1], pixels: *hoe}]

hammer:
  - tool_handle
  - colours: *steel
    at: [5, 0]
    pixels: |
      ...00......
      ..0440.....
      .043330....
      04333220...
      033222220..
      .012222420.
      ..012243320
      ...01233210
      ....012210.
      .....0110..
      ......00...

# For blocks whose front would make a poor icon.
hopper_icon:
  - colours: *steel
    at: [1, 2]
    pixels: |
      00000000000000
      04444444444430
      03000000000020
      03333333332220
      00222222221100
      ..0111111110..
      ..0332222110..
      ...03222110...
      ....032210....
      .....0320.....
      .....0320.....
      .....0000.....
conveyor_icon:
  - colours: [17181d, 44464f, 8f99a8, c2cad6, e6b422]
    at: [0, 3]
    pixels: |
      .........4......
      ....4444444.....
      ....4444444.....
      .........4......
      ................
      ..000000000000..
      .01111111111110.
      0132013201320110
      0122012201220110
      .01111111111110.
      ..000000000000..
