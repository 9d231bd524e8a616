# Four beds along two channels, watched by a scarecrow.
entrance: 6
foundation: dirt
key:
  L: log[axis=y]
  "=": log[axis=x]
  I: log[axis=z]
  "Y": hay
  i: torch
  "!": fence[facing=north,join=post]
  "-": fence[facing=east,join=straight]
  "~": water
  m: farmland
  "1": wheat
  "2": wheat
  "3": wheat
  "4": wheat
choices:
  "1": {draw: crop1, blocks: &crops [carrots, potatoes, wheat, wheat, wheat]}
  "2": {draw: crop2, blocks: *crops}
  "3": {draw: crop3, blocks: *crops}
  "4": {draw: crop4, blocks: *crops}
layers:
  - |
    L===========L
    Imm~mmImm~mmI
    Imm~mmImm~mmI
    Imm~mmImm~mmI
    Imm~mmImm~mmI
    Imm~mmImm~mmI
    Imm~mmImm~mmI
    Imm~mmImm~mmI
    L===========L
  - |
    !.....!.....!
    .11.22.33.44.
    .11.22.33.44.
    .11.22.33.44.
    .11.22.33.44.
    .11.22.33.44.
    .11.22.33.44.
    .11.22.33.44.
    !...........!
  - |
    i....-Y-....i
    .............
    .............
    .............
    .............
    .............
    .............
    .............
    i...........i
  - |
    ......Y......
    .............
    .............
    .............
    .............
    .............
    .............
    .............
    .............
