scale: 20
colours: {flesh: 9cb490, moss: 4c7c34, rag: 7c6044, dark: 20241c, bone: e0dcc0, cap: d04030}

textures:
  rot: [{noise: [flesh-14, flesh, flesh, flesh+8], blotch: [2, 2], grain: 30}]
  mossy: [{noise: [moss-20, moss, moss+14]}]
  scalp: [rot, {colours: [moss, moss-20], at: [0, 0], pixels: "001000100\n0.00.0010\n...0..000\n.......0."}]
  face:
    - rot
    - colours: [moss, flesh-55, dark, bone]
      pixels: |
        000.0000.0
        0....0....
        .1111.....
        .1111.111.
        .1111.111.
        .1111.....
        .....1....
        ..232232..
        ..222222..
        ...3......
  sacking: [{noise: [rag-18, rag, rag, rag+10], blotch: [1, 2]}]
  shirt:
    - sacking
    - colours: [flesh, flesh-45, bone, rag+45]
      pixels: |
        ...0000...
        ....00....
        ..........
        .111......
        .2221.....
        .1111..33.
        .222...33.
        ..1.......
        ..........
        3333333333
        .....3....
        .....3....
  tatters: [{colours: [rag-10, rag-25], pixels: "01001000100\n0.01.00.100\n0..0..0..0.\n...1.....0."}]
  toadstool: [cap, {colours: [bone], pixels: ".0..\n...0\n0...\n..0."}]

parts:
  right_leg:
    pivot: [2.5, 12, 0]
    boxes:
      - {box: [-2, -7, -2, 2, 0, 2], skin: dark+16}
      - {box: [-1.5, -10, -1.5, 1.5, -7, 1.5], skin: rot}
      - {box: [-2, -12, -3.4, 2, -10, 1.8], skin: rot}
  left_leg:
    pivot: [-2.5, 12, 0]
    turn: [0, 14, 0]
    boxes:
      - {box: [-2, -9, -2, 2, 0, 2], skin: dark+16}
      - {box: [-2.2, -12, -3.4, 2.2, -9, 2.2], skin: rag-35}
  body:
    pivot: [0, 12, 0]
    turn: [-12, 0, 3]
    boxes:
      - {box: [-5, 0, -3, 5, 12, 3], skin: sacking, front: shirt}
      - {box: [-5.2, -3.5, -3.2, 5.2, 0.5, 3.2], skin: tatters, top: clear, bottom: clear}
      - {box: [-5.4, 9, 0, 0, 12.6, 3.8], skin: mossy}
  head:
    on: body
    pivot: [0, 12, -1]
    turn: [10, 0, -9]
    looks: true
    boxes:
      - {box: [-5, 0, -5, 5, 10, 4], skin: scalp, front: face, top: mossy, bottom: rot}
      - {box: [1.2, 4.6, -5.3, 3.4, 7.2, -5], skin: f4f060, glows: true}
      - {box: [-3.2, 5.3, -5.3, -1.8, 6.6, -5], skin: f4f060, glows: true}
      - {box: [-3, 10, -1, -1.6, 12, 0.4], skin: bone}
      - {box: [-4.8, 12, -2.8, 0.2, 13.6, 2.2], skin: toadstool}
  right_arm:
    on: body
    pivot: [6.5, 10.5, 0]
    turn: [88, 0, 0]
    boxes: &arm
      - {box: [-1.6, -4, -1.8, 1.6, 1.4, 1.8], skin: sacking}
      - {box: [-1.2, -10, -1.2, 1.2, -4, 1.2], skin: rot}
      - {box: [-1.7, -13, -1, 1.7, -10, 2.4], skin: rot}
  left_arm: {on: body, pivot: [-6.5, 10.5, 0], turn: [55, 0, 4], boxes: *arm}

animations:
  idle:
    every: 3.4
    moves:
      - {part: head, roll: [5, -5]}
      - {part: right_arm, pitch: [5, -5]}
      - {part: left_arm, pitch: [-6, 6]}
  walk:
    every: 1.6
    moves:
      - {part: right_leg, pitch: [32, -28]}
      - {part: left_leg, pitch: [-26, 14]}
      - {part: body, roll: [6, -6], y: [-0.8, 0]}
  strike:
    moves:
      - {part: right_arm, pitch: [0, 60, -35]}
      - {part: left_arm, pitch: [0, 90, -5]}
      - {part: body, pitch: [0, 6, -16]}

sounds:
  idle: {sound: zombie, volume: 80}
  hurt: zombie_hurt
  death: {sound: zombie_hurt, pitch: 65}
  step: {sound: gravel_step, volume: 30, pitch: 60}
