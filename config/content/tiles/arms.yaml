# Weapons and armour, in the colours of items.yaml: outline, dark, middle, light and glint.
sword_hilt:
  - colours: [2a1c10, 74512d, a07a46, c08e1a, f8dc5c]
    at: [0, 7]
    pixels: |
      ..00.....
      .0440....
      ..0440...
      ...0430..
      ..020330.
      .02100330
      0410..00.
      0340.....
      .00......
wooden_sword:
  - colours: &wooden [3d2a18, 74512d, a07a46, b79057, d2b078]
    at: [4, 0]
    pixels: &blade |
      .........000
      .......00440
      ......044320
      .....044320.
      ....044320..
      ...044320...
      ..044320....
      .044320.....
      044320......
      .0320.......
      ..00........
  - sword_hilt
stone_sword: [{colours: &stone [2e2f35, 5e6068, 777980, 8c8e92, a8aaae], at: [4, 0], pixels: *blade}, sword_hilt]
iron_sword: [{colours: &iron [4a4a52, 8e8e96, b8b8be, d8d8dc, f8f8fa], at: [4, 0], pixels: *blade}, sword_hilt]
bronze_sword: [{colours: &bronze [38280e, 74561e, 9c7a30, bf9e4c, e6d08c], at: [4, 0], pixels: *blade}, sword_hilt]
steel_sword: [{colours: &steel [1c2028, 3e4654, 5a6576, 7c899c, b0bccc], at: [4, 0], pixels: *blade}, sword_hilt]
titanium_sword: [{colours: &titanium [2c2648, 5c5488, 8078b0, a8a2d2, dcd8f6], at: [4, 0], pixels: *blade}, sword_hilt]

bow:
  - colours: [3d2a18, 74512d, b08850, e4e4e0, 8c2820]
    at: [1, 1]
    pixels: |
      .......000000.
      .....002222210
      ...00221000003
      ..04410.....3.
      ..0440.....3..
      .0210.....3...
      .020.....3....
      0210....3.....
      020....3......
      020...3.......
      020..3........
      020.3.........
      0103..........
      .03...........
arrow:
  - colours: [3a3c44, 8e9098, d0d2d8, 5c3e20, a07a46, f4f4f8, c44434]
    at: [1, 1]
    pixels: |
      ..........0000
      ........002220
      .........02210
      .........4110.
      ........43.00.
      .......43.....
      ......43......
      .....43.......
      ..5543........
      .6643.........
      55435.........
      .4365.........
      43.6..........
      ...5..........

leather_helmet:
  - colours: &leather [3c200e, 74401c, 965828, b27038, cc9054]
    at: [2, 2]
    pixels: &helmet |
      ....0000....
      ..00443300..
      .0443332220.
      .0433322220.
      043333222210
      044443333320
      011112211110
      032002200210
      0320.00.0210
      0320....0210
      .010....010.
      ..0......0..
iron_helmet: [{colours: *iron, at: [2, 2], pixels: *helmet}]
bronze_helmet: [{colours: *bronze, at: [2, 2], pixels: *helmet}]
steel_helmet: [{colours: *steel, at: [2, 2], pixels: *helmet}]
titanium_helmet: [{colours: *titanium, at: [2, 2], pixels: *helmet}]

leather_chestplate:
  - colours: *leather
    at: [1, 1]
    pixels: &chestplate |
      ..000....000..
      .04430..03320.
      04433300322220
      04334333222210
      03313343221110
      .000334322000.
      ...03343210...
      ...03343210...
      ...03332210...
      ...01111110...
      ..0434333220..
      ..0323222110..
      ...00000000...
iron_chestplate: [{colours: *iron, at: [1, 1], pixels: *chestplate}]
bronze_chestplate: [{colours: *bronze, at: [1, 1], pixels: *chestplate}]
steel_chestplate: [{colours: *steel, at: [1, 1], pixels: *chestplate}]
titanium_chestplate: [{colours: *titanium, at: [1, 1], pixels: *chestplate}]

leather_leggings:
  - colours: *leather
    at: [3, 1]
    pixels: &leggings |
      0000000000
      0444333320
      0111441110
      0433222210
      0433222210
      0332002210
      0330..0210
      0440..0330
      0320..0210
      0320..0210
      0320..0210
      0210..0110
      0000..0000
iron_leggings: [{colours: *iron, at: [3, 1], pixels: *leggings}]
bronze_leggings: [{colours: *bronze, at: [3, 1], pixels: *leggings}]
steel_leggings: [{colours: *steel, at: [3, 1], pixels: *leggings}]
titanium_leggings: [{colours: *titanium, at: [3, 1], pixels: *leggings}]

leather_boots:
  - colours: *leather
    at: [0, 3]
    pixels: &boots |
      ..00000..00000..
      ..04430..04330..
      ..01110..01110..
      ..03320..03210..
      ..03320..03210..
      .003220..032200.
      0443220..0322330
      0332210..0222210
      0111110..0111110
      0000000..0000000
iron_boots: [{colours: *iron, at: [0, 3], pixels: *boots}]
bronze_boots: [{colours: *bronze, at: [0, 3], pixels: *boots}]
steel_boots: [{colours: *steel, at: [0, 3], pixels: *boots}]
titanium_boots: [{colours: *titanium, at: [0, 3], pixels: *boots}]
