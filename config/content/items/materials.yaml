# Items that are not blocks, and what blocks drop in place of themselves.
cobblestone: {dropped_by: [stone]}
dirt: {dropped_by: [grass, dry_grass, snowy_grass, farmland]}
coal: {dropped_by: [coal_ore]}

# Blocks with an icon of their own.
hopper: {tile: hopper_icon}
conveyor: {tile: conveyor_icon}

stick:
charcoal:
coke:
creosote:
fuel_oil:
slag:

iron_grit:
copper_grit:
gold_grit:
aluminium_grit:
titanium_grit:

iron_ingot:
copper_ingot:
gold_ingot:
steel_ingot:
aluminium_ingot:
titanium_ingot:
red_gold_ingot:
bronze_ingot:

iron_plate:
copper_plate:
steel_plate:
aluminium_plate:
titanium_plate:

# What creatures drop.
leather:
feather:
bone:
string:

# What villagers pay with. No recipe makes it.
coin: {stack: 999}
