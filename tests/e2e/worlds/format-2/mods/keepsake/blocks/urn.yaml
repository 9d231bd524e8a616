urn: {tiles: kiln_brick, states: {lid: [shut, open]}}
