# In survival a crop is sown young, also from its harvest.
wheat_seeds: {places: "wheat[age=0]"}
wheat: {places: "wheat[age=0]"}
carrots: {places: "carrots[age=0]", food: 3, tile: carrots_icon}
potatoes: {places: "potatoes[age=0]", food: 1, tile: potatoes_icon}

bucket: {tool: bucket, stack: 16}
water_bucket: {tool: bucket, stack: 1, places: water, emptied: bucket}

wooden_hoe: {tool: hoe, uses: 60}
stone_hoe: {tool: hoe, uses: 130}
iron_hoe: {tool: hoe, uses: 250}
bronze_hoe: {tool: hoe, uses: 600}
steel_hoe: {tool: hoe, uses: 900}
titanium_hoe: {tool: hoe, uses: 2400}

shears: {tags: [shears], uses: 240}
lead: {tags: [leads], stack: 16}
name_tag: {tags: [name_tags], stack: 16}
