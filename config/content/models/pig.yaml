colours: {pink: f0b0a0, spot: 6c5458, mud: 7c5c40, dark: 2c2024}

textures:
  hide: [{noise: [pink-4, pink, pink, pink+8], blotch: [2, 2], grain: 30}]
  flank:
    - hide
    - colours: [spot]
      pixels: |
        ..............
        ........000...
        ..00...00000..
        ..00...0000...
        ........00....
        .....0........
        ............0.
        ..............
        ..............
  face:
    - hide
    - colours: [dark, ffffff, e8707060]
      pixels: |
        ........
        ........
        .10..01.
        .00..00.
        2......2
        22....22
        ........
  snout: [pink-12, {colours: [pink-60], at: [0, 1], pixels: "0..0"}]
  trotter: [hide, {colours: [mud], at: [0, 2], pixels: "0.0\n000"}]

parts:
  body:
    pivot: [0, 4, 0]
    boxes:
      - {box: [-5, 0, -5.5, 5, 8, 6.5], skin: flank, bottom: hide}
      - {box: [-4, -0.7, -4.5, 4, 9.2, 7.3], skin: hide, top: flank}
  tail:
    on: body
    pivot: [0, 6.5, 7.3]
    boxes:
      - {box: [-0.4, -0.4, 0, 0.4, 0.4, 2.2], skin: pink-12}
      - {box: [-0.4, 0.4, 1.4, 0.4, 2, 2.2], skin: pink-12}
      - {box: [-0.4, 1.2, 0.5, 0.4, 2, 1.4], skin: pink-12}
  head:
    on: body
    pivot: [0, 4.5, -5]
    looks: true
    boxes:
      - {box: [-4, -3, -5, 4, 4, 0], skin: hide, front: face}
      - {box: [-2, -2.6, -6.8, 2, 0.2, -5], skin: pink-12, front: snout}
  right_ear:
    on: head
    pivot: [3, 3.6, -3]
    turn: [-35, 0, 25]
    boxes: [{box: [-1.4, 0, -0.4, 1.4, 3.4, 0.4], skin: spot}]
  left_ear:
    on: head
    pivot: [-3, 3.6, -3]
    turn: [-35, 0, -25]
    boxes: [{box: [-1.4, 0, -0.4, 1.4, 3.4, 0.4], skin: pink-14}]
  front_right: {pivot: [3, 4, -3.4], boxes: &leg [{box: [-1.4, -4, -1.4, 1.4, 0, 1.4], skin: trotter}]}
  front_left: {pivot: [-3, 4, -3.4], boxes: *leg}
  back_right: {pivot: [3, 4, 4.6], boxes: *leg}
  back_left: {pivot: [-3, 4, 4.6], boxes: *leg}

animations:
  idle:
    every: 2
    moves:
      - {part: tail, roll: [25, -25, 25, -25, 0, 0]}
      - {part: head, pitch: [0, 0, 0, 4, 0, 4]}
  walk:
    every: 0.8
    moves:
      - {part: [front_right, back_left], pitch: [38, -38]}
      - {part: [front_left, back_right], pitch: [-38, 38]}
      - {part: body, y: -0.4, roll: [3, -3]}
      - {part: [right_ear, left_ear], pitch: [-14, 6, -14, 6]}
  graze:
    every: 0.7
    moves:
      - {part: body, pitch: -7, y: -0.5}
      - {part: head, y: -1.6, pitch: -30, yaw: [12, -12]}

sounds:
  idle: {sound: pig, volume: 70}
  hurt: pig_hurt
  death: {sound: pig_hurt, pitch: 72}
  step: {sound: grass_step, volume: 20}
