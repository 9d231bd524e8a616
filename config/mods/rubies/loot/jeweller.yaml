jeweller:
  rough_ruby: {count: [2, 5]}
  ruby: {chance: 50}
  sand: {chance: 80, count: [4, 12]}
