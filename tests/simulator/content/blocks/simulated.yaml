mill_brick: {tiles: kiln_brick, dig: {ticks: 2}}
