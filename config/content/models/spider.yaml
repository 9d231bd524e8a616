scale: 20
colours: {coat: 54406c, mark: f09030, fang: f0e8d0, eye: ff5040}

textures:
  fur: [{noise: [coat-25, coat-10, coat, coat+8]}]
  banded: [fur, {colours: [mark], pixels: "0\n0\n.\n.\n.\n.\n0\n.\n.\n.\n.\n.\n."}]
  chevrons:
    - fur
    - colours: [mark, fang]
      pixels: |
        ........
        ...11...
        ..0000..
        .00..00.
        ...11...
        ..0000..
        .00..00.
        ...00...
        ..0..0..
        ........
  dotted: [fur, {colours: [mark], at: [2, 2], pixels: "00..0..0\n00......"}]

parts:
  body:
    pivot: [0, 6, 0]
    boxes: [{box: [-3.5, -2.5, -6, 3.5, 2.5, 1.5], skin: fur}]
  abdomen:
    on: body
    pivot: [0, 1, 1]
    turn: [-14, 0, 0]
    boxes:
      - {box: [-5.5, -2.5, 0, 5.5, 4, 11], skin: fur, sides: dotted}
      - {box: [-4, -3.6, 1, 4, 5.4, 12], skin: fur, top: chevrons, back: chevrons}
  head:
    on: body
    pivot: [0, 0.5, -6]
    looks: true
    boxes:
      - {box: [-4, -2.5, -4.5, 4, 3.5, 0.5], skin: fur}
      - {box: [0.4, -0.4, -4.9, 2.6, 1.8, -4.5], skin: eye, glows: true, pair: true}
      - {box: [0.7, 0.9, -5, 1.4, 1.5, -4.9], skin: fang, glows: true, pair: true}
      - {box: [3, 1, -4.8, 4.2, 2.1, -3.7], skin: eye, glows: true, pair: true}
      - {box: [1.4, 2.3, -4.8, 2.3, 3.1, -4.5], skin: eye, glows: true, pair: true}
  fangs:
    on: head
    pivot: [0, -1, -4.5]
    boxes:
      - {box: [0.6, -2, -1.4, 2.6, 0, 0.4], skin: mark-15, pair: true}
      - {box: [0.9, -3.8, -1.1, 1.7, -2, -0.3], skin: fang, pair: true}
  right_1: {on: body, pivot: [3, 0, -5], turn: [38, 42, 0], boxes: &thigh [{box: [-0.8, -0.8, -8, 0.8, 0.8, 0], skin: fur}]}
  right_2: {on: body, pivot: [3, 0, -3.4], turn: [38, 74, 0], boxes: *thigh}
  right_3: {on: body, pivot: [3, 0, -1.8], turn: [38, 106, 0], boxes: *thigh}
  right_4: {on: body, pivot: [3, 0, 0], turn: [38, 136, 0], boxes: *thigh}
  left_1: {on: body, pivot: [-3, 0, -5], turn: [38, -42, 0], boxes: *thigh}
  left_2: {on: body, pivot: [-3, 0, -3.4], turn: [38, -74, 0], boxes: *thigh}
  left_3: {on: body, pivot: [-3, 0, -1.8], turn: [38, -106, 0], boxes: *thigh}
  left_4: {on: body, pivot: [-3, 0, 0], turn: [38, -136, 0], boxes: *thigh}
  right_shin_1: {on: right_1, pivot: [0, 0, -7.6], turn: [-8, 0, 0], boxes: &shin [{box: [-0.65, -12, -0.65, 0.65, 0.8, 0.65], skin: banded}]}
  right_shin_2: {on: right_2, pivot: [0, 0, -7.6], turn: [-8, 0, 0], boxes: *shin}
  right_shin_3: {on: right_3, pivot: [0, 0, -7.6], turn: [-8, 0, 0], boxes: *shin}
  right_shin_4: {on: right_4, pivot: [0, 0, -7.6], turn: [-8, 0, 0], boxes: *shin}
  left_shin_1: {on: left_1, pivot: [0, 0, -7.6], turn: [-8, 0, 0], boxes: *shin}
  left_shin_2: {on: left_2, pivot: [0, 0, -7.6], turn: [-8, 0, 0], boxes: *shin}
  left_shin_3: {on: left_3, pivot: [0, 0, -7.6], turn: [-8, 0, 0], boxes: *shin}
  left_shin_4: {on: left_4, pivot: [0, 0, -7.6], turn: [-8, 0, 0], boxes: *shin}

animations:
  idle:
    every: 2.4
    moves:
      - {part: abdomen, pitch: [3, -3]}
      - {part: fangs, pitch: [0, 18, 0, 18, 0, 0]}
  walk:
    every: 1.1
    moves:
      - {part: [right_1, right_3], yaw: [14, 0, -14, 0], pitch: [0, 16, 0, 0]}
      - {part: [right_2, right_4], yaw: [-14, 0, 14, 0], pitch: [0, 0, 0, 16]}
      - {part: [left_1, left_3], yaw: [14, 0, -14, 0], pitch: [0, 0, 0, 16]}
      - {part: [left_2, left_4], yaw: [-14, 0, 14, 0], pitch: [0, 16, 0, 0]}
  strike:
    moves:
      - {part: body, pitch: [0, 24, -4], y: [0, 2, 0], z: [0, 1, -3]}
      - {part: [right_1, left_1], pitch: [0, 35, 5]}
      - {part: fangs, pitch: [0, 55, 0]}

sounds:
  idle: {sound: spider, volume: 60}
  hurt: spider_hurt
  death: {sound: spider_hurt, pitch: 60}
  step: {sound: stone_step, volume: 14, pitch: 240}
