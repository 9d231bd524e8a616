# Quick to build and quick to work, so that many crashes find it in the middle of both.
trigger: [1, 1, 1]
master: [0, 0, 1]
mirror: false
key:
  B: mill_brick
layers:
  - |
    BB
    BB
  - |
    BB
    BB
ports:
  - {at: [0, 1, 0], face: up, mode: input}
  - {at: [1, 1, 1], face: up, mode: input}
  - {at: [1, 0, 0], face: east, mode: output}
  - {at: [0, 0, 1], face: west, mode: output}
recipes:
  planks: {takes: {log: 1}, count: 4, ticks: 7}
  stick: {takes: {planks: 1}, count: 2, ticks: 5}
