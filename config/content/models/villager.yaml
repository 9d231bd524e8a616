# docs/creatures.md explains the keys. x is the creature's right, y up, and z its back.
scale: 20
colours: {skin: e0aa80, hair: 8a5526, shirt: e6dcc0, trousers: 3f68a8, eye: 2a2024, white: f6f2e8,
          boot: 4a3020, wood: 8a6238, iron: b4bac2, straw: e2bc54, gold: e8b830, red: c03a30,
          leather: 7a4a28}
variants:
  farmer: {shirt: 6aa048}
  librarian: {skin: ecc4a4, hair: c8c8d0, shirt: 74408c, trousers: 3c3048}
  priest: {skin: a87048, hair: 2c2220, shirt: f0ece0, trousers: f0ece0}
  smith: {skin: c48658, hair: 241c1a, shirt: 565c68, trousers: 38363c}
  butcher: {skin: eeb498, hair: b4521e, shirt: f0ece4, trousers: 50443c}
  engineer: {skin: 86563a, hair: 1e1816, shirt: 34485c, trousers: ec7a1c}

textures:
  face:
    - skin
    - colours: [hair, white, eye, e0505038, skin-45]
      pixels: |
        0000000000
        0000.00000
        00......00
        ..........
        ..12..21..
        ..12..21..
        .33....33.
        ...4..4...
        ....44....
        ..........
  temple:
    - skin
    - colours: [hair, hair-15]
      pixels: |
        000100000
        000000100
        001000000
        ...000010
        ......000
        ......100
        ......000
        ......001
        .........
        .........
  nape: [hair, {colours: [skin], at: [0, 8], pixels: "0000000000\n0000000000"}]
  eyelids: [{colours: [skin, skin-55], pixels: "0\n1"}]
  tunic: [shirt, {colours: [boot, trousers], at: [0, 10], pixels: "0000000000\n1111111111\n1111111111"}]
  dungarees:
    - shirt
    - colours: [trousers, trousers-20, gold]
      pixels: |
        ..0....0..
        ..0....0..
        ..0....0..
        ..200002..
        ..000000..
        ..011110..
        ..010010..
        ..001100..
        0000000000
        0000000000
        0000000000
        0000000000
        0000110000
  gown:
    - shirt
    - colours: [white, gold, shirt-30]
      pixels: |
        ..200002..
        ...2002...
        ....22....
        ....12....
        ....22....
        ....22....
        ....12....
        ....22....
        ....22....
        ....12....
        ....22....
        ....22....
        ....22....
  skirt: [shirt, {colours: [gold], at: [0, 7], pixels: "00000000000"}]
  stole: [gold, {colours: [red], at: [0, 13], pixels: "00\n..\n00"}]
  mitre: [white, {colours: [gold], pixels: "...00...\n...00...\n...00...\n00000000"}]
  hide_apron: [leather, {colours: [leather-35, iron], at: [0, 3], pixels: "00011000\n........\n.000000.\n.0....0.\n.000000."}]
  stripes: [{colours: [white, red], pixels: "10011001"}]
  thatch: [{noise: [straw-18, straw, straw, straw+25], blotch: [2, 1]}]
  spectacles:
    - colours: [gold-25, d0ecff]
      pixels: |
        .000..000.
        00..00..00
        .0..00..0.
        .000..000.
  goggles: [{colours: [boot, iron, 70d8e8], pixels: "0122112210\n0122112210"}]
  pages: [white, {colours: [eye+40], pixels: "........\n.00..00.\n........\n.00..00.\n........"}]
  cover: [red, {colours: [gold], at: [1, 1], pixels: "000\n0.0\n000"}]
  blade: [iron, {colours: [white, eye], at: [0, 0], pixels: "0..1.\n0....\n0....\n0....\n0....\n0...."}]

