key: {S: plaster, R: red_wool}
layers:
  - ".....\n.....\n..S..\n.....\n....."
  - ".....\n.....\n..S..\n.....\n....."
  - ".RRR.\nR...R\nR.S.R\nR...R\n.RRR."
  - ".....\n.RRR.\n.RRR.\n.RRR.\n....."
