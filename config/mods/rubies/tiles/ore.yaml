# A tile may be made of others: the stock stone, and a PNG over it.
ruby_ore: [stone, ruby_specks]