parts:
  whole: {}
  right_leg:
    on: whole
    pivot: [2.5, 11, 0]
    boxes: &leg
      - {box: [-2, -8, -2, 2, 0, 2], skin: trousers}
      - {box: [-2.2, -11, -3.2, 2.2, -8, 2.2], skin: boot}
  left_leg: {on: whole, pivot: [-2.5, 11, 0], boxes: *leg}
  body:
    on: whole
    pivot: [0, 11, 0]
    boxes:
      - {box: [-5, 0, -3, 5, 13, 3], skin: tunic, only: [smith, butcher]}
      - {box: [-5, 0, -3, 5, 13, 3], skin: shirt, front: dungarees, back: dungarees, sides: tunic, only: [farmer, engineer]}
      - {box: [-5, 0, -3, 5, 13, 3], skin: shirt, front: gown, only: [librarian, priest]}
      - {box: [-5.5, -7, -3.8, 5.5, 1, 3.8], skin: skirt, top: shirt, only: [librarian, priest]}
      - {box: [1.5, -3, -4.1, 3.5, 13.3, 3.3], skin: stole, pair: true, only: priest}
      - {box: [-4, -5, -3.7, 4, 6, -3], skin: hide_apron, only: smith}
      - {box: [-3, 6, -3.5, 3, 12, -3], skin: leather, only: smith}
      - {box: [-4, -5, -3.7, 4, 11, -3], skin: stripes, only: butcher}
      - {box: [-5.2, 4, -3.2, 5.2, 5, 3.2], skin: red, only: butcher}
      - {box: [-3.5, 3, 3, 3.5, 11, 6], skin: iron-25, only: engineer, unless: sleeping}
  head:
    on: body
    pivot: [0, 13, 0]
    looks: true
    boxes:
      - {box: [-5, 0, -5, 5, 10, 4], skin: hair, front: face, sides: temple, back: nape, bottom: skin}
      - {box: [-1, 3, -6, 1, 4.6, -5], skin: skin-8}
      - {box: [5, 3, -1, 5.8, 5.5, 0.6], skin: skin-8, pair: true}
      - {box: [1, 4, -5.1, 3, 6, -5], skin: eyelids, pair: true, when: sleeping}
      - {box: [-4, -2.5, -5.6, 4, 1, -2], skin: hair, only: smith}
      - {box: [2, 1, -5.6, 5.2, 3, -2], skin: hair, pair: true, only: smith}
      - {box: [0.2, 2, -5.7, 3.8, 3.2, -5], skin: hair, pair: true, only: butcher}
      - {box: [-5, 3, -5.3, 5, 7, -5.3], skin: spectacles, only: librarian, unless: sleeping}
      - {box: [-2, 3, 4, 2, 7, 6.5], skin: hair, only: librarian}
  hat:
    on: head
    pivot: [0, 8, -0.5]
    unless: sleeping
    boxes:
      - {box: [-8, 0.4, -7.5, 8, 1.2, 7.5], skin: thatch, only: farmer}
      - {box: [-5.3, 1.2, -4.8, 5.3, 2.4, 4.8], skin: red, only: farmer}
      - {box: [-4.5, 2.4, -4, 4.5, 4.6, 4], skin: thatch, only: farmer}
      - {box: [-5.3, 0.6, -4.8, 5.3, 3, 4.8], skin: shirt-45, only: librarian}
      - {box: [-7, 3, -6.5, 7, 3.8, 6.5], skin: shirt-35, only: librarian}
      - {box: [-7.4, -1, -4, -6.6, 4, -3], skin: gold, only: librarian}
      - {box: [-5.3, 0.4, -4.8, 5.3, 2.2, 4.8], skin: gold, only: priest}
      - {box: [-4, 2.2, -3.5, 4, 5.2, 3.5], skin: white, front: mitre, back: mitre, only: priest}
      - {box: [-2, 5.2, -2.5, 2, 7, 2.5], skin: white, only: priest}
      - {box: [-5.3, -0.6, -4.8, 5.3, 2.3, 4.8], skin: red, only: smith}
      - {box: [0, -3, 4.8, 2, 0.6, 5.8], skin: red-15, only: smith}
      - {box: [-5.3, 0, -4.8, 5.3, 1.2, 4.8], skin: red, only: butcher}
      - {box: [-5.8, 1.2, -5.3, 5.8, 4, 5.3], skin: white, only: butcher}
      - {box: [-5.8, 0.4, -7, 5.8, 1.2, 5.3], skin: gold+10, only: engineer}
      - {box: [-5.2, 1.2, -4.7, 5.2, 3, 4.7], skin: gold+10, only: engineer}
      - {box: [-3.8, 3, -3.5, 3.8, 4.4, 3.5], skin: gold+10, only: engineer}
      - {box: [-1.2, 1.4, -5.9, 1.2, 3.6, -4.7], skin: fff8d0, glows: true, only: engineer}
      - {box: [-5, -10, -4.6, 5, -8, -2], skin: boot, front: goggles, only: engineer}
  right_arm:
    on: body
    pivot: [6.5, 11.5, 0]
    turn: [15, 0, -4]
    boxes: &arm
      - {box: [-1.5, -7, -2, 1.5, 1.4, 2], skin: shirt}
      - {box: [-1.3, -10.5, -1.5, 1.3, -7, 1.5], skin: skin}
  left_arm: {on: body, pivot: [-6.5, 11.5, 0], turn: [0, 0, 4], boxes: *arm}
  tool:
    on: right_arm
    pivot: [0, -9.3, 0]
    turn: [-75, 20, 0]
    unless: sleeping
    boxes:
      - {box: [-0.6, -3, -0.6, 0.6, 8, 0.6], skin: wood, only: [smith, butcher]}
      - {box: [-2, 7, -3.5, 2, 11, 3.5], skin: iron-35, front: iron, back: iron, only: smith}
      - {box: [-0.4, 4, -4, 0.4, 11, 1], skin: blade, only: butcher}
      - {box: [-0.6, -3, -0.9, 0.6, 7, 0.9], skin: red, only: engineer}
      - {box: [-0.8, 7, -2.6, 0.8, 9, 2.6], skin: iron, only: engineer}
      - {box: [-0.8, 9, -2.6, 0.8, 12, -1], skin: iron, only: engineer}
      - {box: [-0.8, 9, 1, 0.8, 12, 2.6], skin: iron, only: engineer}
  staff:
    on: right_arm
    pivot: [0.6, -9.3, -1.6]
    turn: [-24, 0, 12]
    unless: sleeping
    boxes:
      - {box: [-0.5, -12, -0.5, 0.5, 13, 0.5], skin: wood, only: [farmer, priest]}
      - {box: [-2.8, 13, -0.5, 2.8, 14, 0.5], skin: iron, only: farmer}
      - {box: [-0.4, 14, -0.4, 0.4, 19, 0.4], skin: iron, only: farmer}
      - {box: [2, 14, -0.4, 2.8, 19, 0.4], skin: iron, pair: true, only: farmer}
      - {box: [-1.8, 13, -1.8, 1.8, 14, 1.8], skin: gold, only: priest}
      - {box: [-1.3, 14, -1.3, 1.3, 17, 1.3], skin: fff0a0, glows: true, only: priest}
      - {box: [-1.8, 17, -1.8, 1.8, 18, 1.8], skin: gold, only: priest}
  book:
    on: right_arm
    pivot: [0, -10, -1]
    only: librarian
    unless: sleeping
    boxes:
      - {box: [-1.6, -4, -4, 1.6, 3, 1], skin: white, sides: cover, back: red, unless: working}
      - {box: [-7, -4.5, -1.6, 1, 1, -0.6], skin: red, front: pages, when: working}

