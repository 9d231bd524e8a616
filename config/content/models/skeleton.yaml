scale: 20
colours: {bone: ece6d0, dark: 1c1c24, cloak: 8c2838, wood: 94622c, leather: 5c3c24}

textures:
  old_bone: [{noise: [bone-12, bone, bone, bone]}]
  skull:
    - old_bone
    - colours: [dark, bone-35]
      pixels: |
        .....1..
        ....1...
        000..000
        000..000
        .00..00.
        ...00...
        1.1..1.1
  teeth: [{colours: [bone, dark], pixels: "101101\n000000"}]
  ribs:
    - colours: [bone, bone-20, dark]
      pixels: |
        00000000
        22211222
        00000000
        22211222
        00000000
        22211222
        20000002
  cloth: [{noise: [cloak-16, cloak, cloak, cloak+6], blotch: [1, 4], grain: 20}]
  hem: [{colours: [cloak, cloak-20], pixels: "0010001000\n0.00.010.0\n0..0..0...\n...1..0..."}]

parts:
  right_leg:
    pivot: [2.4, 13, 0]
    boxes: &leg
      - {box: [-0.9, -12, -0.9, 0.9, 0, 0.9], skin: old_bone}
      - {box: [-1.3, -7, -1.4, 1.3, -5, 1.1], skin: old_bone}
      - {box: [-1.4, -13, -3.4, 1.4, -11.8, 1.2], skin: old_bone}
  left_leg: {pivot: [-2.4, 13, 0], boxes: *leg}
  body:
    pivot: [0, 13, 0]
    boxes:
      - {box: [-3.6, -0.5, -1.8, 3.6, 2, 1.8], skin: old_bone}
      - {box: [-0.9, 2, -0.4, 0.9, 6, 1.4], skin: bone-20}
      - {box: [-4, 5, -2.4, 4, 12, 2.4], skin: ribs}
      - {box: [-5.4, 11, -3, 5.4, 13.4, 3.2], skin: cloth}
  cape:
    on: body
    pivot: [0, 11.5, 2.8]
    turn: [-6, 0, 0]
    boxes:
      - {box: [-5, -11, 0, 5, 0, 0.4], skin: cloth}
      - {box: [-5, -15, 0.2, 5, -11, 0.2], skin: hem}
  quiver:
    on: cape
    pivot: [0, -5, 2]
    turn: [0, 0, 28]
    boxes:
      - {box: [-1.5, -5, -1.5, 1.5, 5, 1.5], skin: leather}
      - {box: [-1, 5, -1, 1, 9, 1], skin: bone+50}
  head:
    on: body
    pivot: [0, 13.4, 0]
    looks: true
    boxes:
      - {box: [-4, 2, -4.4, 4, 9, 3], skin: old_bone, front: skull}
      - {box: [1.6, 4.9, -4.6, 3, 6.3, -4.4], skin: 70f0ff, glows: true, pair: true}
      - {box: [-4.8, 8.4, -4, 4.8, 10, 4], skin: cloth}
      - {box: [4, 0, -2.6, 4.9, 8.4, 4], skin: cloth, pair: true}
      - {box: [-4, 0, 3, 4, 8.4, 4], skin: cloth}
      - {box: [-2, 6, 4, 2, 9.4, 6], skin: cloth}
  jaw:
    on: head
    pivot: [0, 2, 1]
    boxes: [{box: [-3, -2, -5, 3, 0, 0], skin: old_bone, front: teeth}]
  right_arm:
    on: body
    pivot: [5.4, 11, 0]
    turn: [0, 0, -5]
    boxes: &arm
      - {box: [-0.8, -10, -0.8, 0.8, 0, 0.8], skin: old_bone}
      - {box: [-1.2, -12, -1.2, 1.2, -9.6, 1.2], skin: old_bone}
  left_arm: {on: body, pivot: [-5.4, 11, 0], turn: [35, 0, 5], boxes: *arm}
  # It is drawn as it is held to shoot.
  bow:
    on: left_arm
    pivot: [0, -11, 0]
    turn: [-65, 0, -10]
    boxes:
      - {box: [-0.7, -3.5, -1.4, 0.7, 3.5, 0], skin: leather}
      - {box: [-0.2, -10, 3.4, 0.2, 10, 3.8], skin: bone+60}
      - {box: [0.7, 0.8, -6, 1.3, 1.4, 8], skin: wood+30, when: aiming}
      - {box: [0.4, 0.5, -8, 1.6, 1.7, -6], skin: b4bac2, when: aiming}
  upper_limb:
    on: bow
    pivot: [0, 3, -0.7]
    turn: [31, 0, 0]
    boxes: &limb [{box: [-0.6, 0, -0.6, 0.6, 8.6, 0.6], skin: wood}]
  lower_limb: {on: bow, pivot: [0, -3, -0.7], turn: [149, 0, 0], boxes: *limb}

animations:
  idle:
    every: 2.6
    moves:
      - {part: jaw, pitch: [0, -14, 0, -14, 0, 0, 0, 0]}
      - {part: cape, pitch: [0, -4]}
  walk:
    every: 1.7
    moves:
      - {part: right_leg, pitch: [34, -34]}
      - {part: left_leg, pitch: [-34, 34]}
      - {part: right_arm, pitch: [-14, 14]}
      - {part: cape, pitch: [-10, -18, -10, -18]}
  aim:
    moves:
      - {part: left_arm, pitch: 55, yaw: 14}
      - {part: bow, pitch: -25}
      - {part: right_arm, pitch: 90, yaw: -48, z: 1}
  strike:
    moves:
      - {part: right_arm, yaw: [0, 50, 25]}
      - {part: body, pitch: [0, 4, 2]}

sounds:
  idle: {sound: skeleton, volume: 70}
  hurt: {sound: skeleton, pitch: 140}
  death: skeleton_death
  step: {sound: wood_step, volume: 18, pitch: 220}
