# The walls and roofs of timber-framed houses.
plaster: [{noise: [ddd5c2, e5decd, e5decd, ece6d8], blotch: [4, 4], grain: 40}]
shingles:
  - {noise: [8c3f2e, 9a4833, 9a4833, a8533a], blotch: [4, 4], grain: 20}
  - colours: [2a0e0a70, 2a0e0a30, ffd9b824]
    pixels: |
      22212221
      ...1...1
      ...1...1
      00000000
      21222122
      .1...1..
      .1...1..
      00000000