animations:
  idle:
    every: 5
    moves:
      - {part: head, yaw: [0, 0, 12, 12, 0, -10], roll: [0, 2, 0, -2]}
      - {part: left_arm, roll: [0, 3]}
  walk:
    every: 1.5
    moves:
      - {part: right_leg, pitch: [32, -32]}
      - {part: left_leg, pitch: [-32, 32]}
      - {part: right_leg, pitch: [-16, 16], only: [librarian, priest]}
      - {part: left_leg, pitch: [16, -16], only: [librarian, priest]}
      - {part: left_arm, pitch: [30, -30]}
      - {part: right_arm, pitch: [-12, 12]}
      - {part: whole, y: [-0.6, 0.3, -0.6, 0.3], roll: [2, -2]}
  work:
    every: 1.2
    moves:
      - {part: head, pitch: -14}
      - {part: right_arm, pitch: [110, 20, 20, 70], only: [smith, butcher]}
      - {part: body, pitch: [0, -10, -10, -4], only: [smith, butcher]}
      - {part: right_arm, pitch: 55, yaw: [-30, 10], only: engineer}
      - {part: left_arm, pitch: 55, yaw: 20, only: [smith, butcher, engineer]}
      - {part: [right_arm, left_arm], pitch: [15, 50], only: farmer}
      - {part: staff, pitch: [-125, -150], roll: -12, only: farmer}
      - {part: body, pitch: [-4, -16], only: farmer}
      - {part: right_arm, pitch: 50, yaw: -18, only: librarian}
      - {part: left_arm, pitch: [62, 70], yaw: 22, only: librarian}
      - {part: book, pitch: 55, only: librarian}
      - {part: left_arm, pitch: [110, 125], only: priest}
      - {part: right_arm, pitch: [45, 55], only: priest}
      - {part: staff, pitch: [-45, -55], only: priest}
  sleep:
    every: 4
    moves:
      - {part: whole, yaw: 180, pitch: 90, y: 3, z: 7}
      - {part: right_arm, pitch: -15}
      - {part: body, z: [0, -0.4]}

sounds:
  idle: {sound: villager, volume: 60}
  hurt: villager_hurt
  death: {sound: villager_hurt, pitch: 75}
  step: {sound: stone_step, volume: 22, pitch: 90}
