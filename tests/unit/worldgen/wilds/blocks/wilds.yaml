peat: {tags: [soil]}
ruby_ore:
