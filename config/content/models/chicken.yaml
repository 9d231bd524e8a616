scale: 24
colours: {plume: f4ead4, russet: c8702c, red: dc3428, yellow: f0b428, chick: ffe060, dark: 201c20,
          sheen: 2c4c44}

textures:
  feathers: [plume, {colours: [plume-16, russet], pixels: "....\n.0..\n....\n...1"}]
  wing: [russet, {colours: [russet-30, russet+30], pixels: "1111111\n.......\n..0.0.0\n.0.0.00"}]

parts:
  body:
    pivot: [0, 4, 0]
    boxes:
      - {box: [-3.5, 1, -4, 3.5, 7, 4.5], skin: feathers, unless: young}
      - {box: [-2.5, 0, -4.8, 2.5, 5.5, 3.5], skin: feathers, unless: young}
      - {box: [-3.5, 0, -4, 3.5, 7, 4], skin: chick, when: young}
  tail:
    on: body
    pivot: [0, 5.5, 3.5]
    turn: [28, 0, 0]
    unless: young
    boxes:
      - {box: [-2, -1, -1.4, 2, 3.5, 1.4], skin: russet}
      - {box: [-0.8, 0, -1, 0.8, 6.5, 2.2], skin: sheen}
  head:
    on: body
    pivot: [0, 6, -3]
    looks: true
    boxes:
      - {box: [-2, -0.5, -2.4, 2, 5.5, 1.6], skin: russet+25, unless: young}
      - {box: [-2, 0, -2.4, 2, 5, 1.6], skin: chick, when: young}
      - {box: [1.1, 3.3, -2.5, 2.05, 4.4, -1.4], skin: dark, pair: true}
      - {box: [-0.9, 2.2, -4.2, 0.9, 3.4, -2.4], skin: yellow-6}
      - {box: [-0.6, 0.4, -3.3, 0.6, 2.2, -2.4], skin: red, unless: young}
      - {box: [-0.5, 5.5, -2.4, 0.5, 6.6, 1.2], skin: red, unless: young}
      - {box: [-0.5, 6.6, -1.8, 0.5, 7.6, -0.8], skin: red, unless: young}
      - {box: [-0.5, 6.6, 0, 0.5, 7.3, 1], skin: red, unless: young}
  right_wing:
    on: body
    pivot: [3.7, 6, 0]
    boxes: &wing
      - {box: [-0.5, -4, -3, 0.5, 0, 4], skin: wing, unless: young}
      - {box: [-0.5, -4, -2, 0.5, -1, 2], skin: chick-10, when: young}
  left_wing: {on: body, pivot: [-3.7, 6, 0], boxes: *wing}
  right_leg:
    pivot: [1.5, 4.5, 0.5]
    boxes: &leg
      - {box: [-0.4, -4, -0.4, 0.4, 0, 0.4], skin: yellow}
      - {box: [-1.1, -4.5, -2.2, 1.1, -4, 0.8], skin: yellow}
  left_leg: {pivot: [-1.5, 4.5, 0.5], boxes: *leg}

animations:
  idle:
    every: 3.2
    moves:
      - {part: head, yaw: [0, 0, 30, 30, 0, -25, -25, 0]}
      - {part: right_wing, roll: [0, 0, 0, 0, 0, 0, -35, 0]}
      - {part: left_wing, roll: [0, 0, 0, 0, 0, 0, 35, 0]}
  walk:
    every: 0.55
    moves:
      - {part: right_leg, pitch: [40, -40]}
      - {part: left_leg, pitch: [-40, 40]}
      - {part: head, z: [-1, 0.6, -1, 0.6]}
      - {part: body, roll: [5, -5]}
  graze:
    every: 0.9
    moves:
      - {part: body, pitch: -32}
      - {part: head, y: -1.5, z: -1, pitch: [-15, -65, -30, -65, -15]}

sounds:
  idle: {sound: chicken, volume: 55}
  hurt: {sound: chicken_hurt, volume: 80}
  death: {sound: chicken_hurt, volume: 80, pitch: 78}
  step: {sound: grass_step, volume: 10, pitch: 190}
