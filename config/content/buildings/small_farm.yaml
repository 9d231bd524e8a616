# Two beds along a channel.
entrance: 3
foundation: dirt
key:
  L: log[axis=y]
  "=": log[axis=x]
  I: log[axis=z]
  "Y": hay
  i: torch
  "!": fence[facing=north,join=post]
  "~": water
  m: farmland
  "1": wheat
  "2": wheat
choices:
  "1": {draw: crop1, blocks: &crops [carrots, potatoes, wheat, wheat, wheat]}
  "2": {draw: crop2, blocks: *crops}
layers:
  - |
    L=====L
    Imm~mmI
    Imm~mmI
    Imm~mmI
    Imm~mmI
    Imm~mmI
    Imm~mmI
    Imm~mmI
    L=====L
  - |
    !....YY
    .11.22.
    .11.22.
    .11.22.
    .11.22.
    .11.22.
    .11.22.
    .11.22.
    !.....!
  - |
    i.....Y
    .......
    .......
    .......
    .......
    .......
    .......
    .......
    ......i
  - |
    .......
    .......
    .......
    .......
    .......
    .......
    .......
    .......
    .......
