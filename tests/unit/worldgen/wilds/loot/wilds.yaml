ruin:
  ruby_ore: {count: [3, 3]}
