working_look: furnace_working
sound: {sound: fire, volume: 60}
# Each fuel lasts for this many ticks of work.
fuels: {stick: 100, "#planks": 300, "#logs": 300, charcoal: 1600, coal: 1600, coke: 3200, creosote: 800, fuel_oil: 4800}
recipes:
  iron_ingot: {takes: {iron_ore: 1}, ticks: 200}
  iron_from_hematite: {takes: {hematite: 1}, gives: {iron_ingot: 2}, ticks: 200}
  copper_ingot: {takes: {copper_ore: 1}, ticks: 200}
  gold_ingot: {takes: {gold_ore: 1}, ticks: 200}
  iron_from_grit: {takes: {iron_grit: 1}, gives: {iron_ingot: 1}, ticks: 100}
  copper_from_grit: {takes: {copper_grit: 1}, gives: {copper_ingot: 1}, ticks: 100}
  gold_from_grit: {takes: {gold_grit: 1}, gives: {gold_ingot: 1}, ticks: 100}
  stone: {takes: {cobblestone: 1}, ticks: 200}
  glass: {takes: {sand: 1}, ticks: 200}
  bricks: {takes: {clay: 1}, ticks: 100}
  charcoal: {takes: {"#logs": 1}, ticks: 200}
  cooked_mutton: {takes: {raw_mutton: 1}, ticks: 100}
  cooked_beef: {takes: {raw_beef: 1}, ticks: 100}
  cooked_pork: {takes: {raw_pork: 1}, ticks: 100}
  cooked_chicken: {takes: {raw_chicken: 1}, ticks: 100}
  baked_potato: {takes: {potatoes: 1}, ticks: 100}
