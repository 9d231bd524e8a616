# Pale and even, so that dark letters stand out.
sign:
  - &board {noise: [c9a66b, cfad72, cfad72, d4b37a], blotch: [8, 1], grain: 10}
  - colours: [2a160830, 6b4f2c, 5a4124]
    at: [0, 8]
    pixels: |
      0000000000000000
      2222222222222222
      1212121212121212
      1212121212121212
      1212121212121212
      1212121212121212
      1212121212121212
      1212121212121212
wall_sign:
  - *board
  - colours: [2a160830]
    at: [0, 11]
    pixels: |
      0000000000000000
