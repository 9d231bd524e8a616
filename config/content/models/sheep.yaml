colours: {wool: f0ebdf, face: 4c4044, hide: e4bcac, hoof: 2c2628}
variants:
  white: {}
  grey: {wool: 9c9ca2, face: 3c3a42, hide: c0aaa8}
  brown: {wool: 8c5c38, face: e0c8a4, hide: c89c7c}
  black: {wool: 38343c, face: d4ccc4, hide: 80727a}

textures:
  fleece:
    - {noise: [wool-6, wool, wool, wool+8], blotch: [2, 2], grain: 30}
    - colours: [wool-16]
      pixels: |
        0..0....
        .00.....
        ........
        ....0..0
        .....00.
        ........
  eyes:
    - face
    - colours: [ffffff, 181418]
      pixels: |
        ......
        ......
        01..10
        ......
        ......
        ......
  muzzle: [face+12, {colours: [d88890, hoof], pixels: ".00.\n....\n.11."}]
  shin: [face, {colours: [hoof], at: [0, 6], pixels: "000"}]
  stubble: [{noise: [hide, hide, hide, hide-6, hide, wool]}]

parts:
  body:
    pivot: [0, 7, 0]
    boxes:
      - {box: [-4, 0, -6, 4, 7, 7], skin: stubble, when: shorn}
      - {box: [-6, 0.5, -6, 6, 8, 7], skin: fleece, unless: shorn}
      - {box: [-4.5, -1, -7, 4.5, 9.5, 6], skin: fleece, unless: shorn}
      - {box: [-4, 1.5, 6, 4, 7.5, 8.2], skin: fleece, unless: shorn}
  tail:
    on: body
    pivot: [0, 6, 7.5]
    boxes: [{box: [-1.5, -3, -0.6, 1.5, 0.6, 2], skin: fleece}]
  head:
    on: body
    pivot: [0, 6, -6]
    looks: true
    boxes:
      - {box: [-3, -1, -5.5, 3, 5, 0.5], skin: face-4, front: eyes}
      - {box: [-2, -1.2, -7.5, 2, 1.8, -5.5], skin: face+12, front: muzzle}
      - {box: [-3.5, 4, -6, 3.5, 6.2, 1], skin: fleece}
  right_ear:
    on: head
    pivot: [3, 3.2, -2]
    turn: [0, 0, 25]
    boxes: [{box: [-0.5, -0.9, -0.5, 3.2, 0.9, 0.5], skin: face-4, front: hide}]
  left_ear:
    on: head
    pivot: [-3, 3.2, -2]
    turn: [0, 0, -25]
    boxes: [{box: [-3.2, -0.9, -0.5, 0.5, 0.9, 0.5], skin: face-4, front: hide}]
  front_right: {pivot: [2.6, 7, -4], boxes: &leg [{box: [-1.2, -7, -1.2, 1.2, 0.2, 1.2], skin: shin}]}
  front_left: {pivot: [-2.6, 7, -4], boxes: *leg}
  back_right: {pivot: [2.6, 7, 4.6], boxes: *leg}
  back_left: {pivot: [-2.6, 7, 4.6], boxes: *leg}

animations:
  idle:
    every: 4
    moves:
      - {part: tail, roll: [0, 0, 0, 25, -25, 25, 0, 0]}
      - {part: right_ear, roll: [0, -22, 0, 0, 0, 0, 0, 0]}
      - {part: head, roll: [3, -3]}
  walk:
    every: 1.1
    moves:
      - {part: [front_right, back_left], pitch: [32, -32]}
      - {part: [front_left, back_right], pitch: [-32, 32]}
      - {part: body, y: [-0.4, 0.2, -0.4, 0.2]}
  graze:
    every: 0.6
    moves:
      - {part: body, pitch: -8}
      - {part: head, y: -4.5, z: -1, pitch: [-42, -52]}

sounds:
  idle: {sound: sheep, volume: 70}
  hurt: sheep_hurt
  death: {sound: sheep_hurt, pitch: 75}
  step: {sound: grass_step, volume: 20, pitch: 115}
