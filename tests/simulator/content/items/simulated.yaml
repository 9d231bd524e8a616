# These never wear out, so their number stays the same.
lasting_hammer: {tile: hammer, tool: hammer}
lasting_pickaxe: {tile: titanium_pickaxe, tool: pickaxe, tier: 5, speed: 25}
lasting_helmet: {tile: iron_helmet, tags: [helmets], armour: 2, stack: 1}
purse: {tile: coin, stack: 1}
