colours: {coat: a85a2c, cream: f2e8d4, pink: e8a8a0, dark: 2c2220, horn: e8dcb4, brass: e0b038}

textures:
  flank:
    - {noise: [coat-8, coat, coat, coat+6], blotch: [2, 2], grain: 30}
    - colours: [cream, cream-6]
      pixels: |
        .......0000.....
        .......00000....
        .00.....0100....
        0000.....00.....
        00100...........
        0000.........00.
        .00.........0000
        ......00....0010
        .....0000....00.
        ....001000......
  blaze:
    - coat
    - colours: [cream, ffffff, dark]
      pixels: |
        ..0000..
        ...00...
        .12..21.
        .22..22.
        ...00...
        ..0000..
        ..0000..
    - {colours: [cream], at: [3, 2], pixels: "00\n00"}
  muzzle: [pink, {colours: [pink-50, pink-20], pixels: "......\n.0..0.\n......\n.1111."}]
  shin: [coat, {colours: [cream, dark], at: [0, 5], pixels: "0000\n0000\n0000\n1111"}]

parts:
  body:
    pivot: [0, 9, 0]
    boxes:
      - {box: [-5.5, 0, -8, 5.5, 10, 8], skin: flank, bottom: cream}
      - {box: [-4, 10, -7.5, 4, 11, -1], skin: coat}
      - {box: [-2.5, -2, 1, 2.5, 0, 5], skin: pink, unless: young}
  tail:
    on: body
    pivot: [0, 9, 8]
    turn: [-12, 0, 0]
    boxes:
      - {box: [-0.5, -7, 0, 0.5, 0, 1], skin: coat}
      - {box: [-1, -10, -0.5, 1, -7, 1.5], skin: cream}
  head:
    on: body
    pivot: [0, 7.5, -8]
    looks: true
    boxes:
      - {box: [-4, -2, -6, 4, 5, 0.5], skin: coat, front: blaze}
      - {box: [-3, -3, -8.5, 3, 1, -4], skin: pink, front: muzzle}
      - {box: [-2, 4.5, -6.4, 2, 5.8, -2], skin: cream}
      - {box: [4, 1.2, -2.5, 7, 3.2, -1.5], skin: coat-10, front: pink, pair: true}
      - {box: [3, 4, -4, 6, 5.3, -2.7], skin: horn, pair: true, unless: young}
      - {box: [4.9, 5.3, -3.9, 6, 7.4, -2.8], skin: horn, top: dark, pair: true, unless: young}
  bell:
    on: body
    pivot: [0, 4.5, -9]
    unless: young
    boxes:
      - {box: [-1, -2, -1, 1, 1, 1], skin: brass}
      - {box: [-1.5, -3, -1.4, 1.5, -2, 1], skin: brass-15}
  front_right: {pivot: [3.4, 9, -5.5], boxes: &leg [{box: [-1.7, -9, -1.7, 1.7, 0, 1.7], skin: shin}]}
  front_left: {pivot: [-3.4, 9, -5.5], boxes: *leg}
  back_right: {pivot: [3.6, 9, 6], boxes: *leg}
  back_left: {pivot: [-3.6, 9, 6], boxes: *leg}

animations:
  idle:
    every: 3
    moves:
      - {part: tail, roll: [18, -18]}
      - {part: head, pitch: [0, -3], roll: [2, -2]}
  walk:
    every: 1.4
    moves:
      - {part: [front_right, back_left], pitch: [26, -26]}
      - {part: [front_left, back_right], pitch: [-26, 26]}
      - {part: body, y: -0.4, roll: [1.5, -1.5]}
      - {part: bell, roll: [20, -20]}
  graze:
    every: 0.8
    moves:
      - {part: body, pitch: -6, y: -0.6}
      - {part: head, y: -5.5, z: -0.5, pitch: [-46, -54]}

sounds:
  idle: {sound: cow, volume: 75}
  hurt: cow_hurt
  death: {sound: cow_hurt, pitch: 75}
  step: {sound: grass_step, volume: 28, pitch: 75}
