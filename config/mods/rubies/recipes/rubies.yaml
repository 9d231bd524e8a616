ruby_block: {takes: {ruby: 9}, at: workbench}
ruby_from_block: {takes: {ruby_block: 1}, gives: {ruby: 9}}
# A recipe for a machine of the stock game.
sand_from_rough_ruby: {in: crusher, takes: {rough_ruby: 1}, gives: {sand: 2}, ticks: 60}
